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

func (s *series) step() {
	s.index++
	s.Step()
}

// around returns how many ticks have ended by t, and the ends of the ticks on
// either side of it.
func (s *series) around(t time.Duration) (ended int64, last, next time.Duration) {
	if t < s.Next {
		return s.index, s.Last, s.Next
	}
	if after := s.AfterNext(); t < after {
		return s.index + 1, s.Next, after
	}
	ticks := *s
	ticks.skipTo(t)
	return ticks.index, ticks.Last, ticks.Next
}

// skipTo passes over the ticks that end at or before t.
func (s *series) skipTo(t time.Duration) {
	if s.Next <= t { // one tick is usual, and needs no division
		s.step()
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
