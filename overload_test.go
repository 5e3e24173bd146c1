package steady_test

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

// A sharedClock is the time of one processor: it moves as the rooms work.
type sharedClock struct{ steady.ManualClock }

func (c *sharedClock) SleepUntil(ctx context.Context, t time.Duration) {
	for c.Now() < t && ctx.Err() == nil {
		c.Advance(time.Microsecond)
		runtime.Gosched()
	}
}

func checkEven(t *testing.T, ticks []int) {
	t.Helper()
	slices.Sort(ticks)
	if median := ticks[len(ticks)/2]; ticks[0] < median/2 || median == 0 {
		t.Errorf("the rooms got from %d to %d ticks, with a median of %d", ticks[0], slices.Max(ticks), median)
	}
}

func TestOverloadedRoomsShareTheProcessorAndObeyTheirContext(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const rooms, cost, end = 100, 320 * time.Microsecond, 4 * time.Second // twice what one processor can carry
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	clock, ticks := new(sharedClock), make([]int, rooms)
	var all sync.WaitGroup
	for i := range rooms {
		loop := check.Loop(t, steady.Config{TickRate: 64, Clock: clock})
		all.Go(func() {
			for range loop.Ticks(ctx) {
				ticks[i]++
				clock.Advance(cost)
				if clock.Now() >= end {
					cancel()
				}
			}
			// The frame that was cut short holds up to two caps more.
			accounted := time.Duration(ticks[i])*time.Second/64 + loop.Stats().Dropped
			check.Near(t, "seconds run or counted as lost", accounted.Seconds(), end.Seconds(), 0.75)
		})
	}
	all.Wait()
	checkEven(t, ticks)
	check.Near(t, "seconds until all had ended", clock.Now().Seconds(), end.Seconds(), 0.01)
}

func TestAnOverloadedPoolServesItsRoomsInTurn(t *testing.T) {
	const rooms, each = 50, 30
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var pool steady.Pool
	var total atomic.Int64
	ticks := make([]int, rooms)
	for i := range rooms {
		addRoom(t, &pool, 1000, func(steady.Tick) {
			ticks[i]++
			for clock := steady.SystemClock(); clock.Now() < 120*time.Microsecond; {
				continue
			}
			if total.Add(1) == rooms*each {
				cancel()
			}
		})
	}
	check.NoError(t, pool.Run(ctx))
	checkEven(t, ticks)
}

func TestRoomsThatBlockDoNotDelayAHealthyOne(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		for range 500 {
			addRoom(t, pool, 64, func(steady.Tick) { time.Sleep(ms) })
		}
		healthy, _ := addRoom(t, pool, 64, func(steady.Tick) {})
		time.Sleep(time.Second)
		if s := healthy.Stats(); s.MaxLate >= time.Second/64 || s.Ticks < 62 {
			t.Errorf("%d ticks, up to %v late", s.Ticks, s.MaxLate)
		}
	})
}

func TestNothingRunsAfterALaneStopsARoomThatIsCatchingUp(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		stalled, stopped, after := false, false, 0
		count := func(steady.Tick) {
			if stopped {
				after++
			}
		}
		loop, room := addRoom(t, pool, 100, count)
		loop.Post(func() {
			every(t, loop, 70, func(tick steady.Tick) {
				count(tick)
				if stalled {
					room.Stop()
					stopped = true
				}
			})
			every(t, loop, 90, count)
			time.Sleep(200 * ms)
			stalled = true
		})
		<-room.Done()
		check.Equal(t, "ticks after Stop", after, 0)
	})
}
