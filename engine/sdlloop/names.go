package sdlloop

import (
	"fmt"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

var keyNames = func() []input.Control {
	names := []input.Control{
		sdl.SCANCODE_RETURN: "Enter", sdl.SCANCODE_ESCAPE: "Escape", sdl.SCANCODE_BACKSPACE: "Backspace", sdl.SCANCODE_TAB: "Tab",
		sdl.SCANCODE_SPACE: "Space", sdl.SCANCODE_MINUS: "Minus", sdl.SCANCODE_EQUALS: "Equal",
		sdl.SCANCODE_LEFTBRACKET: "BracketLeft", sdl.SCANCODE_RIGHTBRACKET: "BracketRight", sdl.SCANCODE_BACKSLASH: "Backslash",
		sdl.SCANCODE_SEMICOLON: "Semicolon", sdl.SCANCODE_APOSTROPHE: "Quote", sdl.SCANCODE_GRAVE: "Backquote",
		sdl.SCANCODE_COMMA: "Comma", sdl.SCANCODE_PERIOD: "Period", sdl.SCANCODE_SLASH: "Slash", sdl.SCANCODE_CAPSLOCK: "CapsLock",
		sdl.SCANCODE_PRINTSCREEN: "PrintScreen", sdl.SCANCODE_SCROLLLOCK: "ScrollLock", sdl.SCANCODE_PAUSE: "Pause",
		sdl.SCANCODE_INSERT: "Insert", sdl.SCANCODE_HOME: "Home", sdl.SCANCODE_PAGEUP: "PageUp", sdl.SCANCODE_DELETE: "Delete",
		sdl.SCANCODE_END: "End", sdl.SCANCODE_PAGEDOWN: "PageDown", sdl.SCANCODE_RIGHT: "ArrowRight", sdl.SCANCODE_LEFT: "ArrowLeft",
		sdl.SCANCODE_DOWN: "ArrowDown", sdl.SCANCODE_UP: "ArrowUp", sdl.SCANCODE_NUMLOCKCLEAR: "NumLock",
		sdl.SCANCODE_KP_DIVIDE: "NumpadDivide", sdl.SCANCODE_KP_MULTIPLY: "NumpadMultiply", sdl.SCANCODE_KP_MINUS: "NumpadSubtract",
		sdl.SCANCODE_KP_PLUS: "NumpadAdd", sdl.SCANCODE_KP_ENTER: "NumpadEnter", sdl.SCANCODE_KP_PERIOD: "NumpadDecimal",
		sdl.SCANCODE_KP_EQUALS: "NumpadEqual", sdl.SCANCODE_NONUSBACKSLASH: "IntlBackslash", sdl.SCANCODE_APPLICATION: "ContextMenu",
		sdl.SCANCODE_LCTRL: "ControlLeft", sdl.SCANCODE_LSHIFT: "ShiftLeft", sdl.SCANCODE_LALT: "AltLeft", sdl.SCANCODE_LGUI: "MetaLeft",
		sdl.SCANCODE_RCTRL: "ControlRight", sdl.SCANCODE_RSHIFT: "ShiftRight", sdl.SCANCODE_RALT: "AltRight", sdl.SCANCODE_RGUI: "MetaRight",
	}
	for i := range 26 {
		names[sdl.SCANCODE_A+i] = input.Control(fmt.Sprintf("Key%c", 'A'+i))
	}
	for i := range 12 {
		names[sdl.SCANCODE_F1+i], names[sdl.SCANCODE_F13+i] = input.Control(fmt.Sprint("F", i+1)), input.Control(fmt.Sprint("F", i+13))
	}
	for i := range 10 { // as on a keyboard, 0 comes after 9
		digit := (i + 1) % 10
		names[sdl.SCANCODE_1+i], names[sdl.SCANCODE_KP_1+i] = input.Control(fmt.Sprint("Digit", digit)), input.Control(fmt.Sprint("Numpad", digit))
	}
	return names
}()

func keyName(key sdl.Scancode) input.Control { return engine.Name(key, keyNames...) }

func buttonName(button uint8) input.Control {
	return engine.Name(button, "", "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward")
}
