package steady_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime"
	"runtime/trace"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

// inPool runs a pool in a bubble for as long as test takes.
func inPool(t *testing.T, onPanic func(*steady.Room, *steady.PanicError), test func(*testing.T, *steady.Pool)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		pool := &steady.Pool{OnPanic: onPanic}
		var running sync.WaitGroup
		running.Go(func() { _ = pool.Run(t.Context()) })
		t.Cleanup(running.Wait)
		synctest.Wait()
		test(t, pool)
	})
}

func addRoom(t *testing.T, pool *steady.Pool, rate float64, tick func(steady.Tick)) (*steady.Loop, *steady.Room) {
	t.Helper()
	loop := check.Loop(t, steady.Config{TickRate: rate})
	room, err := pool.Add(loop, tick)
	check.NoError(t, err)
	return loop, room
}

func TestRoomsTickInOrderOnTimeAndWithTheirPhasesSpread(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		var mu sync.Mutex
		start, woken := time.Now(), map[time.Duration]int{}
		var loops []*steady.Loop
		for range 400 {
			next := int64(0)
			loop, _ := addRoom(t, pool, 50, func(tick steady.Tick) {
				check.Equal(t, "Index", tick.Index, next)
				next++
				mu.Lock()
				defer mu.Unlock()
				woken[time.Since(start)]++
			})
			loops = append(loops, loop)
		}
		time.Sleep(1020 * ms)
		synctest.Wait()
		for _, loop := range loops {
			s := loop.Stats()
			check.Equal(t, "Ticks", s.Ticks, 50)
			check.Equal(t, "MaxLate", s.MaxLate, 0)
		}
		mu.Lock()
		defer mu.Unlock()
		for at, n := range woken {
			check.Near(t, "rooms woken at "+at.String(), float64(n), 20, 5)
		}
	})
}

func TestARoomIsNeverEarlyAtAnyRate(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		for _, rate := range []float64{0.1, 59.94, 3000} {
			loop := check.Loop(t, steady.Config{TickRate: rate})
			time.Sleep(3500 * time.Microsecond)
			last := make(chan struct{})
			room, err := pool.Add(loop, func(tick steady.Tick) {
				if late := loop.Now() - tick.Real; late < 0 || late >= ms {
					t.Errorf("at %v Hz, tick %d is late by %v", rate, tick.Index, late)
				}
				if tick.Index == 20 {
					close(last)
				}
			})
			check.NoError(t, err)
			<-last
			room.Stop()
			check.Equal(t, "Dropped", loop.Stats().Dropped, 0)
		}
	})
}

func TestSlowRoomsDoNotStarveTheRest(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		for range runtime.GOMAXPROCS(0) + 5 {
			addRoom(t, pool, 50, func(steady.Tick) { <-t.Context().Done() })
		}
		loop, _ := addRoom(t, pool, 50, func(steady.Tick) {})
		time.Sleep(5 * time.Second)
		s := loop.Stats()
		check.Near(t, "Ticks", float64(s.Ticks), 249, 1)
		check.Near(t, "MaxLate in ms", s.MaxLate.Seconds()*1000, 0, 2)
	})
}

func TestARoomsPanicIsReportedAndEndsNoOther(t *testing.T) {
	reports := make(chan *steady.PanicError, 2)
	inPool(t, func(_ *steady.Room, err *steady.PanicError) { reports <- err }, func(t *testing.T, pool *steady.Pool) {
		_, broken := addRoom(t, pool, 50, func(steady.Tick) { panic(io.ErrNoProgress) })
		_, exited := addRoom(t, pool, 50, func(steady.Tick) { runtime.Goexit() })
		loop, sound := addRoom(t, pool, 50, func(steady.Tick) {})
		<-broken.Done()
		<-exited.Done()
		time.Sleep(time.Second)
		check.Equal(t, "the cause is kept", errors.Is(broken.Err(), io.ErrNoProgress), true)
		check.Says(t, broken.Err().Error(), "pool_test.go")
		check.Equal(t, "reports", len(reports), 2)
		check.NoError(t, sound.Err())
		check.Near(t, "Ticks", float64(loop.Stats().Ticks), 51, 1)
	})
}

func TestAPausedRoomIdlesUntilAPostWakesIt(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		loop, _ := addRoom(t, pool, 50, func(steady.Tick) {})
		loop.Post(loop.Pause)
		time.Sleep(1000 * time.Hour) // a pool that kept waking would take hours to get through it
		check.Equal(t, "Ticks", loop.Stats().Ticks, 0)
		loop.Post(loop.Resume)
		time.Sleep(1010 * ms)
		check.Equal(t, "Ticks", loop.Stats().Ticks, 50)
	})
}

func TestAStoppedRoomHandsItsLoopBack(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		var room atomic.Pointer[steady.Room]
		loop, added := addRoom(t, pool, 5000, func(tick steady.Tick) {
			if tick.Index == 7 {
				room.Load().Stop()
			}
		})
		room.Store(added)
		_, err := pool.Add(loop, func(steady.Tick) {})
		check.Says(t, err.Error(), "running already")
		<-added.Done()
		added.Stop()
		for tick := range loop.Ticks(t.Context()) {
			check.Equal(t, "the next Index", tick.Index, 8)
			break
		}
	})
}

func TestShutdownWaitsForRunningTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pool steady.Pool
		ctx, cancel := context.WithCancel(t.Context())
		finished := 0
		_, room := addRoom(t, &pool, 50, func(steady.Tick) { cancel(); time.Sleep(time.Second); finished++ })
		time.Sleep(time.Minute)
		check.NoError(t, pool.Run(ctx))
		<-room.Done()
		check.Equal(t, "ticks finished", finished, 1)
		_, err := pool.Add(check.Loop(t, steady.Config{}), func(steady.Tick) {})
		check.Equal(t, "Add's error", err, steady.ErrPoolClosed)
		check.Equal(t, "Run's error", pool.Run(ctx), steady.ErrPoolClosed)
	})
}

func TestAPoolRefusesWhatItCannotRun(t *testing.T) {
	inPool(t, nil, func(t *testing.T, pool *steady.Pool) {
		_, err := pool.Add(nil, nil)
		check.Says(t, err.Error(), "nil")
		_, err = pool.Add(check.Loop(t, steady.Config{Clock: new(steady.ManualClock)}), func(steady.Tick) {})
		check.Says(t, err.Error(), "system clock")
		check.Says(t, pool.Run(t.Context()).Error(), "running already")
	})
}

// The race detector is the judge here, with the count.
func TestRoomsJoinLeaveAndGetPostsOnTheRealClock(t *testing.T) {
	var pool steady.Pool
	ctx, cancel := context.WithCancel(t.Context())
	var running, users sync.WaitGroup
	running.Go(func() { _ = pool.Run(ctx) })
	for range 50 {
		users.Go(func() {
			ticks, posts, last := 0, 0, make(chan struct{})
			loop, room := addRoom(t, &pool, 1000, func(steady.Tick) { ticks++ })
			for range 20 {
				loop.Post(func() { posts++; ticks++ })
				time.Sleep(100 * time.Microsecond)
			}
			loop.Post(func() { close(last) })
			<-last
			room.Stop()
			<-room.Done()
			check.Equal(t, "posts", posts, 20)
		})
	}
	users.Wait()
	cancel()
	running.Wait()
}

func TestStatsAndTicksAreSlogValues(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50})
	var out bytes.Buffer
	log := slog.New(slog.NewTextHandler(&out, nil))
	for tick := range loop.Advance(time.Second).Ticks() {
		log.Info("", "tick", tick, "loop", loop.Stats())
	}
	check.Says(t, out.String(), "tick.index=11 tick.time=240ms loop.ticks=12", "loop.dropped=750ms", "loop.frames=1")
}

func TestATraceHasRegionsForFramesTicksAndLanes(t *testing.T) {
	var out bytes.Buffer
	if trace.IsEnabled() {
		t.Skip("a trace is being taken already")
	}
	check.NoError(t, trace.Start(&out))
	loop := check.Loop(t, steady.Config{FrameRate: 60, Clock: new(steady.ManualClock)})
	every(t, loop, 60, func(steady.Tick) {})
	for frame := range loop.Frames(t.Context()) {
		for range frame.Ticks() {
			continue
		}
		if frame.Index == 2 {
			break
		}
	}
	trace.Stop()
	for _, region := range []string{"steady.frame", "steady.tick", "steady.lane"} {
		check.Equal(t, region, bytes.Contains(out.Bytes(), []byte(region)), true)
	}
}
