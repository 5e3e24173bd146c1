package steady

import (
	"log/slog"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/framestat"
	"github.com/steady-go/steady/internal/meter"
)

// Stats describes how a loop is running. A figure that cannot be known yet is
// 0, never NaN or infinite.
type Stats struct {
	// Totals since the start.
	Frames  int64         // 0 on a server
	Ticks   int64         // main ticks, to the end of the current frame
	Stalls  int64         // frames over 2.5 times as long as recent ones, and 10 ms longer
	Dropped time.Duration // real time that was cut off, as by the cap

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

	// Of the current frame, and 0 until [Loop.SyncTo] is called.
	SyncOffset time.Duration // how far game time is ahead of the other clock; negative if behind
	SyncSpeed  float64       // what the scale is multiplied by to close that gap

	// Overloaded is set while the game cannot keep up: each of the last three
	// frames dropped time.
	Overloaded bool
}

// Stats returns the loop's statistics. It allocates nothing and is safe from
// any goroutine.
func (l *Loop) Stats() Stats {
	var history [meter.HistoryFrames]time.Duration
	l.mu.Lock()
	m := &l.meter
	s := Stats{
		Frames: m.Frames, Ticks: m.Ticks, Stalls: m.Stalls, Dropped: m.Dropped,
		Budget: m.Budget, Overloaded: m.Overloaded(),
		SyncOffset: time.Duration(min(max(-m.SyncBehind*1e9, -9e18), 9e18)), SyncSpeed: m.SyncSpeed,
	}
	w := m.Recent()
	recent := history[:copy(history[:], m.History)]
	l.mu.Unlock()

	if w.Real > 0 {
		if s.Frames > 0 {
			s.FPS = framestat.Rate(w.Frames, w.Real)
		}
		s.TPS = framestat.Rate(s.Ticks-w.TicksBefore, w.Real)
		s.Speed = float64(w.Real-w.Dropped) / float64(w.Real)
		s.Work, s.MaxWork = w.Work/time.Duration(w.Frames), w.MaxWork
		s.Late, s.MaxLate = w.Late/time.Duration(w.Frames), w.MaxLate
		s.Load = float64(s.Work) / float64(s.Budget)
	}
	slices.Sort(recent)
	s.P50, s.P95 = framestat.Percentile(recent, 500), framestat.Percentile(recent, 950)
	s.P99, s.Max = framestat.Percentile(recent, 990), framestat.Percentile(recent, 1000)
	s.Low1 = framestat.Low(recent, 10)
	return s
}

// LogValue returns the statistics as a group, for [log/slog]. The figures about frames
// are left out for a server.
func (s Stats) LogValue() slog.Value {
	attrs := []slog.Attr{
		slog.Int64("ticks", s.Ticks), slog.Float64("tps", s.TPS), slog.Float64("load", s.Load),
		slog.Duration("work", s.Work), slog.Duration("max_work", s.MaxWork),
		slog.Duration("late", s.Late), slog.Duration("max_late", s.MaxLate),
		slog.Duration("dropped", s.Dropped), slog.Bool("overloaded", s.Overloaded),
	}
	if s.Frames > 0 {
		attrs = append(attrs,
			slog.Int64("frames", s.Frames), slog.Float64("fps", s.FPS), slog.Int64("stalls", s.Stalls),
			slog.Duration("p50", s.P50), slog.Duration("p99", s.P99), slog.Duration("max", s.Max),
		)
	}
	if s.SyncOffset != 0 || s.SyncSpeed != 0 {
		attrs = append(attrs, slog.Duration("sync_offset", s.SyncOffset), slog.Float64("sync_speed", s.SyncSpeed))
	}
	return slog.GroupValue(attrs...)
}
