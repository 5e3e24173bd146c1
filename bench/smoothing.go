package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/screen"
)

// A filter turns each measured frame time into the one that the game uses.
type filter func(measured time.Duration) time.Duration

// filters returns raw deltas, steady, a moving average, and snapping.
func filters() [4]filter {
	loop := must(steady.New(steady.Config{Smooth: true, MaxDelta: steady.NoCap}))
	var recent []time.Duration
	return [4]filter{
		func(d time.Duration) time.Duration { return d },
		func(d time.Duration) time.Duration { return loop.Advance(d).Delta },
		func(d time.Duration) (sum time.Duration) {
			recent = append(recent[max(len(recent)-7, 0):], d)
			for _, r := range recent {
				sum += r
			}
			return sum / time.Duration(len(recent))
		},
		func(d time.Duration) time.Duration {
			for _, rate := range []time.Duration{15, 20, 30, 60, 75, 120, 144, 165, 240} {
				if (d - time.Second/rate).Abs() <= 200*time.Microsecond {
					return time.Second / rate
				}
			}
			return d
		},
	}
}

// rmsErrors returns each filter's error in µs against the times on screen.
// A frame that was never shown counts with the next that was. One whose raw
// error is over limit is left out.
func rmsErrors(measured, shown []time.Duration, limit time.Duration) (rms [4]float64) {
	for i, filter := range filters() {
		var squares, count float64
		var raw, used time.Duration
		for j, d := range measured {
			raw += d
			used += filter(d)
			if shown[j] == 0 {
				continue
			}
			if off := float64(used-shown[j]) / 1e3; (raw - shown[j]).Abs() <= limit {
				squares, count = squares+off*off, count+1
			}
			raw, used = 0, 0
		}
		rms[i] = math.Sqrt(squares / count)
	}
	return rms
}

func cellsOf(rms [4]float64) (cells []string) {
	for _, x := range rms {
		cells = append(cells, fmt.Sprintf("%.1f", x))
	}
	return append(cells, fmt.Sprintf("%.3f", rms[1]/rms[0]))
}

// smoothing reports, for each screen, the noise at which steady does worst.
// Each run is ten minutes from the very first frame, with no hint.
func smoothing() table {
	t := table{{"screen, Hz", "worst case", "raw, µs", "steady", "mean of 8", "snapping", "steady / raw", "furthest from real time", ""}}
	for _, rate := range []float64{59.94, 60, 75, 120, 144, 165, 240} {
		var worst [4]float64
		var name string
		lowest := true
		for _, noise := range []time.Duration{250 * time.Microsecond, time.Millisecond, 2 * time.Millisecond} {
			for _, misses := range []float64{0, 0.01} {
				display := screen.Screen{Rate: rate, Noise: noise, Misses: misses}.Seeded(1)
				measured, shown := make([]time.Duration, int(600*rate)), make([]time.Duration, int(600*rate))
				for i := range measured {
					measured[i], shown[i] = display.Next()
				}
				rms := rmsErrors(measured, shown, time.Hour)
				lowest = lowest && rms[1] < min(rms[2], rms[3])
				if name == "" || rms[1]/rms[0] > worst[1]/worst[0] {
					worst, name = rms, fmt.Sprintf("%v noise, %v%% missed", noise, 100*misses)
				}
			}
		}
		_, strayed := anHour(rate)
		t.add(slices.Concat([]string{fmt.Sprint(rate), name}, cellsOf(worst),
			[]string{fmt.Sprintf("%.2f intervals", strayed), verdict(worst[1] <= worst[0]/20, lowest, strayed <= 2)})...)
	}
	return t
}

func evenTicks() table {
	t := table{{"60 Hz ticks on a screen of", "frames in 1,000 that run other than one tick", "at most", ""}}
	odd, _ := anHour(60)
	t.add("60 Hz, 2 ms of noise", fmt.Sprintf("%.3f", odd), "1", verdict(odd <= 1))
	return t
}

// anHour returns how many frames in 1,000 run other than one tick, and how many
// intervals game time gets from real time.
func anHour(rate float64) (odd, strayed float64) {
	display := screen.Screen{Rate: rate, Noise: 2 * time.Millisecond}.Seeded(2)
	loop := must(steady.New(steady.Config{Smooth: true}))
	var ticks int64
	frames := int(3600 * rate)
	for range frames {
		measured, _ := display.Next()
		frame := loop.Advance(measured)
		if frame.TickCount() != ticks+1 {
			odd += 1000 / float64(frames)
		}
		ticks, strayed = frame.TickCount(), max(strayed, (frame.Time-frame.Real).Abs().Seconds()*rate)
	}
	return odd, strayed
}

func realCaptures() table {
	t := table{{"capture", "stream", "frames", "raw, µs", "steady", "mean of 8", "snapping", "steady / raw", "the same, stalls aside", ""}}
	if *captureDir == "" {
		t.add("none; give -captures")
		return t
	}
	for _, name := range must(filepath.Glob(filepath.Join(*captureDir, "*.csv"))) {
		file := must(os.Open(name))
		for _, s := range must(capture.Read(file, 0)) {
			if len(s.Frames) < 100 || s.Shown == nil || slices.Max(s.Shown) == 0 {
				continue
			}
			rms, calm := rmsErrors(s.Frames, s.Shown, time.Hour), rmsErrors(s.Frames, s.Shown, 8*time.Millisecond)
			t.add(slices.Concat([]string{filepath.Base(name), s.Application, fmt.Sprint(len(s.Frames))}, cellsOf(rms),
				[]string{fmt.Sprintf("%.3f", calm[1]/calm[0]), verdict(rms[1] <= 1.05*rms[0])})...)
		}
		check(file.Close())
	}
	return t
}
