package capture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/framestat"
)

const (
	maxStalls = 100
	// Under 25 fps, a player sees single pictures and no motion.
	freezeAfter = 40 * time.Millisecond
)

// Options say what a stream is judged against. The zero value works.
type Options struct {
	// Budget is how long a frame may take. 0 means the display's interval or,
	// if none is found, a sixtieth of a second.
	Budget time.Duration
	// TickRate is that of the loop to try on the frames; 0 means 60.
	TickRate float64
}

// A Summary holds the figures of one stream. For a sampled stream it has only Frames,
// which counts the samples, Duration, FPS, and the percentiles of the samples. If such
// a log counts frames over each period, as Afterburner does, FPS is the mean of its
// rates.
type Summary struct {
	Frames   int
	Duration time.Duration
	FPS      float64 // Frames over Duration

	// The shortest frame time that 50%, 95%, 99%, 99.9% and all do not exceed.
	P50, P95, P99, P999, Max time.Duration
	// The frame rate over the longest 1% and 0.1% of the frames, at least one.
	Low1, Low01 float64

	// A stall is over 2.5 times as long as a moving average of the frames before
	// it, and at least 10 ms longer. After three in a row of about one length,
	// under 250 ms, it is the frame rate that has changed.
	Stalls        int
	LongestStalls []Stall // up to 100, in time order
	// Frozen is the sum of what frames took beyond 40 ms each, which is 25 fps.
	Frozen time.Duration

	// RefreshRate is the display's likely rate, or 0 if the frames keep to none.
	RefreshRate float64

	// A frame is over budget if a player could notice it: if it is over half as
	// long again as Budget, or is longer than Budget while the nine frames around
	// it average 5% more. Times on screen count where they are known.
	Budget     time.Duration
	OverBudget int
	FarOver    int // those over half as long again

	// What a loop with the default cap would do on these frames.
	TickRate      float64
	TicksPerFrame [4]int // frames that run 0, 1, 2, and 3 or more ticks
	MostTicks     int
	Dropped       time.Duration

	// The same loop without and with Config.Smooth. Of a long stream, eight
	// stretches of 600 frames are tried.
	Raw, Smoothed Evenness
}

// A Stall is one frame that was far longer than those before it.
type Stall struct {
	At, Length time.Duration // At is the sum of the frames before it
	Index      int           // in the stream's Frames
	// Still is how long the picture before it stayed on the screen, or 0 if that is not known.
	Still time.Duration
}

// Evenness is how regular a loop's frames are.
type Evenness struct {
	Wobble    time.Duration // the median change of Delta from one frame to the next
	OddFrames float64       // the share that run other than the commonest number of ticks
}

// Analyze summarises a stream. The error for an option that is out of range
// matches [steady.ErrOutOfRange].
func Analyze(stream *Stream, o Options) (Summary, error) {
	config := steady.Config{TickRate: o.TickRate}
	loop, err := steady.New(config)
	if err != nil {
		return Summary{}, err
	}
	if o.Budget < 0 {
		return Summary{}, fmt.Errorf("%w: Budget is %v; it must be positive, or 0 for the display's interval", steady.ErrOutOfRange, o.Budget)
	}
	frames := stream.Frames
	if stream.SampleEvery > 0 {
		return summarizeSamples(stream), nil
	}
	s := Summary{Frames: len(frames), TickRate: loop.TickRate(), Budget: cmp.Or(o.Budget, time.Second/60+1)}
	var ranking sync.WaitGroup // the sort takes as long as all the rest
	ranking.Go(func() { s.rank(slices.Clone(frames)) })
	seen := frames
	if interval := refreshInterval(stream); interval > 0 {
		shownPerFrame := math.Round(1 + float64(stream.Generated)/float64(len(frames)))
		s.RefreshRate, s.Budget = shownPerFrame*framestat.Rate(1, interval), cmp.Or(o.Budget, interval)
		// No frame is on the screen for less than a refresh, so a tighter budget is for the frame times.
		if s.Budget > interval-interval/20 && sum(stream.Shown) > sum(frames)/2 {
			seen = stream.Shown
		}
	}
	s.OverBudget, s.FarOver = countOver(seen, s.Budget)
	s.count(stream)
	s.FPS = framestat.Rate(int64(len(frames)), s.Duration)
	s.tick(frames)
	s.Raw = evenness(frames, config)
	config.Smooth = true
	s.Smoothed = evenness(frames, config)
	ranking.Wait()
	return s, nil
}

func summarizeSamples(stream *Stream) Summary {
	n := len(stream.Frames)
	s := Summary{Frames: n, Duration: time.Duration(min(float64(stream.SampleEvery)*float64(max(n-1, 0)), float64(maxTotal))), FPS: stream.SampledFPS}
	s.rank(slices.Clone(stream.Frames))
	s.Low1, s.Low01 = 0, 0
	if s.FPS == 0 {
		s.FPS = framestat.Rate(int64(n), sum(stream.Frames))
	}
	return s
}

// countOver counts the frames that are over budget. Noise in measuring makes one
// frame longer and the next shorter, and so does not move their average.
func countOver(frames []time.Duration, budget time.Duration) (over, farOver int) {
	const reach = 4
	isFarOver := func(frame time.Duration) bool { return frame-budget > budget/2 }
	for i, frame := range frames {
		if frame <= budget {
			continue
		}
		if isFarOver(frame) {
			farOver++
			continue
		}
		var excess time.Duration
		for _, near := range frames[max(i-reach, 0):min(i+reach+1, len(frames))] {
			if near > 0 && !isFarOver(near) {
				excess += near - budget - budget/20
			}
		}
		if excess > 0 {
			over++
		}
	}
	return over + farOver, farOver
}

func (s *Summary) count(stream *Stream) {
	frames := stream.Frames
	var detector framestat.Stalls
	detector.Expect(median(slices.Clone(frames[:min(len(frames), 15)])))
	keepLongest := func() {
		slices.SortStableFunc(s.LongestStalls, func(a, b Stall) int { return cmp.Compare(b.Length, a.Length) })
		s.LongestStalls = s.LongestStalls[:min(len(s.LongestStalls), maxStalls)]
	}
	for i, frame := range frames {
		if detector.Add(frame) {
			s.Stalls++
			s.LongestStalls = append(s.LongestStalls, Stall{At: s.Duration, Length: frame, Index: i})
			if len(s.LongestStalls) == 4*maxStalls {
				keepLongest()
			}
		}
		s.Duration = exact.Add(s.Duration, max(frame, 0))
		s.Frozen = exact.Add(s.Frozen, max(frame, freezeAfter)-freezeAfter)
	}
	keepLongest()
	slices.SortFunc(s.LongestStalls, func(a, b Stall) int { return cmp.Compare(a.At, b.At) })
	for i, stall := range s.LongestStalls {
		s.LongestStalls[i].Still = stream.stillBefore(stall.Index)
	}
}

func (s *Summary) rank(frames []time.Duration) {
	slices.Sort(frames)
	s.P50, s.P95 = framestat.Percentile(frames, 500), framestat.Percentile(frames, 950)
	s.P99, s.P999 = framestat.Percentile(frames, 990), framestat.Percentile(frames, 999)
	s.Max = framestat.Percentile(frames, 1000)
	s.Low1, s.Low01 = framestat.Low(frames, 10), framestat.Low(frames, 1)
}

// tick counts ticks as a loop does, at a tenth of the cost. A test compares them.
func (s *Summary) tick(frames []time.Duration) {
	const defaultCap = 250 * time.Millisecond
	ticks := exact.NewCadence(s.TickRate, 0)
	var now time.Duration
	for _, frame := range frames {
		now += min(max(frame, 0), defaultCap)
		s.Dropped = exact.Add(s.Dropped, max(frame-defaultCap, 0))
		n := 0
		for ; n < 3 && ticks.Next <= now; n++ {
			ticks.Step()
		}
		s.TicksPerFrame[n]++
		more := ticks.Due(now)
		ticks.Skip(more)
		s.MostTicks = max(s.MostTicks, n+int(more))
	}
}
