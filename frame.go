package steady

import (
	"iter"
	"runtime/trace"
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
	Dropped time.Duration // real time of this frame that the game was not told about
	Waited  time.Duration // real time of this frame that the frame limit spent waiting

	loop  *Loop
	ended int64
}

// A Tick is one fixed step of the game.
type Tick struct {
	Index int64         // from 0
	Dt    float64       // 1/rate, the same bits on every tick
	Delta time.Duration // Time minus the previous tick's Time
	Time  time.Duration // game time at the end of this tick
	Real  time.Duration // the real time to which Time corresponds
}

// Ticks yields the main ticks that end in this frame, which may be none, and
// runs the lanes between them. Each tick is yielded once: a second call goes
// on from where the first stopped. Ticks that are not taken by the end of the
// frame are skipped, not saved up.
func (f *Frame) Ticks() iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		if f.loop != nil {
			f.loop.runTicks(yield)
		}
	}
}

// TickCount returns how many main ticks have ended from the start of the game
// to the end of this frame, whether or not they were taken.
func (f *Frame) TickCount() int64 { return f.ended }

// runTicks runs what is left of the frame's ticks, and reports whether yield
// took them all.
func (l *Loop) runTicks(yield func(Tick) bool) bool {
	for {
		lane := l.dueLane()
		switch {
		case lane != nil && lane.ticks.Next < l.main.Next:
			lane.run()
		case l.main.Next <= l.end:
			if !l.runTick(&l.main, tickRegion, yield) {
				return false
			}
		default:
			return true
		}
	}
}

// runTick gives the coming tick of s to fn, and returns what fn does.
func (l *Loop) runTick(s *series, region string, fn func(Tick) bool) (more bool) {
	index, delta, end, at := s.index, s.Next-s.Last, s.Next, l.real
	s.step()
	if !l.stepping {
		ago := l.flow.length - max(end-l.flow.game, 0)
		if !l.flow.plain() {
			ago = l.flow.length - l.flow.until(end)
		}
		if l.smoother != nil {
			ago = max(ago+l.smoother.Owed(), 0)
		}
		at = max(at-ago, l.tickReal)
	}
	l.inTick, l.tickTime, l.tickReal = true, end, at
	// Made in place, a Tick goes in registers. Copying one costs a third of a frame.
	if trace.IsEnabled() {
		more = traced(region, fn, Tick{index, s.dt, delta, end, at})
	} else {
		more = fn(Tick{index, s.dt, delta, end, at})
	}
	l.inTick = false
	return more
}
