// Package engine is what an adapter for a game engine is built on. The directories
// below it hold those for Ebitengine, GLFW, SDL2 and the browser, and a [Driver] makes
// another in about thirty lines.
//
// Each adapter runs a [steady.Loop] in one engine and feeds an [input.Buffer] with the
// best timestamps that the engine has. All of them release every key when focus is
// lost, discard the presses made during a pause, and come back from a minimised or
// dragged window without a jump. Under a frame limit they wait first and read input
// afterward, which shortens the delay from a key to the screen.
//
// The desktop adapters are modules of their own; upgrade them together with the
// library. On Linux they need a C compiler and their engines' headers: in Debian,
// xorg-dev, libgl1-mesa-dev, libasound2-dev and libsdl2-dev.
package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// Options are the settings that every adapter has. The zero value works.
type Options struct {
	// Loop configures the loop. With no FrameRate, the display sets the pace
	// and Smooth is switched on.
	Loop steady.Config
	// NoSmooth leaves Loop.Smooth as it is.
	NoSmooth bool
	// PauseUnfocused pauses the loop while the window has no focus or is hidden, even
	// if it starts so.
	PauseUnfocused bool
}

// A Mouse is one axis of the mouse, to bind to a game's own.
type Mouse int

// The axes of the mouse. Read the first four with State.Moved, and the last two
// with State.Axis.
const (
	MoveX   Mouse = iota // in pixels, to the right
	MoveY                // in pixels, downward
	WheelX               // in the engine's own unit and direction
	WheelY               // in the engine's own unit, away from the user
	CursorX              // in pixels from the left
	CursorY              // in pixels from the top
)

// Control returns the axis's name in [input.Bindings].
func (m Mouse) Control() input.Control {
	return Name(m, "MouseX", "MouseY", "WheelX", "WheelY", "CursorX", "CursorY")
}

// Name returns names[number]. If that is missing or empty, it returns a name such as
// "glfw.MouseButton:7".
func Name[N ~int | ~uint8 | ~uint32](number N, names ...input.Control) input.Control {
	if uint64(number) < uint64(len(names)) && names[number] != "" {
		return names[number]
	}
	return input.Control(fmt.Sprintf("%T:%d", number, number))
}

// Bindings converts a map keyed by an engine's own constants to bindings. control gives
// each key's name.
func Bindings[K cmp.Ordered, A comparable](actions map[K]A, control func(K) input.Control) (b input.Bindings[A]) {
	for _, key := range slices.Sorted(maps.Keys(actions)) {
		b = append(b, input.Binding[A]{Control: control(key), Action: actions[key]})
	}
	return b
}
