package steady

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A series is the ticks of one rate: the main ones or a lane's.
type series struct {
	exact.Cadence
	index  int64   // of the coming tick
	dt     float64 // 1/rate
	rate   float64
	wanted float64 // the rate last asked for; it may be waiting for the frame's end
}

func newSeries(rate float64, start time.Duration) series {
	return series{Cadence: exact.NewCadence(rate, start), dt: 1 / rate, rate: rate, wanted: rate}
}

// take returns the coming tick, less its Real, and moves on.
func (s *series) take() Tick {
	tick := Tick{Index: s.index, Dt: s.dt, Delta: s.Next - s.Last, Time: s.Next}
	s.index++
	s.Step()
	return tick
}

// skipTo passes over the ticks that end at or before t.
func (s *series) skipTo(t time.Duration) {
	if s.Next <= t { // one tick is usual, and needs no division
		s.index++
		s.Step()
	}
	if s.Next <= t {
		n := s.Due(t)
		s.index += n
		s.Skip(n)
	}
}

// adopt switches to the wanted rate at game time now. The new rate counts from
// the last tick, and ticks that would then lie in the past are left out, so
// going from a slow rate to a fast one causes no burst.
func (s *series) adopt(now time.Duration) {
	if s.wanted == s.rate {
		return
	}
	index, last := s.index, s.Last
	*s = newSeries(s.wanted, last)
	s.skipTo(now)
	s.index, s.Last = index, last
}
