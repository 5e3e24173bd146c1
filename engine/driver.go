package engine

import (
	"cmp"
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// A Driver keeps a loop and its input in step with a window. It is what an adapter is
// built on. The adapter gives keys to Controls, and calls [Driver.Frames], or
// [Driver.Step] if the engine owns the main loop.
//
// It belongs to the loop's goroutine.
type Driver[A comparable] struct {
	Loop     *steady.Loop
	Input    *input.Buffer[A] // the first player's
	Controls *input.Controls[A]

	cursor    [2]float64
	hasCursor bool
	idlePads  []input.Pad
	text      text

	pauseUnfocused bool
	unfocused      bool
	pausedByFocus  bool
	wasStopped     bool
	blocked        time.Duration // in the engine, since the last frame began
	wasBlocked     bool
}

// New returns a driver whose Input has the given bindings.
func New[A comparable](o Options, bindings input.Bindings[A]) (*Driver[A], error) {
	o.Loop.Smooth = o.Loop.Smooth || !o.NoSmooth && o.Loop.FrameRate == 0
	loop, err := steady.New(o.Loop)
	if err != nil {
		return nil, err
	}
	d := &Driver[A]{Loop: loop, Input: input.NewBuffer[A](), Controls: new(input.Controls[A]), pauseUnfocused: o.PauseUnfocused}
	if err := d.Controls.Bind(d.Input, bindings); err != nil {
		return nil, err
	}
	return d, nil
}

// Step begins a frame with [steady.Loop.Next], and gives it to run. Call it once in each
// of the engine's own frames, after feeding that frame's events.
func (d *Driver[A]) Step(run func(*steady.Frame)) {
	d.skipBlockedFrame()
	d.discardPause()
	d.runFrame(d.Loop.Next(), run)
}

func (d *Driver[A]) runFrame(frame *steady.Frame, run func(*steady.Frame)) {
	d.discardPause()
	d.text.next()
	run(frame)
	d.discardPause()
}

// discardPause drops the input of a pause that has just ended.
func (d *Driver[A]) discardPause() {
	stopped := d.Loop.Paused() || d.Loop.Scale() == 0
	if d.wasStopped && !stopped {
		d.Input.Discard() // it may have no bindings
		d.Controls.Discard()
	}
	d.wasStopped = stopped
}

// Blocked reports time spent blocked in the engine, as in a buffer swap. If one frame's
// total exceeds the cap, the window was dragged or minimised, and that frame adds no
// game time. Such frames do count when they follow each other, so that the game still
// runs on a slow computer.
func (d *Driver[A]) Blocked(length time.Duration) { d.blocked += length }

func (d *Driver[A]) skipBlockedFrame() {
	isBlocked := d.blocked > cmp.Or(max(d.Loop.MaxDelta(), 0), 250*time.Millisecond)
	if isBlocked && !d.wasBlocked {
		d.Loop.ResetDelta()
	}
	d.wasBlocked, d.blocked = isBlocked, 0
}

// Focus records whether the window has focus, which it is taken to have at first. Losing
// it releases every control. Regaining it resumes the loop only if losing it was what
// paused the loop.
func (d *Driver[A]) Focus(focused bool, at time.Duration) {
	if focused != d.unfocused {
		return
	}
	d.unfocused, d.hasCursor = !focused, false
	switch {
	case !focused:
		d.Input.ReleaseAll(at) // it may have no bindings
		d.Controls.ReleaseAll(at)
		d.pausedByFocus = d.pauseUnfocused && !d.Loop.Paused()
		if d.pausedByFocus {
			d.Loop.Pause()
		}
	case d.pausedByFocus:
		d.Loop.Resume()
		d.Loop.ResetDelta() // the time since the last frame was spent paused
	}
}

// Point records where the cursor is, as "CursorX" and "CursorY", and how far it has
// moved, as "MouseX" and "MouseY".
func (d *Driver[A]) Point(x, y float64, at time.Duration) {
	d.Controls.SetPosition("CursorX", x, at)
	d.Controls.SetPosition("CursorY", y, at)
	if d.hasCursor {
		d.Controls.Move("MouseX", x-d.cursor[0], at)
		d.Controls.Move("MouseY", y-d.cursor[1], at)
	}
	d.cursor, d.hasCursor = [2]float64{x, y}, true
}

// CursorJumps makes the next [Driver.Point] report a position but no movement. Call it
// when the cursor is captured or released, or the window changes size.
func (d *Driver[A]) CursorJumps() { d.hasCursor = false }

// SetPads is [input.Controls.SetPads] for gamepads that report to every window. They are
// idle while this one has no focus.
func (d *Driver[A]) SetPads(pads []input.Pad, at time.Duration) {
	if d.unfocused {
		d.idlePads = d.idlePads[:0]
		for _, pad := range pads {
			d.idlePads = append(d.idlePads, idle(pad))
		}
		pads = d.idlePads
	}
	d.Controls.SetPads(pads, at)
}

// idle returns a pad whose values are not known. Zeros would say that its controls rest
// at 0, and one that rests elsewhere would be pressed when the focus returns.
func idle(pad input.Pad) input.Pad {
	for i := range pad.Buttons {
		pad.Buttons[i] = math.NaN()
	}
	for i := range pad.Sticks {
		pad.Sticks[i] = math.NaN()
	}
	return pad
}
