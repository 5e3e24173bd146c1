package steady_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/screen"
)

// watch plays a screen for a while, and returns the RMS error of the smoothed
// deltas over that of the measured ones, and the share of frames that did not
// run one tick for each refresh.
func watch(t *testing.T, loop *steady.Loop, s *screen.Screen, d time.Duration) (ratio, odd float64) {
	t.Helper()
	var raw, smoothed, frames float64
	for end := loop.Now() + d; loop.Now() < end; frames++ {
		measured, shown := s.Next()
		frame := loop.Advance(measured)
		raw += math.Pow(float64(measured-shown), 2)
		smoothed += math.Pow(float64(frame.Delta-shown), 2)
		ticks := 0.0
		for range frame.Ticks() {
			ticks++
		}
		if ticks != math.Round(shown.Seconds()*s.Rate) {
			odd++
		}
		if stray := (frame.Real - frame.Time).Abs(); stray.Seconds() > 2/s.Rate {
			t.Fatalf("%+v: game time is %v from real time", *s, stray)
		}
	}
	return math.Sqrt(smoothed / raw), odd / frames
}

func TestSmoothingRemovesNineteenTwentiethsOfTheNoise(t *testing.T) {
	for _, rate := range []float64{59.94, 60, 75, 97, 120, 144, 165, 240} {
		for seed := range uint64(12) {
			s := screen.Screen{Rate: rate, Noise: 2 * ms >> (seed % 3), Misses: float64(seed%2) / 50, Skewed: seed >= 6}.Seeded(seed)
			loop := check.Loop(t, steady.Config{Smooth: true})
			watch(t, loop, s, 2*time.Second)
			ratio, _ := watch(t, loop, s, 20*time.Second)
			check.Near(t, fmt.Sprintf("%v Hz, seed %d: the error beside raw", rate, seed), ratio, 0, 1.0/20)
		}
	}
}

func TestSixtyTicksOnASixtyHertzScreenRunOneAFrame(t *testing.T) {
	for seed := range uint64(40) {
		s := screen.Screen{Rate: 60, Noise: 2 * ms >> (seed % 8), Skewed: seed%3 == 0}.Seeded(seed)
		loop := check.Loop(t, steady.Config{Smooth: true})
		watch(t, loop, s, time.Second)
		_, odd := watch(t, loop, s, time.Minute)
		check.Near(t, fmt.Sprint("seed ", seed, ": the share of odd frames"), odd, 0, 0.001)
	}
}

func TestSmoothingDoesNotDriftInAnHour(t *testing.T) {
	watch(t, check.Loop(t, steady.Config{Smooth: true}), screen.Screen{Rate: 59.94, Noise: 2 * ms, Misses: 0.01}.Seeded(1), time.Hour)
}

func TestRepeatingWobblesGiveEqualDeltas(t *testing.T) {
	for _, pattern := range [][]float64{{15.7, 17.6, 16.2, 17.2}, {17, 16, 17}, {17, 16, 17, 17, 16}} {
		loop := check.Loop(t, steady.Config{Smooth: true})
		var mean float64
		for _, d := range pattern {
			mean += d / 1000 / float64(len(pattern))
		}
		for i := range 600 {
			if frame := loop.Advance(time.Duration(pattern[i%len(pattern)] * 1e6)); i > 120 {
				check.Near(t, fmt.Sprint("Dt of frame ", i, " of ", pattern), frame.Dt, mean, 10e-6)
			}
		}
	}
}

func TestSmoothingPassesAStallAtOnce(t *testing.T) {
	s := screen.Screen{Rate: 144, Noise: ms}.Seeded(1)
	loop := check.Loop(t, steady.Config{Smooth: true})
	watch(t, loop, s, 2*time.Second)
	check.Equal(t, "the stall", loop.Advance(123*ms).Delta, 123*ms)
	ratio, _ := watch(t, loop, s, time.Second)
	check.Near(t, "the error after it", ratio, 0, 1.0/20)
	check.Equal(t, "a huge frame", loop.Advance(math.MaxInt64).Delta, 250*ms)
}

func TestSmoothingFollowsAMoveToAnotherScreen(t *testing.T) {
	rates := []float64{60, 75, 120, 144, 165, 240}
	for i, from := range rates {
		for j, to := range rates {
			// The hint is right at first, and wrong after the move.
			loop := check.Loop(t, steady.Config{Smooth: true, RefreshRate: from})
			ratio, _ := watch(t, loop, screen.Screen{Rate: from, Noise: ms}.Seeded(uint64(i)), 5*time.Second)
			check.Near(t, fmt.Sprint("the error from the start at ", from), ratio, 0, 1.0/20)
			s := screen.Screen{Rate: to, Noise: 2 * ms}.Seeded(uint64(10*i + j))
			watch(t, loop, s, 2*time.Second)
			ratio, _ = watch(t, loop, s, 2*time.Second)
			check.Near(t, fmt.Sprint("the error after a move from ", from, " to ", to), ratio, 0, 1.0/20)
		}
	}
}

func TestSmoothingStandsAsideUnderVariableRefresh(t *testing.T) {
	for _, spread := range []time.Duration{ms / 2, 2 * ms, 10 * ms} {
		random := rand.New(rand.NewPCG(1, 2))
		loop := check.Loop(t, steady.Config{Smooth: true})
		watch(t, loop, screen.Screen{Rate: 60, Noise: ms}.Seeded(1), 2*time.Second)
		changed := 0
		for range 10000 {
			d := 16*ms - spread/2 + time.Duration(random.Int64N(int64(spread)))
			if loop.Advance(d).Delta != d {
				changed++
			}
		}
		check.Near(t, fmt.Sprint("frames changed of 10000, with a spread of ", spread), float64(changed), 0, 100)
	}
}

func TestSmoothingDelaysInputByAFrameAtMost(t *testing.T) {
	for _, tickRate := range []float64{10, 50, 60, 1000} {
		frameOf := func(smooth bool) (frames []int64) {
			s := screen.Screen{Rate: 60, Noise: 2 * ms, Misses: 0.02}.Seeded(1)
			loop := check.Loop(t, steady.Config{TickRate: tickRate, Smooth: smooth})
			keys := input.NewBuffer[int]()
			for i := range time.Duration(500) {
				keys.Press(0, i*37*ms)
				keys.Release(0, i*37*ms)
			}
			var last time.Duration
			for loop.Now() < 20*time.Second {
				measured, _ := s.Next()
				frame := loop.Advance(measured)
				for tick := range frame.Ticks() {
					if tick.Real < last || tick.Real > frame.Real {
						t.Fatalf("Real went from %v to %v in a frame that ends at %v", last, tick.Real, frame.Real)
					}
					for range keys.Tick(tick).Presses(0) {
						frames = append(frames, frame.Index)
					}
					last = tick.Real
				}
			}
			return frames
		}
		raw, smoothed := frameOf(false), frameOf(true)
		check.Equal(t, "presses", [2]int{len(raw), len(smoothed)}, [2]int{500, 500})
		for i := range smoothed {
			if smoothed[i] > raw[i]+1 {
				t.Errorf("%v Hz: press %d came in frame %d and not %d", tickRate, i, smoothed[i], raw[i])
			}
		}
	}
}

func TestSmoothingAllocatesNothing(t *testing.T) {
	loop := check.Loop(t, steady.Config{Smooth: true})
	n := time.Duration(0)
	check.NoAllocs(t, func() { n++; loop.Advance(10*ms + n/100%2*5*ms) })
}
