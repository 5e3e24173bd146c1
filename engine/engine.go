// Package engine holds what the adapters in the directories below it share.
//
// Each adapter runs a [steady.Loop] in one engine and feeds an input.Buffer
// with the best timestamps that the engine has. All of them release every key
// when focus is lost, discard the presses made during a pause, and come back
// from a minimised or dragged window without a jump.
package engine

import "github.com/steady-go/steady"

// Options are the settings that every adapter has. The zero value works.
type Options struct {
	// Loop configures the loop. With no FrameRate, the display sets the pace
	// and Smooth is switched on.
	Loop steady.Config
	// NoSmooth leaves Loop.Smooth as it is.
	NoSmooth bool
	// PauseUnfocused pauses the loop while the window has no focus or is hidden.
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
