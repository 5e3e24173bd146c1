package steady

import (
	"slices"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/framestat"
)

const (
	historyFrames = 512 // a power of two
	// One stall drops time in one frame; an overload does in every frame.
	overloadFrames = 3
)

// Stats describes how a loop is running. A figure that cannot be known yet is
// 0, never NaN or infinite.
type Stats struct {
	// Totals since the start.
	Frames  int64         // 0 on a server
	Ticks   int64         // main ticks, to the end of the current frame
	Stalls  int64         // frames over 2.5 times as long as recent ones, and 10 ms longer
	Dropped time.Duration // real time that the game was not told about

	// Over the last one to two seconds of real time.
	FPS   float64 // frames per second
	TPS   float64 // main ticks per second
	Speed float64 // the share of real time that was not dropped; 1 is full speed

	// Over the same time, and 0 under [Loop.Advance], which reads no clock.
	// Work is all that happens between two waits of the loop, so it includes
	// an engine's wait for vsync. On a server it is the duration of a tick.
	Work, MaxWork time.Duration // mean and longest
	Late, MaxLate time.Duration // how long after its deadline a frame or tick began
	Load          float64       // Work as a share of Budget

	// Budget is the period of the frame limit or, with none, of a tick.
	Budget time.Duration

	// Of the last 512 frames.
	P50, P95, P99, Max time.Duration // frame times
	Low1               float64       // the 1% low: the frame rate over the longest 1% of frames

	// Overloaded is set while the game cannot keep up: each of the last three
	// frames dropped time.
	Overloaded bool
}

// Stats returns the loop's statistics. It allocates nothing and is safe from
// any goroutine.
func (l *Loop) Stats() Stats {
	var history [historyFrames]time.Duration
	l.mu.Lock()
	m := &l.meter
	s := Stats{
		Frames: m.frames, Ticks: m.ticks, Stalls: m.stalls, Dropped: m.dropped,
		Budget: m.budget, Overloaded: m.dropping >= overloadFrames,
	}
	w := m.older.plus(&m.newer)
	recent := history[:copy(history[:], m.history)]
	l.mu.Unlock()

	if w.real > 0 {
		if s.Frames > 0 {
			s.FPS = framestat.Rate(w.wakes, w.real)
		}
		s.TPS = framestat.Rate(s.Ticks-w.ticksBefore, w.real)
		s.Speed = float64(w.real-w.dropped) / float64(w.real)
		s.Work, s.MaxWork = w.work/time.Duration(w.wakes), w.maxWork
		s.Late, s.MaxLate = w.late/time.Duration(w.wakes), w.maxLate
		s.Load = float64(s.Work) / float64(s.Budget)
	}
	slices.Sort(recent)
	s.P50, s.P95 = framestat.Percentile(recent, 500), framestat.Percentile(recent, 950)
	s.P99, s.Max = framestat.Percentile(recent, 990), framestat.Percentile(recent, 1000)
	s.Low1 = framestat.Low(recent, 10)
	return s
}

// A meter gathers what Stats reports.
type meter struct {
	ticks          int64
	frames, stalls int64
	dropped        time.Duration
	dropping       int // frames in a row that dropped time, up to overloadFrames
	budget         time.Duration
	older, newer   window // newer replaces older once it is a second long
	detector       framestat.Stalls
	history        []time.Duration // a ring; a server never allocates it
	oldest         int             // its next slot, once it is full
}

// A window sums the frames in a stretch of real time.
type window struct {
	ticksBefore      int64
	wakes            int64
	real, dropped    time.Duration
	work, late       time.Duration
	maxWork, maxLate time.Duration
}

func (w *window) plus(later *window) window {
	return window{
		ticksBefore: w.ticksBefore, wakes: w.wakes + later.wakes,
		real: exact.Add(w.real, later.real), dropped: exact.Add(w.dropped, later.dropped),
		work: exact.Add(w.work, later.work), late: exact.Add(w.late, later.late),
		maxWork: max(w.maxWork, later.maxWork), maxLate: max(w.maxLate, later.maxLate),
	}
}

// add counts a frame.
func (s *meter) add(m *measurement, dropped, budget time.Duration) {
	s.budget = budget
	if !m.serving {
		if s.frames++; s.frames == 1 {
			s.history = make([]time.Duration, 0, historyFrames)
		}
	}
	if m.void {
		return
	}
	if s.newer.real >= time.Second {
		s.older, s.newer = s.newer, window{ticksBefore: s.ticks}
	}
	w := &s.newer
	w.wakes++
	w.real = exact.Add(w.real, m.elapsed)
	if m.clocked {
		w.work, w.maxWork = exact.Add(w.work, m.work), max(w.maxWork, m.work)
		w.late, w.maxLate = exact.Add(w.late, m.late), max(w.maxLate, m.late)
	}
	if dropped > 0 {
		s.drop(dropped)
		s.dropping = min(s.dropping+1, overloadFrames)
	} else {
		s.dropping = 0
	}
	if !m.serving {
		s.addFrameTime(m.elapsed)
	}
}

func (s *meter) drop(d time.Duration) {
	s.dropped, s.newer.dropped = exact.Add(s.dropped, d), exact.Add(s.newer.dropped, d)
}

func (s *meter) addFrameTime(d time.Duration) {
	if s.detector.Expect(max(s.budget, d)); s.detector.Add(d) {
		s.stalls++
	}
	if len(s.history) == historyFrames {
		s.history[s.oldest] = d
		s.oldest = (s.oldest + 1) & (historyFrames - 1)
		return
	}
	s.history = append(s.history, d)
}
