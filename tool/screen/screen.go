// Package screen simulates how a game measures the frames of a vsynced display.
package screen

import (
	"math/rand/v2"
	"time"
)

// A Screen refreshes at an exact rate. The game wakes a random time after each
// refresh, and now and then misses one.
type Screen struct {
	Rate   float64
	Noise  time.Duration // the longest wake-up delay
	Misses float64       // the fraction of frames that take two refreshes
	Skewed bool          // most wake-ups are prompt, and a few are late

	random      *rand.Rand
	shown, woke float64
}

// Seeded returns the screen with its random numbers set.
func (s Screen) Seeded(seed uint64) *Screen {
	s.random = rand.New(rand.NewPCG(seed, 1))
	s.woke = s.delay()
	return &s
}

func (s *Screen) delay() float64 {
	u := s.random.Float64()
	if s.Skewed {
		u *= u * u * u * u * u
	}
	return u * float64(s.Noise)
}

// Next returns the next frame's time as measured, and as it was on the screen.
func (s *Screen) Next() (measured, shown time.Duration) {
	interval := 1e9 / s.Rate
	if s.random.Float64() < s.Misses {
		interval *= 2
	}
	before := s.woke
	s.shown += interval
	s.woke = s.shown + s.delay()
	return time.Duration(s.woke) - time.Duration(before), time.Duration(interval)
}
