package steady_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/steer"
	"github.com/steady-go/steady/internal/timeline"
	"github.com/steady-go/steady/tool/check"
)

// A tickLog holds main ticks and those of a 7 Hz lane, without their real time.
type tickLog []steady.Tick

func (l *tickLog) add(tick steady.Tick) {
	tick.Real = 0
	*l = append(*l, tick)
}

func (l *tickLog) run(loop *steady.Loop, d time.Duration) {
	for tick := range loop.Advance(d).Ticks() {
		l.add(tick)
	}
}

func TestAfterSetTickALoopIsAsIfItHadRunThere(t *testing.T) {
	config := steady.Config{TickRate: 59.94, MaxDelta: steady.NoCap}
	for _, index := range []int64{0, 1, 216000} {
		var want tickLog
		straight := check.Loop(t, config)
		every(t, straight, 7, want.add)
		want.run(straight, time.Duration(index*50e9/2997))
		want = nil
		want.run(straight, time.Second)

		for _, menu := range []time.Duration{0, 17 * ms, 35 * ms, 2 * time.Hour} {
			var got tickLog
			loop := check.Loop(t, config)
			got.run(loop, menu/2)
			every(t, loop, 7, got.add)
			frame := loop.Advance(menu / 2)
			ticks := loop.Stats().Ticks
			check.NoError(t, loop.SetTick(index))
			check.Equal(t, "the frame", [...]any{frame.TickCount(), frame.Alpha, len(ticksOf(frame)), frame.Real}, [...]any{index, 0.0, 0, menu})
			got = nil
			got.run(loop, time.Second)
			check.Equal(t, fmt.Sprint("the same ticks, at ", index, " after ", menu), slices.Equal(got, want), true)
			check.Equal(t, "ticks in the statistics", loop.Stats().Ticks-ticks, 59)
		}
	}
}

func TestAlignResumesAGameWhoseRateHasChanged(t *testing.T) {
	saved, loaded := check.Loop(t, steady.Config{}), check.Loop(t, steady.Config{})
	ticksOf(saved.Advance(110 * ms))
	check.NoError(t, saved.SetTickRate(25))
	ticksOf(saved.Advance(80 * ms))
	check.Equal(t, "aligned", steer.Of(loaded).Align(timeline.Recorded(saved.NextTick())), true)
	var got tickLog
	got.run(loaded, 80*ms)
	check.Equal(t, "ticks", [2]steady.Tick(got), [2]steady.Tick{{Index: 8, Dt: 0.04, Delta: 40 * ms, Time: 220 * ms}, {Index: 9, Dt: 0.04, Delta: 40 * ms, Time: 260 * ms}})
	check.Equal(t, "TickRate", loaded.TickRate(), 25)
}

func TestAPositionResumesLanesAndChangedRatesExactly(t *testing.T) {
	config := steady.Config{MaxDelta: steady.NoCap}
	for at := 100 * ms; at < 1200*ms; at += 7 * ms {
		for _, inTick := range []bool{false, true} {
			var want, got tickLog
			saved, loaded := check.Loop(t, config), check.Loop(t, config)
			for _, rate := range []float64{100, 60} {
				every(t, saved, rate, want.add)
				every(t, loaded, rate, got.add)
			}
			var place steady.Position
			for tick := range saved.Advance(at).Ticks() {
				if tick.Index == 20 {
					check.NoError(t, saved.SetTickRate(144))
				}
				place, want = saved.Position(), nil
			}
			if !inTick {
				place, want = saved.Position(), nil
			}
			want.run(saved, time.Second)
			check.NoError(t, loaded.SetPosition(place))
			got.run(loaded, at+time.Second-place.Time)
			check.Equal(t, fmt.Sprint("the same ticks after ", at, inTick), slices.Equal(got, want), true)
		}
	}
}

func TestRunNextGivesTheTicksThatFramesWould(t *testing.T) {
	var want, got tickLog
	framed, paused := check.Loop(t, steady.Config{MaxDelta: steady.NoCap}), check.Loop(t, steady.Config{MaxTicks: 1})
	every(t, framed, 7, want.add)
	every(t, paused, 7, got.add)
	want.run(framed, time.Second)
	paused.Pause()
	for range 67 {
		next := paused.NextTick()
		_, err := steer.Of(paused).RunNext(func() { got.add(next) })
		check.NoError(t, err)
	}
	check.Equal(t, "the same ticks", slices.Equal(got, want), true)
	check.Equal(t, "real time", paused.Now(), 0)
}

func TestAJumpThatCannotBeMadeIsRefused(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	for _, err := range []error{loop.SetTick(-1), loop.SetTick(math.MaxInt64), loop.SetPosition(steady.Position{})} {
		check.Equal(t, "ErrOutOfRange", errors.Is(err, steady.ErrOutOfRange), true)
	}
	check.Equal(t, "aligned with no tick", steer.Of(loop).Align(timeline.Recorded{}), false)
	for tick := range loop.Advance(20 * ms).Ticks() {
		check.Equal(t, "aligned inside a tick", steer.Of(loop).Align(timeline.Recorded(tick)), false)
		_, err := steer.Of(loop).RunNext(nil)
		for _, err := range []error{err, loop.SetTick(5)} {
			check.Says(t, fmt.Sprint(err), "inside a tick")
		}
	}
	check.Equal(t, "the next tick", loop.NextTick().Index, 1)
}
