package interp

import (
	"math"
	"time"

	"github.com/steady-go/steady"
)

// A stamp records the tick in which a value was last set. It gives a frame's blend
// factor: 0 is the state before that tick, and 1 is the state after it.
type stamp struct {
	time   time.Duration
	count  int64   // the tick's Index plus one
	length float64 // nanoseconds that the tick simulated; 0 until the first set
}

// set records tick, and reports whether it differs from the previous one.
func (s *stamp) set(tick steady.Tick) bool {
	// Dt is what the tick simulated. Delta is rounded, and is longer after a change of
	// rate. When the two agree, prefer Delta, which has no float error.
	length := float64(tick.Dt * 1e9)
	if length == 0 || math.Abs(length-float64(tick.Delta)) < 1e-3 {
		length = float64(tick.Delta)
	}
	isNew := tick.Time != s.time
	*s = stamp{time: tick.Time, count: tick.Index + 1, length: length}
	return isNew
}

// ticksSince returns the game time from the stamp to the frame's end, in ticks.
func (s *stamp) ticksSince(frame *steady.Frame) float64 {
	return float64(max(frame.Time-s.time, 0)) / s.length
}

func (s *stamp) behind(frame *steady.Frame) float64 {
	if s.length <= 0 {
		return 1
	}
	return min(s.ticksSince(frame), 1)
}

func (s *stamp) ahead(frame *steady.Frame) float64 {
	if s.length <= 0 {
		return 1
	}
	// Stop extrapolating if a tick ran without a Set. The time alone does not prove
	// that: after the tick rate falls, the next tick may still be to come.
	since := s.ticksSince(frame)
	if since >= 1 && frame.TickCount() != s.count {
		return 1
	}
	return 1 + since
}
