package netplay_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// wantEvenFrames fails if a machine's game time is more than a few percent off its speed.
func (r *rig) wantEvenFrames() {
	for _, m := range r.Machines {
		m.After = func(frame *steady.Frame) { check.Near(r.t, "the speed", frame.Dt/frame.RealDt, 1, 0.051) }
	}
}

func TestFiveTicksApartBecomeOneBySpeedAlone(t *testing.T) {
	for late := range 2 {
		r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 5 * ms}, netplay.Config{}, 1, 1)
		r.play(5 * second)
		r.Machines[late].Loop.PauseFor(5 * tick)
		r.play(6 * tick)
		check.Near(t, "the offset", math.Abs(r.offset()), 5, 0.2)
		r.wantEvenFrames()
		r.play(2400 * ms)
		check.Near(t, "the offset 2.5 s later", r.offset(), 0, 1)
		r.checkPresses()
	}
}

func TestClocksStayTogetherThroughJitterAndDrift(t *testing.T) {
	for network, most := range map[match.Network]float64{
		{Delay: 50 * ms, Jitter: 10 * ms}: 0.05, {Delay: 50 * ms, Drift: 0.01}: 0.3, {Delay: 50 * ms, Drift: -0.01}: 0.3,
	} {
		r, mean := newRig(t, network, netplay.Config{}, 1, 1), 0.0
		r.play(second)
		r.wantEvenFrames()
		r.play(4 * second)
		for range 600 {
			r.play(100 * ms)
			mean += math.Abs(r.offset()) / 600
		}
		check.Near(t, fmt.Sprint("the mean offset on ", network), mean, 0, most)
		r.checkPresses()
	}
}

func TestAtAnyFrameRateAQuietTickSendsOneSmallPacket(t *testing.T) {
	for _, fps := range []time.Duration{30, 60, 144, 1000} {
		r := newRig(t, usual, netplay.Config{}, 1, 1)
		r.Machines[0].FrameTime, r.Machines[1].FrameTime = second/fps, second/fps
		r.Machines[0].Before, r.Machines[1].Before = nil, nil
		r.play(2 * second)
		for _, m := range r.Machines {
			before, ticks := m.Session.Stats(), m.Session.World().Ticks
			r.play(10 * second)
			after, ticks := m.Session.Stats(), m.Session.World().Ticks-ticks
			if after.PacketsSent-before.PacketsSent > ticks || after.BytesSent-before.BytesSent > 32*ticks {
				t.Errorf("at %d fps, %d ticks took %d packets of %d bytes", fps, ticks, after.PacketsSent-before.PacketsSent, after.BytesSent-before.BytesSent)
			}
		}
	}
}

func TestAThousandFramesASecondAndALongTripNeitherStallNorDesync(t *testing.T) {
	r := newRig(t, match.Network{Delay: 150 * ms, Jitter: 10 * ms}, netplay.Config{HashEvery: 1}, 1, 1)
	r.Machines[0].FrameTime, r.Machines[1].FrameTime = ms, ms
	r.play(3 * second)
	r.wantEvenFrames()
	r.play(10 * second)
	r.checkPresses()
}

// Packet numbers wrap after 65,536 ticks, and tick numbers after half of that.
func TestCountersWrapAndNothingIsAllocated(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.05}, netplay.Config{WatchWithin: second}, 1, 1)
	r.play(19 * time.Minute)
	check.NoAllocs(t, func() { r.Run(100 * ms) })
	r.checkPresses()
	r.checkPresence(0)
	check.Equal(t, "ticks", r.Machines[1].Session.Confirmed() > 1<<16, true)
}
