package capture_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/screen"
)

const ms = time.Millisecond

func analyze(t *testing.T, s *capture.Stream, o capture.Options) capture.Summary {
	t.Helper()
	summary, err := capture.Analyze(s, o)
	check.NoError(t, err)
	return summary
}

func TestTheFiguresOfAKnownCapture(t *testing.T) {
	frames := slices.Repeat([]time.Duration{10 * ms}, 1000)
	frames[100], frames[101], frames[500] = 22*ms, 50*ms, 458*ms
	s := analyze(t, &capture.Stream{Frames: frames}, capture.Options{Budget: 20 * ms})
	check.Near(t, "FPS", s.FPS, 1000/10.5, 1e-9)
	check.Equal(t, "percentiles", [...]time.Duration{s.P50, s.P99, s.P999, s.Max}, [...]time.Duration{10 * ms, 10 * ms, 50 * ms, 458 * ms})
	check.Near(t, "Low1", s.Low1, 10/0.6, 1e-9)
	check.Near(t, "Low01", s.Low01, 1/0.458, 1e-9)
	check.Equal(t, "stalls", [2]capture.Stall(s.LongestStalls), [2]capture.Stall{{At: 1022 * ms, Length: 50 * ms, Index: 101}, {At: 5052 * ms, Length: 458 * ms, Index: 500}})
	check.Equal(t, "Frozen", s.Frozen, (10+418)*ms)
	check.Equal(t, "over budget", [...]int{s.OverBudget, s.FarOver}, [...]int{2, 2})
	check.Equal(t, "Dropped", s.Dropped, 208*ms)
	check.Near(t, "RefreshRate", s.RefreshRate, 100, 0.01)
}

func TestPercentilesAgreeWithASortAndTicksWithALoop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{1, 2, 33, 99, 150, 1000, 5001} {
		for _, kinds := range []int{1, 3, 400} {
			frames := make([]time.Duration, n)
			loop := check.Loop(t, steady.Config{TickRate: 59.94})
			var byTicks [4]int
			for i := range frames {
				frames[i] = time.Duration(1+random.IntN(kinds)) * ms
				byTicks[min(len(slices.Collect(loop.Advance(frames[i]).Ticks())), 3)]++
			}
			s := analyze(t, &capture.Stream{Frames: frames}, capture.Options{TickRate: 59.94})
			check.Equal(t, "TicksPerFrame", s.TicksPerFrame, byTicks)
			check.Equal(t, "Dropped", s.Dropped, loop.Stats().Dropped)
			slices.Sort(frames)
			for perMille, got := range map[int]time.Duration{500: s.P50, 950: s.P95, 990: s.P99, 999: s.P999, 1000: s.Max} {
				check.Equal(t, "a percentile", got, frames[(n*perMille+999)/1000-1])
			}
		}
	}
}

func TestTheRefreshRateIsFoundWithOrWithoutTimesOnScreen(t *testing.T) {
	display := screen.Screen{Rate: 144, Noise: ms, Misses: 0.02}.Seeded(1)
	var vsynced, free capture.Stream
	random := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		measured, shown := display.Next()
		vsynced.Frames, vsynced.Shown = append(vsynced.Frames, measured), append(vsynced.Shown, shown)
		free.Frames = append(free.Frames, 8*ms+time.Duration(random.Int64N(int64(4*ms))))
	}
	check.Near(t, "by times on screen", analyze(t, &vsynced, capture.Options{}).RefreshRate, 144, 0.001)
	vsynced.Shown = nil
	s := analyze(t, &vsynced, capture.Options{})
	check.Near(t, "by frame times", s.RefreshRate, 144, 0.05)
	check.Equal(t, "smoothing helps", s.Smoothed.Wobble < s.Raw.Wobble/20, true)
	check.Equal(t, "with no vsync", analyze(t, &free, capture.Options{}).RefreshRate, 0)
}

func TestAnalyzeTakesNoFramesAndRefusesBadOptions(t *testing.T) {
	check.Equal(t, "FPS", analyze(t, &capture.Stream{}, capture.Options{}).FPS, 0)
	for _, o := range []capture.Options{{TickRate: -1}, {Budget: -1}} {
		_, err := capture.Analyze(&capture.Stream{}, o)
		check.Equal(t, "ErrOutOfRange", errors.Is(err, steady.ErrOutOfRange), true)
	}
}

func TestOnlyAFrameFarLongerThanItsNeighboursIsAStall(t *testing.T) {
	even := func(n int, d time.Duration) []time.Duration { return slices.Repeat([]time.Duration{d}, n) }
	for name, c := range map[string]struct {
		frames     []time.Duration
		want, live int
	}{
		"a swap chain fills":    {slices.Concat([]time.Duration{ms, 5 * ms}, even(30, 17*ms)), 0, 0},
		"a slow game":           {even(30, 200*ms), 0, 0},
		"the first frame":       {slices.Concat(even(1, 80*ms), even(30, 17*ms)), 1, 0}, // a loop cannot see ahead
		"two in a row":          {slices.Concat(even(30, 17*ms), even(2, 80*ms), even(30, 17*ms)), 2, 2},
		"ever longer":           {slices.Concat(even(30, 17*ms), []time.Duration{60 * ms, 90 * ms, 150 * ms, 2000 * ms}, even(30, 17*ms)), 4, 4},
		"one after three alike": {slices.Concat(even(30, 17*ms), even(3, 100*ms), even(1, 200*ms), even(30, 17*ms)), 4, 4},
		"six freezes":           {slices.Concat(even(30, 17*ms), even(6, time.Second), even(30, 17*ms)), 6, 6},
		"a much lower rate":     {slices.Concat(even(30, 4*ms), even(30, 40*ms)), 3, 3},
	} {
		check.Equal(t, name, analyze(t, &capture.Stream{Frames: c.frames}, capture.Options{}).Stalls, c.want)
		loop := check.Loop(t, steady.Config{})
		for _, frame := range c.frames {
			loop.Advance(frame)
		}
		check.Equal(t, name+", in a loop", loop.Stats().Stalls, int64(c.live))
	}
}

// Frames of 100 and 200 ms, the first never shown, and soon after one of 400 ms.
func TestAStallHasItsOwnLineAndItsOwnTimeOnScreen(t *testing.T) {
	lengths := map[int]int{20: 100, 21: 200, 24: 400}
	for header, shown := range map[string]map[int]string{
		"MsBetweenPresents,MsBetweenDisplayChange": {20: "0", 21: "301", 24: "401"},  // since the picture before
		"FrameTime,DisplayedTime":                  {19: "301", 20: "NA", 23: "401"}, // until the next
	} {
		s := read(t, rows("Application,ProcessID,"+header, 40, func(i int) string {
			return fmt.Sprintf("a.exe,1,%d,%s\n\nb.exe,2,NA,NA", cmp.Or(lengths[i], 10), cmp.Or(shown[i], "10"))
		}), 0)[0]
		var got []string
		for _, stall := range analyze(t, &s, capture.Options{}).LongestStalls {
			got = append(got, fmt.Sprint(stall.Length, stall.At, s.Lines[stall.Index], stall.Still))
		}
		check.Equal(t, header, fmt.Sprint(got), "[100ms 200ms 62 301ms 200ms 300ms 65 301ms 400ms 520ms 74 401ms]")
	}
}

func TestOverBudgetIsWhatAPlayerCouldNotice(t *testing.T) {
	const refresh = time.Second / 60
	random := rand.New(rand.NewPCG(7, 8))
	// noisy returns what a clock that is read up to 3 ms late measures of frames on screen.
	noisy := func(shown []time.Duration) (frames []time.Duration) {
		var late time.Duration
		for _, frame := range shown {
			next := time.Duration(random.Int64N(int64(3 * ms)))
			frames, late = append(frames, frame+next-late), next
		}
		return frames
	}
	even := slices.Repeat([]time.Duration{refresh}, 1000)
	missing := slices.Clone(even)
	missing[100], missing[600] = 2*refresh, 3*refresh
	queued := slices.Clone(even)
	queued[100], queued[101] = 30*ms, 2*refresh-30*ms
	for name, c := range map[string]struct {
		stream capture.Stream
		budget time.Duration
		want   int
	}{
		"noise":                    {capture.Stream{Frames: noisy(even)}, refresh, 0},
		"two missed refreshes":     {capture.Stream{Frames: noisy(missing)}, refresh, 2},
		"always a fifth too slow":  {capture.Stream{Frames: slices.Repeat([]time.Duration{20 * ms}, 1000)}, refresh, 1000},
		"hidden by a queue":        {capture.Stream{Frames: queued, Shown: even}, 0, 0},
		"missed on the screen":     {capture.Stream{Frames: even, Shown: missing}, 0, 2},
		"tighter than the display": {capture.Stream{Frames: slices.Repeat([]time.Duration{5 * ms}, 1000), Shown: even}, 8 * ms, 0},
	} {
		check.Equal(t, name, analyze(t, &c.stream, capture.Options{Budget: c.budget}).OverBudget, c.want)
	}
}
