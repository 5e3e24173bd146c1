// Package limiter works out how long each frame must wait to hold a frame rate.
// It reads no clock and does no waiting.
package limiter

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// maxLate is the latest wake-up that is made up for, unless half a period is
// more. The coarsest timers move in steps of 15.6 ms and may miss one or two.
// Anything later is a stall.
const maxLate = 50 * time.Millisecond

// A Limiter holds the deadlines of frames. The zero value has no limit.
//
// Deadlines are absolute, so a late or coarse timer does not lower the rate:
// the following waits are shorter by as much. After a stall, or a frame whose
// own work overran, they start afresh, because rushed frames would be a second
// stutter.
type Limiter struct {
	rate      float64
	deadlines exact.Cadence
	behind    time.Duration // how late the current frame began
}

// SetRate sets the frames per second, or no limit for 0.
func (l *Limiter) SetRate(rate float64) {
	if rate != l.rate && rate > 0 {
		l.deadlines, l.behind = exact.NewCadence(rate, 0), 0
	}
	l.rate = rate
}

// Rate returns the rate last set.
func (l *Limiter) Rate() float64 { return l.rate }

// Period returns the time between frames, rounded down. There must be a limit.
func (l *Limiter) Period() time.Duration { return l.deadlines.Period() }

// Left returns the time until the deadline of a frame whose work took as long
// as given. It is negative if the deadline has passed.
func (l *Limiter) Left(work time.Duration) time.Duration { return l.length() - l.behind - work }

// Next moves on to the next deadline, after a frame whose work took as long as
// given and which ended late by as much as given.
func (l *Limiter) Next(work, late time.Duration) {
	l.behind = late
	if work >= l.length() || late > max(maxLate, l.Period()/2) {
		l.behind = 0
	}
	l.deadlines.Step()
}

// length is the current frame's period, which may be rounded up.
func (l *Limiter) length() time.Duration { return l.deadlines.Next - l.deadlines.Last }
