package steady_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

func TestRealTimeStartsAtTheFirstFrame(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{Clock: clock})
	clock.Advance(time.Minute)
	check.Equal(t, "Now while loading", loop.Now(), 0)
	frame := loop.Next()
	check.Equal(t, "first frame", [3]time.Duration{frame.Delta, frame.Real, frame.Dropped}, [3]time.Duration{})
	clock.Advance(7 * ms)
	check.Equal(t, "Now", loop.Now(), 7*ms)
	check.Equal(t, "Delta, which is the previous frame's length", loop.Next().Delta, 7*ms)
	loop.Advance(3 * ms)
	clock.Advance(time.Second)
	check.Equal(t, "Now under Advance", loop.Now(), 10*ms)
}

func TestTheLimitHoldsItsRateExactly(t *testing.T) {
	for _, c := range []struct {
		fps    float64
		frames int
		want   time.Duration
	}{{1000, 1000, time.Second}, {60, 60, time.Second}, {59.94, 2997, 50 * time.Second}} {
		clock := new(steady.ManualClock)
		loop := check.Loop(t, steady.Config{FrameRate: c.fps, Clock: clock})
		for range c.frames {
			loop.Next()
			clock.Advance(300 * time.Microsecond)
		}
		check.Equal(t, "Real", loop.Next().Real, c.want)
	}
}

func TestALateFrameCausesNoWaitAndNoRush(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{FrameRate: 50, Clock: clock})
	loop.Next()
	clock.Advance(25 * ms)
	check.Equal(t, "late frame", loop.Next().Delta, 25*ms)
	check.Equal(t, "the frame after", loop.Next().Delta, 20*ms)
	check.NoError(t, loop.SetFrameRate(100))
	check.Equal(t, "under a new limit", loop.Next().Delta, 10*ms)
	check.NoError(t, loop.SetFrameRate(0))
	check.Equal(t, "under no limit", loop.Next().Delta, 0)
}

// drowsyClock wakes late.
type drowsyClock struct {
	steady.ManualClock
	late time.Duration
}

func (c *drowsyClock) SleepUntil(ctx context.Context, t time.Duration) {
	c.ManualClock.SleepUntil(ctx, t+c.late)
}

func TestLateWakeUpsDoNotLowerTheRate(t *testing.T) {
	clock := &drowsyClock{late: ms}
	loop := check.Loop(t, steady.Config{FrameRate: 50, Clock: clock})
	for range 50 {
		loop.Next()
	}
	check.Equal(t, "Real after 50 frames", loop.Next().Real, time.Second+ms)
	check.Equal(t, "Late", loop.Stats().Late, ms)
	clock.late = 100 * ms
	loop.Next()
	clock.late = 0
	check.Equal(t, "the frame after a very late one", loop.Next().Delta, 20*ms)
}

func TestAClockThatStepsBackNeitherHangsNorRewinds(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{FrameRate: 50, Clock: clock})
	loop.Next()
	loop.Next()
	clock.Advance(-time.Hour)
	check.Equal(t, "Now", loop.Now(), 20*ms)
	check.Equal(t, "Real", loop.Next().Real, 40*ms)
	check.Equal(t, "the clock", clock.Now(), 40*ms-time.Hour)
}

func TestCancellingEndsAWaitAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2500*ms)
		defer cancel()
		start, n := time.Now(), 0
		for range check.Loop(t, steady.Config{FrameRate: 1}).Frames(ctx) {
			n++
		}
		check.Equal(t, "frames", n, 3)
		check.Equal(t, "time taken", time.Since(start), 2500*ms)
	})
}

func TestTheSystemClockIsNeverEarlyAndLeavesNothingRunning(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, noSpin := range []bool{false, true} {
		for _, fps := range []int64{40, 500} {
			loop := check.Loop(t, steady.Config{FrameRate: float64(fps), NoSpin: noSpin})
			for frame := range loop.Frames(t.Context()) {
				if earliest := time.Duration(frame.Index * 1e9 / fps); frame.Real < earliest {
					t.Errorf("frame %d at %d fps came at %v", frame.Index, fps, frame.Real)
				}
				if frame.Index == 3 {
					break
				}
			}
		}
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("%d goroutines were left", after-before)
	}
}

func TestOverloadSlowsTheGameAndFramesKeepComing(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{TickRate: 100, FrameRate: 60, Clock: clock})
	var frame *steady.Frame
	for range 40 {
		frame = loop.Next()
		for range frame.Ticks() {
			clock.Advance(20 * ms)
		}
	}
	check.Equal(t, "RealDt", frame.RealDt, 0.5)
	check.Equal(t, "Dt", frame.Dt, 0.25)
	stats := loop.Stats()
	check.Equal(t, "Overloaded", stats.Overloaded, true)
	check.Equal(t, "Speed", stats.Speed, 0.5)
	for range 3 {
		loop.Next()
	}
	check.Equal(t, "Overloaded after recovery", loop.Stats().Overloaded, false)
}

func TestStatsOfAnEvenGameWithOneStall(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{TickRate: 25, FrameRate: 50, Clock: clock})
	for i := range 201 {
		ticksOf(loop.Next())
		clock.Advance(5 * ms)
		if i == 10 {
			clock.Advance(295 * ms)
		}
	}
	s := loop.Stats()
	check.Equal(t, "counts", [3]int64{s.Frames, s.Ticks, s.Stalls}, [3]int64{201, 105, 1})
	check.Equal(t, "Dropped", s.Dropped, 50*ms)
	check.Equal(t, "FPS", s.FPS, 50)
	check.Equal(t, "times", [6]time.Duration{s.P50, s.P95, s.P99, s.Max, s.Work, s.Budget}, [6]time.Duration{20 * ms, 20 * ms, 20 * ms, 300 * ms, 5 * ms, 20 * ms})
	check.Equal(t, "Low1, of frames of 300 and 20 ms", s.Low1, 6.25)
	check.Equal(t, "Load", s.Load, 0.25)
	check.Equal(t, "Overloaded", s.Overloaded, false)
	if math.Abs(s.TPS-25) > 1 {
		t.Errorf("TPS is %v", s.TPS)
	}
	for range 512 {
		loop.Next()
	}
	check.Equal(t, "Max once the stall is 512 frames old", loop.Stats().Max, 20*ms)
}

func TestStatsAreFiniteOnACoarseClock(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	for _, d := range []time.Duration{0, 0, ms, 0, 0, ms} {
		loop.Advance(d)
		s := loop.Stats()
		if sum := s.FPS + s.TPS + s.Low1 + s.Load + s.Speed; math.IsNaN(sum) || math.IsInf(sum, 0) || s.Stalls != 0 {
			t.Fatalf("%+v", s)
		}
	}
	check.Equal(t, "FPS", loop.Stats().FPS, 3000)
}

func TestNowStatsAndPostAreSafeFromAnyGoroutine(t *testing.T) {
	loop := check.Loop(t, steady.Config{FrameRate: 100, Clock: new(steady.ManualClock)})
	delivered := 0
	var wg sync.WaitGroup
	wg.Go(func() {
		var last time.Duration
		for range 200 {
			now := loop.Now()
			if now < last {
				t.Errorf("Now went from %v back to %v", last, now)
			}
			last = now
			loop.Stats()
			loop.Post(func() { delivered++ })
		}
	})
	for range 200 {
		ticksOf(loop.Next())
	}
	wg.Wait()
	loop.Next()
	check.Equal(t, "posts delivered", delivered, 200)
}

// A coarseClock ends its sleeps on steps of 15.625 ms, as an old Windows timer does.
type coarseClock struct{ steady.ManualClock }

func (c *coarseClock) SleepUntil(ctx context.Context, t time.Duration) {
	const step = 15625 * time.Microsecond
	c.ManualClock.SleepUntil(ctx, (t+step-1)/step*step)
}

func TestTheAverageRateHoldsOnACoarseTimer(t *testing.T) {
	for _, rate := range []float64{24, 60, 63, 144, 240} {
		loop := check.Loop(t, steady.Config{FrameRate: rate, Clock: new(coarseClock)})
		frame := loop.Next()
		for frame.Real < time.Minute {
			frame = loop.Next()
		}
		check.Near(t, "fps", float64(frame.Index)/frame.Real.Seconds(), rate, rate*0.0005)
	}
}

func TestAWaitThatTheLoopChoseIsNeverDropped(t *testing.T) {
	loop := check.Loop(t, steady.Config{FrameRate: 60, Clock: new(coarseClock)})
	frame := loop.Next()
	check.NoError(t, loop.SetFrameRate(1))
	for range 10 {
		frame = loop.Next()
	}
	check.Equal(t, "game time", frame.Time, 10*time.Second)
	check.Equal(t, "Overloaded", loop.Stats().Overloaded, false)
}

func TestReadingsThatAreALittleEarlyAddNoTime(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{Clock: clock})
	frame := loop.Next()
	for i := range 5000 {
		var early time.Duration
		if i%10 == 5 {
			early = 500 * time.Microsecond
		}
		clock.Advance(200*time.Microsecond - early)
		frame = loop.Next()
		clock.Advance(early)
	}
	check.Equal(t, "game time", frame.Time, time.Second)

	clock.Advance(-time.Hour)
	loop.Next()
	clock.Advance(10 * ms)
	check.Equal(t, "Delta after the clock was set back", loop.Next().Delta, 10*ms)
}

func TestAFrameInFastForwardLastsAboutTheCapAtMost(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{FrameRate: 60, Clock: clock})
	check.NoError(t, loop.SetScale(100))
	var next int64
	for range 20 {
		frame := loop.Next()
		start := clock.Now()
		for tick := range frame.Ticks() {
			check.Equal(t, "Index", tick.Index, next)
			next++
			clock.Advance(ms)
		}
		if took := clock.Now() - start; took > 251*ms {
			t.Fatalf("frame %d took %v", frame.Index, took)
		}
	}
	check.Equal(t, "Overloaded", loop.Stats().Overloaded, true)
}

func TestTheCapCanBeChanged(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	for _, c := range [][2]time.Duration{{time.Second, time.Second}, {steady.NoCap, time.Hour}, {0, 250 * ms}} {
		check.NoError(t, loop.SetMaxDelta(c[0]))
		check.Equal(t, "Delta of an hour", loop.Advance(time.Hour).Delta, c[1])
	}
	check.Equal(t, "a cap of 100 ns is refused", errors.Is(loop.SetMaxDelta(100), steady.ErrOutOfRange), true)
	check.Equal(t, "MaxDelta", loop.MaxDelta(), 250*ms)
}

func TestPostsBehindOneThatPanicsStillRun(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	ran := ""
	loop.Post(func() { ran += "a" })
	loop.Post(func() { loop.Post(func() { ran += "c" }); panic("oops") })
	loop.Post(func() { ran += "b" })
	func() {
		defer func() { check.Equal(t, "the panic", recover(), any("oops")) }()
		loop.Advance(ms)
	}()
	loop.Advance(ms)
	check.Equal(t, "order", ran, "abc")
}
