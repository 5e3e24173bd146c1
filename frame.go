package steady

import (
	"iter"
	"log/slog"
	"time"
)

// A Frame is one drawn picture. It is owned by its loop and valid until the
// next frame begins.
type Frame struct {
	Index   int64         // from 0
	Dt      float64       // game seconds in this frame: capped, then scaled
	RealDt  float64       // measured seconds: not capped, scaled or paused; for menus
	Alpha   float64       // how far Time is past the last tick, in [0, 1)
	Delta   time.Duration // Dt, exactly
	Time    time.Duration // game time at the end of this frame
	Real    time.Duration // real time at the end of this frame
	Dropped time.Duration // real time of this frame that was cut off, as by the cap
	Waited  time.Duration // real time of this frame that the frame limit spent waiting

	loop  *Loop
	ticks int64
}

// Ticks yields the main ticks that end in this frame, which may be none, and runs the
// lanes between them. Each tick is yielded once: a second call resumes where the first
// stopped. Ticks that are not taken by the end of the frame are skipped, not saved up.
func (f *Frame) Ticks() iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		for f.loop != nil && f.loop.tickDue() {
			if !f.loop.runNext(yield) {
				return
			}
		}
	}
}

// TickCount returns how many main ticks have ended from the start of the game
// to the end of this frame, whether or not they were taken. It follows
// [Loop.SetTick].
func (f *Frame) TickCount() int64 { return f.ticks }

// A Tick is one fixed step of the game.
type Tick struct {
	Index int64         // from 0
	Dt    float64       // 1/rate, the same bits on every tick
	Delta time.Duration // Time minus the previous tick's Time
	Time  time.Duration // game time at the end of this tick
	Real  time.Duration // the real time to which Time corresponds
}

// LogValue returns the tick's index and game time, for [log/slog].
func (t Tick) LogValue() slog.Value {
	return slog.GroupValue(slog.Int64("index", t.Index), slog.Duration("time", t.Time))
}
