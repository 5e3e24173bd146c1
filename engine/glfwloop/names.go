package glfwloop

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

var keyNames = func() []input.Control {
	names := []input.Control{
		glfw.KeySpace: "Space", glfw.KeyApostrophe: "Quote", glfw.KeyComma: "Comma", glfw.KeyMinus: "Minus",
		glfw.KeyPeriod: "Period", glfw.KeySlash: "Slash", glfw.KeySemicolon: "Semicolon", glfw.KeyEqual: "Equal",
		glfw.KeyLeftBracket: "BracketLeft", glfw.KeyBackslash: "Backslash", glfw.KeyRightBracket: "BracketRight",
		glfw.KeyGraveAccent: "Backquote", glfw.KeyEscape: "Escape", glfw.KeyEnter: "Enter", glfw.KeyTab: "Tab",
		glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert", glfw.KeyDelete: "Delete",
		glfw.KeyRight: "ArrowRight", glfw.KeyLeft: "ArrowLeft", glfw.KeyDown: "ArrowDown", glfw.KeyUp: "ArrowUp",
		glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyCapsLock: "CapsLock", glfw.KeyScrollLock: "ScrollLock", glfw.KeyNumLock: "NumLock",
		glfw.KeyPrintScreen: "PrintScreen", glfw.KeyPause: "Pause",
		glfw.KeyKPDecimal: "NumpadDecimal", glfw.KeyKPDivide: "NumpadDivide", glfw.KeyKPMultiply: "NumpadMultiply",
		glfw.KeyKPSubtract: "NumpadSubtract", glfw.KeyKPAdd: "NumpadAdd", glfw.KeyKPEnter: "NumpadEnter", glfw.KeyKPEqual: "NumpadEqual",
		glfw.KeyLeftShift: "ShiftLeft", glfw.KeyLeftControl: "ControlLeft", glfw.KeyLeftAlt: "AltLeft", glfw.KeyLeftSuper: "MetaLeft",
		glfw.KeyRightShift: "ShiftRight", glfw.KeyRightControl: "ControlRight", glfw.KeyRightAlt: "AltRight", glfw.KeyRightSuper: "MetaRight",
		glfw.KeyMenu: "ContextMenu",
	}
	for i := range glfw.Key(26) {
		names[glfw.KeyA+i] = input.Control(fmt.Sprintf("Key%c", 'A'+rune(i)))
	}
	for i := range glfw.Key(24) {
		names[glfw.KeyF1+i] = input.Control(fmt.Sprint("F", i+1))
	}
	for i := range glfw.Key(10) {
		names[glfw.Key0+i], names[glfw.KeyKP0+i] = input.Control(fmt.Sprint("Digit", i)), input.Control(fmt.Sprint("Numpad", i))
	}
	return names
}()

func keyName(key glfw.Key) input.Control { return engine.Name(key, keyNames...) }

func buttonName(button glfw.MouseButton) input.Control {
	return engine.Name(button, "MouseLeft", "MouseRight", "MouseMiddle", "MouseBack", "MouseForward")
}
