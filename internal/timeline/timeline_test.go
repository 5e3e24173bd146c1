package timeline

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

const ms = time.Millisecond

// frame runs one frame, calling decide in each tick, and returns the ticks' times.
func frame(t *Timeline, elapsed time.Duration, decide func(Tick)) (times []time.Duration) {
	t.Finish()
	t.Begin(elapsed, t.Cap)
	for t.Due(&t.Main) {
		tick := t.StartTick(&t.Main)
		times = append(times, tick.Time)
		if decide != nil {
			decide(tick)
		}
		t.EndTick()
	}
	return times
}

func TestOneFrameAt100Hz(t *testing.T) {
	inSecondTick := func(change func(*Timeline)) func(*Timeline, Tick) {
		return func(line *Timeline, tick Tick) {
			if tick.Index == 1 {
				change(line)
			}
		}
	}
	half, triple := exact.Ratio{Num: 1, Den: 2}, exact.Ratio{Num: 3, Den: 1}
	for _, c := range []struct {
		name         string
		before       func(*Timeline)
		during       func(*Timeline, Tick)
		elapsed      time.Duration
		ticks        int64
		end, dropped time.Duration
	}{
		{name: "plain", elapsed: 45 * ms, ticks: 4, end: 45 * ms},
		{name: "capped", elapsed: 300 * ms, ticks: 10, end: 100 * ms, dropped: 200 * ms},
		{name: "capped, then scaled", before: func(l *Timeline) { l.SetScale(triple) }, elapsed: 300 * ms, ticks: 30, end: 300 * ms, dropped: 200 * ms},
		{name: "paused", before: func(l *Timeline) { l.SetPaused(true) }, elapsed: 45 * ms},
		{name: "single step", before: func(l *Timeline) { l.SetPaused(true); l.Step() }, elapsed: 45 * ms, ticks: 1, end: 10 * ms},
		{name: "ignored", before: (*Timeline).IgnoreNext, elapsed: 45 * ms, dropped: 45 * ms},
		{name: "frozen into a stall", before: func(l *Timeline) { l.Freeze(270 * ms) }, elapsed: 300 * ms, ticks: 3, end: 30 * ms, dropped: 200 * ms},
		{name: "two ticks at most", before: func(l *Timeline) { l.MaxTicks = 2 }, elapsed: 45 * ms, ticks: 2, end: 20 * ms, dropped: 25 * ms},
		{name: "paused by a tick", during: inSecondTick(func(l *Timeline) { l.SetPaused(true) }), elapsed: 45 * ms, ticks: 2, end: 20 * ms},
		{name: "slowed by a tick", during: inSecondTick(func(l *Timeline) { l.SetScale(half) }), elapsed: 44 * ms, ticks: 3, end: 32 * ms},
		{name: "frozen by a tick", during: inSecondTick(func(l *Timeline) { l.Freeze(12 * ms) }), elapsed: 45 * ms, ticks: 3, end: 33 * ms},
		{name: "200 Hz from a tick", during: inSecondTick(func(l *Timeline) { l.SetTickRate(200) }), elapsed: 45 * ms, ticks: 7, end: 45 * ms},
	} {
		line := New(100, 100*ms, 0)
		if c.before != nil {
			c.before(&line)
		}
		ran := frame(&line, c.elapsed, func(tick Tick) {
			if c.during != nil {
				c.during(&line, tick)
			}
		})
		ticks, _ := line.Position()
		if ticks != c.ticks || int64(len(ran)) != c.ticks || line.End() != c.end || line.Dropped() != c.dropped {
			t.Errorf("%s: ran %v, counted %d, ended at %v and dropped %v", c.name, ran, ticks, line.End(), line.Dropped())
		}
	}
}

func TestAScaleLosesNoFractionOfANanosecond(t *testing.T) {
	line := New(60, time.Second, 0)
	line.SetScale(exact.Ratio{Num: 1, Den: 3})
	for range 3000 {
		frame(&line, 1, nil)
	}
	if line.End() != 1000 {
		t.Errorf("a third of 3000 ns is %v", line.End())
	}
}

func TestACopyGoesOnIndependently(t *testing.T) {
	line := New(50, time.Second, 0)
	frame(&line, 30*ms, nil)
	saved := line
	line.SetTickRate(7)
	frame(&line, 500*ms, nil)
	if got := frame(&saved, 35*ms, nil); !slices.Equal(got, []time.Duration{40 * ms, 60 * ms}) {
		t.Errorf("the copy ran %v", got)
	}
}

func TestUntilIsTheLeastRealTimeThatReachesATick(t *testing.T) {
	line := New(59.94, time.Second, 0)
	line.SetScale(exact.Ratio{Num: 7, Den: 9})
	for i := range time.Duration(100) {
		line.Freeze(i % 3 * ms)
		wait := line.Until(line.Main.Next())
		if early, onTime := frame(&line, wait-1, nil), frame(&line, 1, nil); len(early) != 0 || len(onTime) != 1 {
			t.Fatalf("tick %d: %v ran early and %v on time", i, early, onTime)
		}
	}
	line.SetPaused(true)
	if wait := line.Until(line.Main.Next()); wait != math.MaxInt64 {
		t.Errorf("a paused timeline reaches its tick in %v", wait)
	}
}
