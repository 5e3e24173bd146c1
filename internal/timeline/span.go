package timeline

import (
	"math"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A speed says how game time follows real time.
type speed struct {
	scale  exact.Ratio
	freeze time.Duration // real time for which game time first stands still
	paused bool
}

// A span is a stretch of real time at one speed. It ends with the current
// frame, and starts where the frame does or at the last tick that changed the
// speed. Its real times count from that start, so they stay small.
type span struct {
	speed
	length    time.Duration // real time
	start     time.Duration // game time
	remainder uint64        // the fraction of a nanosecond after start, over scale.Den
}

// end returns the game time at the end of the span, and its remainder.
func (s *span) end() (time.Duration, uint64) {
	if s.paused || s.length <= s.freeze {
		return s.start, s.remainder
	}
	passed, remainder := exact.MulDiv(uint64(s.length-s.freeze), s.scale.Num, s.remainder, s.scale.Den)
	return s.start + min(passed, exact.Horizon-s.start), remainder
}

// until returns the least real time that brings game time to t.
func (s *span) until(t time.Duration) time.Duration {
	if t <= s.start {
		return 0
	}
	if s.paused || s.scale.Num == 0 {
		return math.MaxInt64
	}
	// ⌈((t − start)·den − remainder) / num⌉, arranged to stay unsigned.
	num, den := s.scale.Num, s.scale.Den
	needed, _ := exact.MulDiv(uint64(t-s.start-1), den, den-s.remainder+num-1, num)
	return exact.Add(s.freeze, needed)
}

// drop removes real time from the front. It counts toward a freeze.
func (s *span) drop(d time.Duration) {
	s.length -= d
	s.freeze = max(s.freeze-d, 0)
}

// startAt moves the start to game time t, which the span must reach.
func (s *span) startAt(t time.Duration) {
	if t > s.start {
		s.drop(min(s.until(t), s.length))
		s.start, s.remainder = t, 0
	}
}

// setScale changes the scale, and rescales the sub-nanosecond remainder.
func (s *span) setScale(scale exact.Ratio) {
	if scale != s.scale {
		remainder, _ := exact.MulDiv(s.remainder, scale.Den, 0, s.scale.Den)
		s.scale, s.remainder = scale, uint64(remainder)
	}
}

// moveOn turns a span that ended at the given game time into the next frame's,
// whose length is not known yet.
func (s *span) moveOn(end time.Duration, remainder uint64, next *speed) {
	s.start, s.remainder = end, remainder
	s.setScale(next.scale)
	s.freeze = max(s.freeze-s.length, next.freeze)
	s.paused, s.length = next.paused, 0
}
