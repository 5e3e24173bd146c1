// Package meter gathers a loop's statistics.
package meter

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/framestat"
)

const (
	// HistoryFrames is how many frame times are kept.
	HistoryFrames = 512
	// One stall drops time in one frame; an overload does in every frame.
	overloadFrames = 3
)

// A Sample is what is known about the real time of one frame.
type Sample struct {
	Elapsed time.Duration
	// These are 0 if the loop read no clock.
	Work   time.Duration // the part of Elapsed not spent waiting
	Waited time.Duration // the rest of it
	Late   time.Duration // how long after its deadline the frame began

	SkipStats bool // Elapsed says nothing about how the game runs
	Server    bool // the frame is a server's wake-up, which draws nothing
}

// A Meter sums up samples. The zero value is ready.
type Meter struct {
	Ticks, Frames, Stalls int64
	Dropped               time.Duration
	Budget                time.Duration   // of the latest frame
	History               []time.Duration // a ring of frame times; a server never allocates it
	SyncBehind, SyncSpeed float64         // of a loop that follows another clock; SyncBehind is in seconds

	frameDropped   time.Duration // by the latest frame
	dropping       int           // frames in a row that dropped time
	droppingBefore int           // the same, before the latest frame
	older, newer   Window        // newer replaces older once it is a second long
	detector       framestat.Stalls
	oldest         int // the next slot of History, once it is full
}

// A Window sums the frames in a stretch of real time.
type Window struct {
	TicksBefore      int64
	Frames           int64
	Real, Dropped    time.Duration
	Work, Late       time.Duration
	MaxWork, MaxLate time.Duration
}

// Add counts a frame that dropped some real time, and by whose end the given
// number of ticks have ended.
func (m *Meter) Add(s *Sample, budget, dropped time.Duration, ticks int64) {
	ticksBefore := m.Ticks
	m.Budget, m.Ticks, m.frameDropped = budget, ticks, dropped
	if !s.Server {
		if m.Frames == 0 {
			m.History = make([]time.Duration, 0, HistoryFrames)
		}
		m.Frames++
	}
	if s.SkipStats {
		return
	}
	if m.newer.Real >= time.Second {
		m.older, m.newer = m.newer, Window{TicksBefore: ticksBefore}
	}
	w := &m.newer
	w.Frames++
	w.Real = exact.Add(w.Real, s.Elapsed)
	w.Work, w.MaxWork = exact.Add(w.Work, s.Work), max(w.MaxWork, s.Work)
	w.Late, w.MaxLate = exact.Add(w.Late, s.Late), max(w.MaxLate, s.Late)
	m.droppingBefore, m.dropping = m.dropping, 0
	m.addDropped(dropped)
	if !s.Server {
		m.addFrameTime(s.Elapsed)
	}
}

// Correct replaces the figures of the latest frame, after a tick has changed it.
func (m *Meter) Correct(dropped time.Duration, ticks int64) {
	m.addDropped(dropped - m.frameDropped)
	m.Ticks, m.frameDropped = ticks, dropped
}

// Overloaded reports whether each of the last few frames dropped time.
func (m *Meter) Overloaded() bool { return m.dropping >= overloadFrames }

// Recent returns the sums of the last one to two seconds.
func (m *Meter) Recent() Window {
	a, b := &m.older, &m.newer
	return Window{
		TicksBefore: a.TicksBefore, Frames: a.Frames + b.Frames,
		Real: exact.Add(a.Real, b.Real), Dropped: exact.Add(a.Dropped, b.Dropped),
		Work: exact.Add(a.Work, b.Work), Late: exact.Add(a.Late, b.Late),
		MaxWork: max(a.MaxWork, b.MaxWork), MaxLate: max(a.MaxLate, b.MaxLate),
	}
}

func (m *Meter) addDropped(d time.Duration) {
	if d == 0 {
		return
	}
	m.dropping = min(m.droppingBefore+1, overloadFrames)
	m.Dropped = exact.Add(m.Dropped, d)
	m.newer.Dropped = exact.Add(m.newer.Dropped, d)
}

func (m *Meter) addFrameTime(d time.Duration) {
	m.detector.Expect(max(m.Budget, d))
	if m.detector.Add(d) {
		m.Stalls++
	}
	if len(m.History) < HistoryFrames {
		m.History = append(m.History, d)
		return
	}
	m.History[m.oldest] = d
	m.oldest = (m.oldest + 1) % HistoryFrames
}
