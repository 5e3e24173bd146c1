// Package steer lets a replay move a steady.Loop to its recorded ticks. Games have no use for that,
// so it is not among the loop's methods.
package steer

import "github.com/steady-go/steady/internal/timeline"

// A Loop is a steady.Loop as a replay sees it.
type Loop interface {
	// Align makes a recorded tick the next, at its own rate. If the loop is at that tick's start, game time
	// and lanes stay. Otherwise they jump, which inside a tick is not done, and reported as false.
	Align(next timeline.Recorded) bool
	// RunNext runs whichever tick comes next, now, whether or not the loop is paused.
	// For a main tick it calls main and reports true. For a lane's tick it calls the
	// lane's function and reports false. Inside a tick it returns an error.
	RunNext(main func()) (isMain bool, err error)
}

// A Handle is embedded in a steady.Loop, where only this package can get at it.
type Handle struct{ loop Loop }

// NewHandle returns the handle of a loop.
func NewHandle(loop Loop) Handle { return Handle{loop} }

func (h Handle) steered() Loop { return h.loop }

// Of returns the replay's side of a *steady.Loop.
func Of(loop interface{ steered() Loop }) Loop { return loop.steered() }
