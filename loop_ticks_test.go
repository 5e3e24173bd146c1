package steady_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

func TestAServerWakesAtEachTickAndLane(t *testing.T) {
	for _, rate := range []float64{0.2, 50, 59.94, 64} {
		synctest.Test(t, func(t *testing.T) {
			loop := check.Loop(t, steady.Config{TickRate: rate})
			check.NoError(t, loop.SetScale(0.5))
			start, laneTicks := time.Now(), 0
			onTime := func(tick steady.Tick) {
				if now := time.Since(start); now != tick.Real || tick.Real != 2*tick.Time {
					t.Fatalf("%v Hz: %+v ran at %v", rate, tick, now)
				}
			}
			every(t, loop, 3*rate, func(tick steady.Tick) { laneTicks++; onTime(tick) })
			for tick := range loop.Ticks(t.Context()) {
				if onTime(tick); tick.Index == 99 {
					break
				}
			}
			check.Equal(t, "lane ticks", laneTicks, 299)
			check.Equal(t, "Dropped", loop.Stats().Dropped, 0)
		})
	}
}

func TestAServerCatchesUpWithinTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loop := check.Loop(t, steady.Config{TickRate: 100})
		start, burst, next := time.Now(), 0, int64(0)
		for tick := range loop.Ticks(t.Context()) {
			check.Equal(t, "Index", tick.Index, next)
			if next++; next == 1 {
				time.Sleep(2 * time.Second)
			} else if time.Since(start) == 2010*ms {
				burst++
			} else {
				break
			}
		}
		check.Equal(t, "ticks caught up", burst, 25)
		s := loop.Stats()
		check.Equal(t, "Dropped", s.Dropped, 1750*ms)
		check.Equal(t, "MaxWork", s.MaxWork, 2*time.Second)
		check.Equal(t, "MaxLate", s.MaxLate, 1990*ms)
	})
}

func TestAPausedServerIdlesUntilAPostWakesIt(t *testing.T) {
	for _, clock := range []steady.Clock{nil, new(steady.ManualClock)} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			loop := check.Loop(t, steady.Config{TickRate: 100, Clock: clock})
			ticks := make(chan steady.Tick, 10)
			go func() {
				defer close(ticks)
				for tick := range loop.Ticks(ctx) {
					loop.Pause()
					ticks <- tick
				}
			}()
			// The bubble's time passes only if the loop is blocked.
			time.Sleep(time.Hour)
			check.Equal(t, "ticks before the pause", len(ticks), 1)
			loop.Post(loop.Step)
			time.Sleep(time.Hour)
			check.Equal(t, "ticks after a step", len(ticks), 2)
			loop.Post(loop.Resume)
			time.Sleep(time.Hour)
			check.Equal(t, "ticks after resuming", len(ticks), 3)
			cancel()
			var last steady.Tick
			for last = range ticks {
				continue
			}
			check.Equal(t, "Time", last.Time, 30*ms)
			check.Equal(t, "Dropped", loop.Stats().Dropped, 0)
			if clock == nil {
				check.Equal(t, "Real", last.Real, 2*time.Hour+10*ms)
			}
		})
	}
}

func TestAServerLosesNoTickWhenLeftAndEnteredAgain(t *testing.T) {
	clock := new(steady.ManualClock)
	loop := check.Loop(t, steady.Config{TickRate: 100, Clock: clock})
	for i := range int64(20) {
		for tick := range loop.Ticks(t.Context()) {
			check.Equal(t, "Index", tick.Index, i)
			clock.Advance(15 * ms)
			break
		}
	}
}

func TestAServerRunsOnTheRealClock(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	loop := check.Loop(t, steady.Config{TickRate: 200})
	n := 0
	for tick := range loop.Ticks(ctx) {
		if now := loop.Now(); now < tick.Real {
			t.Errorf("%+v ran early, at %v", tick, now)
		}
		if n++; n == 10 {
			cancel()
		}
	}
	check.Equal(t, "ticks", n, 10)
}
