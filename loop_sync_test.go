package steady_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

// A song plays on a sound card, which reports its place a buffer at a time.
type song struct {
	t      *testing.T
	loop   *steady.Loop
	rate   float64
	buffer time.Duration
	place  time.Duration
	slack  time.Duration
	next   int64 // tick
	frame  *steady.Frame
}

// play runs one frame, and checks that its ticks follow on.
func (s *song) play(elapsed time.Duration) {
	if !s.loop.Paused() {
		s.place += time.Duration(float64(elapsed) * s.rate * s.loop.Scale())
	}
	s.frame = s.loop.Advance(elapsed)
	s.loop.SyncTo(s.place-s.place%s.buffer, s.loop.Now())
	for tick := range s.frame.Ticks() {
		check.Equal(s.t, "the tick", [2]int64{tick.Index, int64(tick.Time)}, [2]int64{s.next, (s.next + 1) * 1e9 / 60})
		s.next++
	}
	if s.frame.Delta < 0 || s.frame.Delta > 250*ms {
		s.t.Fatalf("a frame of %v", s.frame.Delta)
	}
}

// settle plays for three seconds, and then wants an even game that is with the song.
func (s *song) settle(what string, frame, length time.Duration) {
	s.t.Helper()
	for played := time.Duration(0); played < 3*time.Second+length; played += frame {
		s.play(frame)
		speed := s.frame.Dt / frame.Seconds() / s.loop.Scale()
		if played >= 3*time.Second && ((s.frame.Time-s.place).Abs() > s.buffer+s.slack || speed < 0.99 || speed > 1.01) {
			s.t.Fatalf("%s, after %v: %v from the song, at speed %v", what, played, s.frame.Time-s.place, speed)
		}
	}
}

func TestGameTimeKeepsToASong(t *testing.T) {
	for _, samples := range []time.Duration{256, 800, 1024, 4096} {
		for _, fps := range []time.Duration{30, 60, 144} {
			for i, start := range []time.Duration{0, 30 * ms, 79 * ms, 5 * time.Second} {
				s := song{t: t, loop: check.Loop(t, steady.Config{Smooth: i == 1}), rate: []float64{0.999, 1.001}[i%2], buffer: samples * time.Second / 48000, place: start}
				what, frame := fmt.Sprint(int64(samples), " samples at ", int64(fps), " fps from ", start), time.Second/fps
				if samples == 800 { // frames are locked to the buffers, so every reading may be a whole one late
					s.slack = 3 * ms
				}
				s.settle(what, frame, 30*time.Second)
				for _, stall := range []time.Duration{2 * time.Second, 290 * ms} {
					s.play(stall)
					s.settle(what+", after a stall", frame, 5*time.Second)
				}
			}
		}
	}
}

func TestASongIsKeptThroughFiveMinutesAnd1800Pauses(t *testing.T) {
	const frame = time.Second / 144
	s := song{t: t, loop: check.Loop(t, steady.Config{}), rate: 1.0002, buffer: 1024 * time.Second / 48000}
	s.settle("five minutes", frame, 5*time.Minute)
	for range 1800 {
		for i := range 24 {
			[]func(){s.loop.Pause, s.loop.Resume}[min(i/7, 1)]()
			s.play(frame)
			check.Near(t, "seconds from the song", (s.frame.Time - s.place).Seconds(), 0, s.buffer.Seconds())
		}
	}
	check.NoError(t, s.loop.SetScale(0.5))
	s.settle("at half speed", frame, 5*time.Second)
	check.Equal(t, "Scale", s.loop.Scale(), 0.5)

	check.NoError(t, s.loop.SetTick(600))
	s.place, s.next = 10*time.Second, 600
	s.settle("after SetTick", frame, 5*time.Second)
}

func TestFarBehindALoopRushesAndFarAheadItWaits(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	deltas := func(n int) (all []time.Duration) {
		for range n {
			all = append(all, loop.Advance(10*ms).Delta.Round(100*time.Microsecond))
		}
		return all
	}
	loop.SyncTo(600*ms, 0)
	check.Equal(t, "behind", fmt.Sprint(deltas(1)), "[250ms]")
	stats := loop.Stats()
	check.Equal(t, "the statistics", [2]any{stats.SyncOffset.Round(ms), stats.SyncSpeed}, [2]any{-360 * ms, 25.0})
	check.Equal(t, "behind", fmt.Sprint(deltas(3)), "[250ms 130ms 10ms]")

	check.NoError(t, loop.SetTick(60))
	loop.SyncTo(885*ms, loop.Now())
	check.Equal(t, "ahead", fmt.Sprint(deltas(13)[9:]), "[0s 0s 5ms 10ms]")
}

func TestRareAndNoisyReadingsBendTimeByAFewPercent(t *testing.T) {
	for _, every := range []int{5, 100, 1000} { // frames
		for _, rate := range []float64{0.99, 1.01} {
			loop, random := check.Loop(t, steady.Config{}), rand.New(rand.NewPCG(1, 1))
			var frame *steady.Frame
			for i := range 20000 {
				frame = loop.Advance(10 * ms)
				server := frame.Real.Seconds() * rate
				if i%every == 0 {
					late := 0.04*random.Float64() - 0.02
					if every == 5 && i%500 == 250 {
						late = 5
					}
					loop.SyncTo(time.Duration((server-late)*1e9), frame.Real)
				}
				check.Near(t, "Dt", frame.Dt, 0.01, 0.000501)
				if i > 6000 {
					check.Near(t, fmt.Sprint("game time, read every ", every), frame.Time.Seconds(), server, 0.06)
				}
			}
			for range 9000 { // the readings have stopped
				frame = loop.Advance(10 * ms)
			}
			check.Near(t, "Dt with no readings", frame.Dt, 0.01*rate, 0.00005)
		}
	}
}

func TestAPressReachesItsTickWhileALoopRushes(t *testing.T) {
	loop, keys := check.Loop(t, steady.Config{TickRate: 50}), input.NewBuffer[int]()
	loop.SyncTo(180*ms, 0)
	keys.Press(0, 9*ms) // the frame's 20 ms hold ten ticks
	for tick := range loop.Advance(20 * ms).Ticks() {
		check.Equal(t, "Pressed", keys.Tick(tick).Pressed(0), tick.Index == 4)
	}
	check.NoAllocs(t, func() { loop.SyncTo(loop.Advance(20*ms).Real, loop.Now()) })
}

func TestAServerKeepsToAnotherClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		loop := check.Loop(t, steady.Config{})
		var last steady.Tick
		for last = range loop.Ticks(ctx) {
			loop.SyncTo(loop.Now()*102/100-time.Second, loop.Now())
		}
		check.Near(t, "game time", last.Time.Seconds(), 60.2, 0.03)
	})
}

func TestAfterEndSyncALoopRunsAtItsOwnSpeed(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	for range 1000 {
		frame := loop.Advance(20 * time.Millisecond)
		loop.SyncTo(frame.Real+frame.Real/25, frame.Real)
	}
	loop.EndSync()
	check.Equal(t, "a frame's game time", loop.Advance(20*time.Millisecond).Delta, 20*time.Millisecond)
}
