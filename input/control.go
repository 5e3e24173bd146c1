package input

import (
	"fmt"
	"slices"
	"strings"
)

// A Control is a key, a button or an axis, by a name that is the same in every engine.
//
// Keys have the names of the web's KeyboardEvent.code, which go by a key's place on a
// US keyboard: "KeyW", "Digit1", "Space", "ArrowUp", "ShiftLeft", "F5", "Numpad0".
//
// The mouse has the buttons "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack" and
// "MouseForward"; the movements "MouseX", "MouseY", "WheelX" and "WheelY"; and the
// positions "CursorX" and "CursorY".
//
// A gamepad has the buttons "PadSouth", "PadEast", "PadWest", "PadNorth",
// "PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger", "PadSelect",
// "PadStart", "PadLeftStick", "PadRightStick", "PadUp", "PadDown", "PadLeft",
// "PadRight" and "PadHome"; and the sticks "PadLeftX", "PadLeftY", "PadRightX" and
// "PadRightY", which grow to the right and downward. Each half of a stick is a button
// too, such as "PadLeftX-" and "PadLeftX+".
//
// Fingers are the buttons "Touch1" to "Touch10", with the positions "Touch1X",
// "Touch1Y" and so on. A new finger takes the lowest free number, and keeps it until it lifts.
//
// A name with a colon in it, such as "midi:60", is an adapter's own.
type Control string

var (
	padButtons = [...]Control{
		"PadSouth", "PadEast", "PadWest", "PadNorth", "PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger",
		"PadSelect", "PadStart", "PadLeftStick", "PadRightStick", "PadUp", "PadDown", "PadLeft", "PadRight", "PadHome",
	}
	padSticks = [...]Control{"PadLeftX", "PadLeftY", "PadRightX", "PadRightY"}
	padHalves = [len(padSticks)][2]Control{
		{"PadLeftX-", "PadLeftX+"}, {"PadLeftY-", "PadLeftY+"}, {"PadRightX-", "PadRightX+"}, {"PadRightY-", "PadRightY+"},
	}
	fingers = fingerNames()
	known   = knownNames()
)

const maxFingers = 10

type fingerName struct{ down, x, y Control }

func fingerNames() (names [maxFingers]fingerName) {
	for i := range names {
		name := Control(fmt.Sprint("Touch", i+1))
		names[i] = fingerName{name, name + "X", name + "Y"}
	}
	return names
}

func knownNames() []Control {
	names := slices.Concat(padButtons[:], padSticks[:])
	for _, halves := range padHalves {
		names = append(names, halves[:]...)
	}
	for _, finger := range fingers {
		names = append(names, finger.down, finger.x, finger.y)
	}
	for i := range 26 {
		names = append(names, Control(fmt.Sprintf("Key%c", 'A'+i)))
	}
	for i := range 24 {
		names = append(names, Control(fmt.Sprint("F", i+1)))
	}
	for i := range 10 {
		names = append(names, Control(fmt.Sprint("Digit", i)), Control(fmt.Sprint("Numpad", i)))
	}
	for name := range strings.FieldsSeq(`
		MouseLeft MouseMiddle MouseRight MouseBack MouseForward MouseX MouseY WheelX WheelY CursorX CursorY
		ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
		ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight ContextMenu
		CapsLock NumLock ScrollLock PrintScreen Pause
		Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash
		NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual`) {
		names = append(names, Control(name))
	}
	return names
}

// Check returns an error if there is no control of this name.
func (c Control) Check() error {
	if slices.Contains(known, c) || strings.Contains(string(c), ":") {
		return nil
	}
	for _, prefix := range []Control{"", "Key", "Digit", "Arrow"} {
		for _, name := range known {
			if strings.EqualFold(string(name), string(prefix+c)) {
				return fmt.Errorf("there is no control %q; write %q", c, name)
			}
		}
	}
	return fmt.Errorf(`there is no control %.40q; use a name such as "KeyW", "ShiftLeft", "MouseLeft" or "PadSouth"`, c)
}
