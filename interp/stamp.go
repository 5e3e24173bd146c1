package interp

import (
	"math"
	"time"

	"github.com/steady-go/steady"
)

// A stamp is the tick in which something was last set. It says how far a frame
// is along the line from the state before that tick (0) to the one after (1).
type stamp struct {
	time   time.Duration
	count  int64   // its Index plus one
	length float64 // the nanoseconds that it simulated; 0 before the first
}

// set reports whether tick is a new one.
func (s *stamp) set(tick steady.Tick) bool {
	// Dt is what the tick simulated. Delta is rounded, and is longer after a
	// change of rate, but where the two agree it is free of float error.
	length := float64(tick.Dt * 1e9)
	if length == 0 || math.Abs(length-float64(tick.Delta)) < 1e-3 {
		length = float64(tick.Delta)
	}
	isNew := tick.Time != s.time
	*s = stamp{time: tick.Time, count: tick.Index + 1, length: length}
	return isNew
}

// ticksSince returns how many of its ticks frame ends after the stamp.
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
	// A tick has gone by without a Set, unless the tick rate has fallen and
	// the next is still to come.
	since := s.ticksSince(frame)
	if since >= 1 && frame.TickCount() != s.count {
		return 1
	}
	return 1 + since
}
