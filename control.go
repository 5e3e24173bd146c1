package steady

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// Pause stops game time. Frames go on, with a Dt of 0 and no ticks.
func (l *Loop) Pause() { l.setPaused(true) }

// Resume undoes [Loop.Pause]. The time spent paused is not made up.
func (l *Loop) Resume() {
	l.step = false
	l.setPaused(false)
}

func (l *Loop) setPaused(paused bool) {
	l.next.paused = paused
	if paused != l.flow.paused && l.branch() {
		l.flow.paused = paused
		l.settle()
	}
}

// Paused reports whether the loop is between [Loop.Pause] and [Loop.Resume].
func (l *Loop) Paused() bool { return l.next.paused }

// PauseFor stops game time for a length of real time, as in a hit-stop. Of two
// that overlap, the later end counts. It is independent of [Loop.Pause].
func (l *Loop) PauseFor(d time.Duration) {
	switch {
	case d <= 0:
	case l.branch():
		l.flow.hold = max(l.flow.hold, d)
		l.settle()
	default:
		l.next.hold = max(l.next.hold, d)
	}
}

// Step makes the next frame of a paused loop run exactly one main tick. It
// does nothing unless the loop is paused.
func (l *Loop) Step() { l.step = l.next.paused }

// ResetDelta makes the next frame's Dt 0, however long it took to come. Call it
// after loading a level. That frame's real time shows in its Dropped, but not
// in the statistics. Game time is not reset.
func (l *Loop) ResetDelta() { l.reset = true }

// SetScale sets how many seconds of game time pass in a second of real time,
// from 0 to 1000. It changes how often ticks come, never their Dt.
func (l *Loop) SetScale(scale float64) error {
	if !(scale >= 0 && scale <= maxScale) {
		return &rangeError{"the scale", fmt.Sprint(scale), "from 0 to 1000"}
	}
	if scale != l.scale {
		l.scale, l.next.scale = scale, exact.RatioOf(scale)
	}
	if l.next.scale != l.flow.scale && l.branch() {
		l.flow.setScale(l.next.scale)
		l.settle()
	}
	return nil
}

// Scale returns the scale last set; it starts at 1.
func (l *Loop) Scale() float64 { return l.scale }

// SetTickRate changes the rate of the main ticks. The new rate counts from the
// last tick. Ticks that this would put in the past are left out, and the next
// tick's Delta covers them.
func (l *Loop) SetTickRate(rate float64) error {
	if err := checkRate("TickRate", rate); err != nil {
		return err
	}
	l.main.wanted = rate
	if rate != l.main.rate && l.inTick {
		l.main.adopt(l.tickTime)
		if l.maxTicks > 0 {
			l.branch() // time dropped for the new ticks must come after this one
		}
		l.settle()
	}
	return nil
}

// TickRate returns the tick rate last set.
func (l *Loop) TickRate() float64 { return l.main.wanted }

// SetFrameRate changes the frame limit, starting with the next wait. 0 means
// no limit.
func (l *Loop) SetFrameRate(rate float64) error {
	if err := checkFrameRate(rate); err != nil {
		return err
	}
	l.limiter.setRate(rate)
	return nil
}

// FrameRate returns the frame limit, or 0 if there is none.
func (l *Loop) FrameRate() float64 { return l.limiter.rate }

// branch reports whether a decision made now changes the current frame, as one
// made inside a tick does. If so it restarts the flow at that tick's end.
func (l *Loop) branch() bool {
	if !l.inTick || l.stepping {
		return false
	}
	l.flow.restart(l.tickTime)
	return true
}
