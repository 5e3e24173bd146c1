// Package limiter works out how long each frame must wait to hold a frame rate.
// It reads no clock and does no waiting.
package limiter

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A Limiter holds the deadlines of frames. The zero value has no limit.
//
// Deadlines are absolute, so a late wake-up does not lower the rate: the next
// wait is shorter by as much. After a frame whose work overran they start
// afresh, because a rushed frame would be a second stutter.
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
func (l *Limiter) Left(work time.Duration) time.Duration {
	return l.deadlines.Next - l.deadlines.Last - l.behind - work
}

// Woke moves on to the next deadline, after a wait that ended late by as much
// as given. One that is over half a period late restarts the deadlines.
func (l *Limiter) Woke(late time.Duration) {
	l.behind = late
	if late > l.Period()/2 {
		l.behind = 0
	}
	l.deadlines.Step()
}
