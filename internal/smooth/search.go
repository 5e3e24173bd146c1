package smooth

import (
	"math"
	"slices"
)

const (
	// A line at a common refresh rate is accepted after fewFrames, and any other after
	// manyFrames: over a few frames, a random walk can look straight.
	fewFrames  = 12
	someFrames = 24
	manyFrames = 64
	// A fit costs microseconds. If manyFrames frames fit no line, vsync is probably off,
	// so the fit is then retried only once in this many frames.
	refitEvery = 4
	// Displays refresh from 20 to 1000 times a second.
	minInterval, maxInterval = 0.99e6, 50.5e6
)

var commonRates = [...]float64{24, 30, 48, 50, 60, 72, 75, 85, 100, 120, 144, 165, 240, 360}

// A search holds the latest frame times until a line is found.
type search struct {
	times   [manyFrames]float64
	count   int
	dropped int // how many frames have been dropped from times
}

// A line is a grid of refreshes fitted to some frames.
type line struct {
	interval, offset   float64
	phaseVar, frameVar float64
	frames             float64
	stdErr             float64 // the standard error of interval
}

// add takes a frame time, and returns a line if the frames now fit one.
func (s *search) add(elapsed float64) (line, bool) {
	// A stall need not end on the grid, so the search starts again after one.
	if s.count > 1 && elapsed > maxRefreshes*max(s.times[s.count-1], s.times[s.count-2]) {
		*s = search{}
		return line{}, false
	}
	if s.count == manyFrames {
		s.count = copy(s.times[:], s.times[1:])
		s.dropped++
	}
	s.times[s.count] = elapsed
	s.count++
	if s.count < fewFrames || s.dropped%refitEvery != 0 {
		return line{}, false
	}
	l, ok := detect(s.times[:s.count])
	if !ok && s.count > someFrames { // one bad frame must not spoil the next sixty
		return detect(s.times[s.count-someFrames : s.count])
	}
	return l, ok
}

// detect fits a line to the frames, and reports whether it looks like vsync.
func detect(times []float64) (line, bool) {
	l, ok := fit(times)
	// Under vsync, all noise is in the wake-up times, and phaseVar is half of frameVar.
	// Without it, errors accumulate and phaseVar grows.
	if !ok || l.phaseVar > float64(0.75*l.frameVar)+1 {
		return line{}, false
	}
	return l, len(times) == manyFrames || slices.ContainsFunc(commonRates[:], func(rate float64) bool {
		return math.Abs(1e9/rate-l.interval) < float64(2*l.stdErr)+float64(1e9/rate*0.0015)
	})
}

// fit returns the least-squares line through the frames, if each of them is
// near a whole number of its intervals.
func fit(times []float64) (line, bool) {
	var sorted [manyFrames]float64
	slices.Sort(sorted[:copy(sorted[:], times)])
	guess := sorted[len(times)/2]
	refreshesOf := func(t float64) float64 { return max(math.Round(t/guess), 1) }
	for range 2 {
		var total, refreshes float64
		for _, t := range times {
			if n := refreshesOf(t); n <= 2 {
				total, refreshes = total+t, refreshes+n
			}
		}
		guess = total / refreshes
	}
	if !(guess >= minInterval && guess <= maxInterval) {
		return line{}, false
	}

	// x counts refreshes, and y is how far the wake-ups are from the guess.
	var x, y [manyFrames + 1]float64
	var meanX, meanY, xx, xy float64
	l := line{frames: float64(len(times) + 1)}
	for i, t := range times {
		n := refreshesOf(t)
		off := t - float64(n*guess)
		x[i+1], y[i+1] = x[i]+n, y[i]+off
		meanX, meanY = meanX+x[i+1]/l.frames, meanY+y[i+1]/l.frames
		l.frameVar += off * off / (l.frames - 1)
	}
	for i := range len(times) + 1 {
		xx += float64((x[i] - meanX) * (x[i] - meanX))
		xy += float64((x[i] - meanX) * (y[i] - meanY))
	}
	slope := xy / xx
	for i := range len(times) + 1 {
		l.offset = y[i] - meanY - float64(slope*(x[i]-meanX))
		if math.Abs(l.offset) > 0.8*tolerance(guess) {
			return line{}, false
		}
		l.phaseVar += l.offset * l.offset / (l.frames - 2)
	}
	l.interval, l.stdErr = guess+slope, math.Sqrt(l.phaseVar/xx)
	return l, true
}
