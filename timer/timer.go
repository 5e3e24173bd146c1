// Package timer counts game time: timers, cooldowns, emitters, animations,
// tweens and a scheduler.
//
// Nothing here reads a clock. Each advances by the duration that it is given
// and keeps its remainder in whole nanoseconds, so the result does not depend
// on how time is cut into steps. Give it a tick's or a frame's Delta and it
// follows pauses and the time scale; give it real time and it works in a menu.
// A negative duration counts as 0.
//
// In a saved world they resume bit for bit. The functions in a [Scheduler] usually capture
// variables, which no save can hold; [Events] holds values instead.
//
// They also go through encoding/json and encoding/gob, without their eases. A NaN, an
// infinity or a Scheduler is then an error. A struct that embeds one of these types
// takes over its methods, and stores none of its other fields.
package timer

import (
	"math"
	"time"
)

// A Timer fires once or repeatedly. The zero value never fires.
type Timer struct {
	period, elapsed time.Duration
	once, done      bool
}

// Every returns a timer that fires at the end of each period. With a period of
// 0 or less it never fires.
func Every(period time.Duration) Timer { return Timer{period: max(period, 0)} }

// After returns a timer that fires once. With a delay of 0 or less it fires in
// the first Advance.
func After(delay time.Duration) Timer { return Timer{period: max(delay, 0), once: true} }

// Advance lets time pass and returns how many times the timer fired.
func (t *Timer) Advance(elapsed time.Duration) int {
	elapsed = max(elapsed, 0)
	left := t.Remaining()
	switch {
	case t.done, t.period == 0 && !t.once:
		return 0
	case elapsed < left:
		t.elapsed += elapsed
		return 0
	case t.once:
		t.elapsed, t.done = t.period, true
		return 1
	}
	elapsed -= left
	t.elapsed = elapsed % t.period
	return toInt(elapsed/t.period + 1)
}

// SetPeriod changes the period, or the delay of a timer from [After], and keeps
// the time that has passed. If that is the new period or more, the timer fires
// once in the next Advance. One that is Done stays so.
func (t *Timer) SetPeriod(period time.Duration) {
	t.period = max(period, 0)
	t.elapsed = min(t.elapsed, t.period)
	if t.done {
		t.elapsed = t.period
	}
}

// Remaining returns the time until the timer next fires, or 0 if it will not.
func (t *Timer) Remaining() time.Duration { return t.period - t.elapsed }

// Progress returns how much of the period has passed, from 0 to 1.
func (t *Timer) Progress() float64 {
	switch {
	case t.done:
		return 1
	case t.period == 0:
		return 0
	}
	return float64(t.elapsed) / float64(t.period)
}

// Done reports whether a timer from [After] has fired.
func (t *Timer) Done() bool { return t.done }

// Reset starts the timer again. A repeating timer needs no Reset when it fires;
// that would lose its remainder.
func (t *Timer) Reset() { t.elapsed, t.done = 0, false }

// toInt clamps a count so that it does not overflow a 32-bit int.
func toInt(n time.Duration) int { return int(min(n, math.MaxInt)) }
