package steadytest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// The limits on one run.
const (
	maxFrames  = 10_000_000
	maxMoments = 10_000
)

// A Schedule is a way to cut time into frames.
type Schedule struct {
	name    string
	mean    time.Duration // of a frame; 0 if the schedule is invalid
	longest time.Duration
	length  time.Duration // until it repeats; 0 if it has no end
	// start returns a function that gives each frame's length in turn.
	start func(seed uint64) func() time.Duration
}

// Standard returns exact 2, 5, 12, 30, 60, 144, 240 and 1000 fps, jitter,
// alternating long and short frames, and stalls of 400 ms.
func Standard() []Schedule {
	const ms = time.Millisecond
	var all []Schedule
	for _, fps := range []float64{2, 5, 12, 30, 60, 144, 240, 1000} {
		all = append(all, FPS(fps))
	}
	stalls := slices.Repeat([]time.Duration{20 * ms}, 56)
	stalls[5] = 400 * ms
	return append(all, Jitter(2*ms, 40*ms), Repeat("alternating", 4*ms, 46*ms), Repeat("stalls", stalls...))
}

// FPS returns frames at an exact rate, from 0.001 to 100000.
func FPS(rate float64) Schedule {
	s := Schedule{name: fmt.Sprint(rate, " fps")}
	if rate >= exact.MinRate && rate <= exact.MaxRate {
		s.mean = time.Duration(1e9 / rate)
		s.longest = s.mean
	}
	s.start = func(uint64) func() time.Duration {
		cadence := exact.NewCadence(rate, 0)
		return func() time.Duration {
			length := cadence.Next - cadence.Last
			cadence.Step()
			return length
		}
	}
	return s
}

// Jitter returns frames of random lengths within a range.
func Jitter(shortest, longest time.Duration) Schedule {
	s := Schedule{name: fmt.Sprintf("jitter %v–%v", shortest, longest)}
	if shortest >= 0 && longest >= shortest {
		s.mean, s.longest = shortest+(longest-shortest)/2, longest
	}
	s.start = func(seed uint64) func() time.Duration {
		random := rand.NewPCG(seed, 0)
		return func() time.Duration { return shortest + time.Duration(random.Uint64()%(uint64(longest-shortest)+1)) }
	}
	return s
}

// Repeat returns frames of the given lengths, over and over. Give it the Frames
// of a capture.Stream to run a game on a player's real frame times. Unless the
// game has a Duration, all of them are played.
func Repeat(name string, frames ...time.Duration) Schedule {
	s := Schedule{name: name}
	if len(frames) > 0 && slices.Min(frames) >= 0 {
		var sum time.Duration
		for _, d := range frames {
			sum = exact.Add(sum, d)
		}
		s.mean, s.longest, s.length = sum/time.Duration(len(frames)), slices.Max(frames), sum
	}
	frames = slices.Clone(frames)
	s.start = func(uint64) func() time.Duration {
		i := -1
		return func() time.Duration {
			i = (i + 1) % len(frames)
			return frames[i]
		}
	}
	return s
}

// String returns the schedule's name.
func (s Schedule) String() string { return s.name }

func (s Schedule) validate(duration time.Duration) error {
	if s.mean <= 0 {
		return fmt.Errorf("steadytest: the schedule %q needs a rate from 0.001 to 100000, or frames that take time and are not negative", s.name)
	}
	if duration/s.mean > maxFrames {
		return fmt.Errorf("steadytest: the schedule %q would take over %d frames; shorten Duration", s.name, maxFrames)
	}
	return nil
}
