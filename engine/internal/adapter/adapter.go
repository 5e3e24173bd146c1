// Package adapter is the part of an engine adapter that all engines share.
package adapter

import (
	"cmp"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// A Control is one key or button. The numbers are the adapter's own.
type Control struct{ Device, Code int }

// A Core keeps a loop and its input in step with a window.
type Core[A comparable] struct {
	Loop  *steady.Loop
	Input *input.Buffer[A]

	mouse          map[engine.Mouse]A
	held           map[Control]A
	cursor         [2]float64
	hasCursor      bool
	pauseUnfocused bool
	unfocused      bool
	pausedByFocus  bool
	wasStopped     bool
	wasAbsent      bool
}

// New returns a core with a new loop and buffer.
func New[A comparable](o engine.Options, mouse map[engine.Mouse]A) (*Core[A], error) {
	o.Loop.Smooth = o.Loop.Smooth || !o.NoSmooth && o.Loop.FrameRate == 0
	loop, err := steady.New(o.Loop)
	if err != nil {
		return nil, err
	}
	return &Core[A]{
		Loop: loop, Input: input.NewBuffer[A](),
		mouse: mouse, held: map[Control]A{}, pauseUnfocused: o.PauseUnfocused,
	}, nil
}

// Set records that a control is down or up. An action is down for as long as any
// control bound to it is.
func (c *Core[A]) Set(control Control, action A, down bool, at time.Duration) {
	if _, was := c.held[control]; was == down {
		return
	}
	if down {
		c.held[control] = action
		c.Input.Press(action, at)
		return
	}
	delete(c.held, control)
	for _, other := range c.held {
		if other == action {
			return
		}
	}
	c.Input.Release(action, at)
}

// Move records a relative movement: dx on the axis x, and dy on the matching y axis.
func (c *Core[A]) Move(x engine.Mouse, dx, dy float64, at time.Duration) {
	for i, delta := range [2]float64{dx, dy} {
		if axis, ok := c.mouse[x+engine.Mouse(i)]; ok && delta != 0 {
			c.Input.Move(axis, delta, at)
		}
	}
}

// Point records where the cursor is, and returns how far it moved.
func (c *Core[A]) Point(x, y float64, at time.Duration) (dx, dy float64) {
	for i, value := range [2]float64{x, y} {
		if axis, ok := c.mouse[engine.CursorX+engine.Mouse(i)]; ok && (!c.hasCursor || value != c.cursor[i]) {
			c.Input.SetPosition(axis, value, at)
		}
	}
	if c.hasCursor {
		dx, dy = x-c.cursor[0], y-c.cursor[1]
	}
	c.cursor, c.hasCursor = [2]float64{x, y}, true
	return dx, dy
}

// Focus records whether the window has focus. Regaining focus resumes the loop only if
// losing it was what paused the loop.
func (c *Core[A]) Focus(focused bool, at time.Duration) {
	if focused != c.unfocused {
		return
	}
	c.unfocused, c.hasCursor = !focused, false
	switch {
	case !focused:
		clear(c.held)
		c.Input.ReleaseAll(at)
		c.pausedByFocus = c.pauseUnfocused && !c.Loop.Paused()
		if c.pausedByFocus {
			c.Loop.Pause()
		}
	case c.pausedByFocus:
		c.Loop.Resume()
		c.Loop.ResetDelta() // the time since the last frame was spent paused
	}
}

// Absent records how long the engine blocked the game before the next frame. A single
// block longer than the cap means a dragged or minimised window, and is left out of
// game time. Several in a row mean a slow computer, on which the game must still run.
func (c *Core[A]) Absent(d time.Duration) {
	absent := d > cmp.Or(max(c.Loop.MaxDelta(), 0), 250*time.Millisecond)
	if absent && !c.wasAbsent {
		c.Loop.ResetDelta()
	}
	c.wasAbsent = absent
}

// Sync discards the input of a pause that has just ended. Call it after events
// have been fed and after the game's code has run.
func (c *Core[A]) Sync() {
	stopped := c.Loop.Paused() || c.Loop.Scale() == 0
	if c.wasStopped && !stopped {
		c.Input.Discard()
	}
	c.wasStopped = stopped
}
