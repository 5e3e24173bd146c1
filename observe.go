package steady

import (
	"context"
	"log/slog"
	"runtime/trace"
)

// LogValue returns the statistics as a group, for [log/slog]. Those of frames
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
	return slog.GroupValue(attrs...)
}

// LogValue returns the tick's index and game time, for [log/slog].
func (t Tick) LogValue() slog.Value {
	return slog.GroupValue(slog.Int64("index", t.Index), slog.Duration("time", t.Time))
}

// The names of regions in a runtime/trace. A frame of Next or Advance has none,
// because it does not nest within the game's own regions, and a trace whose
// regions overlap cannot be read.
const (
	frameRegion = "steady.frame"
	tickRegion  = "steady.tick"
	laneRegion  = "steady.lane"
)

// traced calls fn, inside a region if a trace is being taken.
func traced[T any](region string, fn func(T) bool, value T) bool {
	if trace.IsEnabled() {
		defer trace.StartRegion(context.Background(), region).End()
	}
	return fn(value)
}
