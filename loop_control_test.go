package steady_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

func TestPausedGameTimeStandsStillWhileRealTimeGoesOn(t *testing.T) {
	for name, stop := range map[string]func(*steady.Loop){
		"pause":   (*steady.Loop).Pause,
		"scale 0": func(l *steady.Loop) { _ = l.SetScale(0) },
	} {
		loop := check.Loop(t, steady.Config{TickRate: 50})
		loop.Advance(30 * ms)
		stop(loop)
		frame := loop.Advance(100 * ms)
		if frame.Dt != 0 || frame.Alpha != 0.5 || frame.RealDt != 0.1 || len(ticksOf(frame)) != 0 {
			t.Errorf("%s: %+v", name, frame)
		}
		loop.Resume()
		check.NoError(t, loop.SetScale(1))
		check.Equal(t, "Real of the first tick after "+name, ticksOf(loop.Advance(15 * ms))[0].Real, 140*ms)
	}
}

func TestADecisionInATickStartsAtThatTick(t *testing.T) {
	// One 105 ms frame of 100 Hz ticks, deciding in the tick that ends at 20 ms.
	for _, c := range []struct {
		name   string
		decide func(*steady.Loop)
		ticks  int
		time   time.Duration
		alpha  float64
		real   time.Duration // of the last tick
	}{
		{"pause", (*steady.Loop).Pause, 2, 20 * ms, 0, 20 * ms},
		{"half speed", func(l *steady.Loop) { _ = l.SetScale(0.5) }, 6, 62500 * time.Microsecond, 0.25, 100 * ms},
		{"hit-stop", func(l *steady.Loop) { l.PauseFor(50 * ms) }, 5, 55 * ms, 0.5, 100 * ms},
		{"25 Hz", func(l *steady.Loop) { _ = l.SetTickRate(25) }, 4, 105 * ms, 0.125, 100 * ms},
	} {
		t.Run(c.name, func(t *testing.T) {
			loop := check.Loop(t, steady.Config{TickRate: 100})
			frame := loop.Advance(105 * ms)
			var last steady.Tick
			for last = range frame.Ticks() {
				if last.Index == 1 {
					c.decide(loop)
				}
			}
			check.Equal(t, "ticks", int(last.Index)+1, c.ticks)
			check.Equal(t, "Time", frame.Time, c.time)
			check.Equal(t, "Delta", frame.Delta, c.time)
			check.Equal(t, "Dt", frame.Dt, c.time.Seconds())
			check.Equal(t, "Alpha", frame.Alpha, c.alpha)
			check.Equal(t, "Real of the last tick", last.Real, c.real)
		})
	}
}

func TestADecisionOutsideATickLeavesTheFrameAlone(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 100})
	frame := loop.Advance(50 * ms)
	check.NoError(t, loop.SetScale(2))
	check.NoError(t, loop.SetTickRate(50))
	loop.PauseFor(10 * ms)
	ticks := ticksOf(frame)
	check.Equal(t, "last tick", ticks[len(ticks)-1], steady.Tick{Index: 4, Dt: 0.01, Delta: 10 * ms, Time: 50 * ms, Real: 50 * ms})
	check.Equal(t, "next tick", ticksOf(loop.Advance(20 * ms))[0], steady.Tick{Index: 5, Dt: 0.02, Delta: 20 * ms, Time: 70 * ms, Real: 70 * ms})
}

func TestHitStopSpansFramesAndCountsDroppedTime(t *testing.T) {
	loop := check.Loop(t, steady.Config{MaxDelta: 50 * ms})
	loop.PauseFor(200 * ms)
	loop.PauseFor(30 * ms)
	check.Equal(t, "first Delta", loop.Advance(40*ms).Delta, 0)
	check.Equal(t, "Delta of a stall that ends 20 ms after it", loop.Advance(180*ms).Delta, 20*ms)
}

func TestStepRunsExactlyOneTick(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50})
	loop.Step()
	check.Equal(t, "ticks after a Step while running", len(ticksOf(loop.Advance(5*ms))), 0)
	loop.Pause()
	for i, elapsed := range []time.Duration{0, time.Second, ms} {
		loop.Step()
		loop.Step()
		frame := loop.Advance(elapsed)
		want := steady.Tick{Index: int64(i), Dt: 0.02, Delta: 20 * ms, Time: time.Duration(i+1) * 20 * ms, Real: frame.Real}
		if got := ticksOf(frame); !slices.Equal(got, []steady.Tick{want}) || frame.Time != want.Time {
			t.Errorf("step %d ran %v and ended at %v", i, got, frame.Time)
		}
		check.Equal(t, "ticks of the frame after", len(ticksOf(loop.Advance(100*ms))), 0)
	}
	check.Equal(t, "Paused", loop.Paused(), true)
}

func TestResetDeltaHidesLoading(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	loop.Advance(10 * ms)
	loop.ResetDelta()
	frame := loop.Advance(3 * time.Second)
	check.Equal(t, "times", [3]time.Duration{frame.Delta, frame.Time, frame.Real}, [3]time.Duration{0, 10 * ms, 3010 * ms})
	check.Equal(t, "Stalls", loop.Stats().Stalls, 0)
	check.Equal(t, "the next Delta", loop.Advance(10*ms).Delta, 10*ms)
}

func TestAFasterTickRateCausesNoBurst(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 1})
	loop.Advance(205 * ms)
	check.NoError(t, loop.SetTickRate(100))
	ticks := ticksOf(loop.Advance(15 * ms))
	check.Equal(t, "ticks", len(ticks), 2)
	check.Equal(t, "first tick", ticks[0], steady.Tick{Dt: 0.01, Delta: 210 * ms, Time: 210 * ms, Real: 210 * ms})
}

func TestSettingTheSameValuesEveryFrameKeepsTheRemainder(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	var frame *steady.Frame
	n := 0
	for range 3000 {
		check.NoError(t, loop.SetScale(1.0/3))
		check.NoError(t, loop.SetTickRate(60))
		loop.Pause()
		loop.Advance(ms)
		loop.Resume()
		frame = loop.Advance(ms)
		n += len(ticksOf(frame))
	}
	check.Equal(t, "Time", frame.Time, time.Second)
	check.Equal(t, "ticks", n, 60)
}

func TestLanesRunInTimeOrderWithTheMainTickFirst(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50})
	var order []string
	note := func(name string) func(steady.Tick) {
		return func(tick steady.Tick) { order = append(order, fmt.Sprint(name, tick.Time.Milliseconds())) }
	}
	every(t, loop, 25, note("a"))
	every(t, loop, 100, note("b"))
	for tick := range loop.Advance(45 * ms).Ticks() {
		note("main")(tick)
		if tick.Index == 0 {
			every(t, loop, 62.5, note("late"))
		}
	}
	check.Equal(t, "order", fmt.Sprint(order), "[b10 main20 b20 b30 late36 main40 a40 b40]")
}

func TestLanesRunEvenIfTicksAreNeverAskedFor(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	var n, untilStopped int
	var lane *steady.Lane
	every(t, loop, 100, func(steady.Tick) { n++ })
	lane = every(t, loop, 100, func(steady.Tick) {
		if untilStopped++; untilStopped == 3 {
			lane.Stop()
			lane.Stop()
		}
	})
	loop.Advance(100 * ms)
	loop.Advance(0)
	check.Equal(t, "lane ticks", n, 10)
	check.Equal(t, "ticks of the stopped lane", untilStopped, 3)
}

func TestALaneChangesItsRate(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	var times []int64
	var lane *steady.Lane
	lane = every(t, loop, 100, func(tick steady.Tick) {
		if times = append(times, tick.Time.Milliseconds()); tick.Index == 2 {
			check.NoError(t, lane.SetRate(200))
		}
	})
	frame := loop.Advance(25 * ms)
	check.NoError(t, lane.SetRate(50))
	ticksOf(frame)
	ticksOf(loop.Advance(25 * ms))
	check.Equal(t, "times", fmt.Sprint(times), "[10 20 40 45 50]")
}
