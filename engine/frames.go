package engine

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/steady-go/steady"
)

// pollEvery is how often events are fetched while the frame limit waits.
const pollEvery = 4 * time.Millisecond

// Frames yields frames until ctx ends or poll reports that the engine has quit.
//
// poll fetches the engine's events and feeds them with the time that it is given. It
// is called last before each frame, after any wait, so no event is a frame late. It is
// also called every 4 ms during the wait, so that an event reaches the tick in which it
// happened, or the frame's last tick if that is sooner.
func (d *Driver[A]) Frames(ctx context.Context, poll func(at time.Duration) (quit bool)) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		p := poller[A]{driver: d, fetch: poll}
		for frame := range d.Loop.Frames(ctx) {
			d.discardPause()
			more := p.poll()
			if more {
				d.runFrame(frame, func(frame *steady.Frame) { more = yield(frame) })
			}
			if !more || !p.wait(ctx, frame) {
				return
			}
			d.skipBlockedFrame()
		}
	}
}

type poller[A comparable] struct {
	driver *Driver[A]
	fetch  func(at time.Duration) (quit bool)
	ended  time.Duration // when the last poll did, and so the earliest time of a new event
	latest time.Duration // the last time that reaches a tick of the coming frame
	stamp  time.Duration // never goes back, so that events keep their order
}

// poll reports whether the engine goes on.
func (p *poller[A]) poll() bool {
	d := p.driver
	p.stamp = max(p.stamp, min(p.ended, p.latest))
	start := d.Loop.Now()
	quit := p.fetch(p.stamp)
	p.ended = d.Loop.Now()
	d.Blocked(p.ended - start) // on Windows, for as long as a window is dragged
	d.discardPause()
	return !quit
}

// wait polls until shortly before the next frame, and leaves the rest to the loop's
// precise wait.
func (p *poller[A]) wait(ctx context.Context, frame *steady.Frame) bool {
	loop := p.driver.Loop
	p.latest = lastTickBefore(loop.Now()+loop.TimeLeft(), loop, frame)
	for loop.TimeLeft() > pollEvery && ctx.Err() == nil {
		if !p.poll() {
			return false
		}
		loop.Wait(ctx, min(pollEvery, loop.TimeLeft()-pollEvery/2))
	}
	return true
}

// lastTickBefore returns the real time of the middle of the last tick to end by then.
func lastTickBefore(then time.Duration, loop *steady.Loop, frame *steady.Frame) time.Duration {
	period := 1e9 / loop.TickRate() / max(loop.Scale(), 1e-3)
	ticks := math.Floor(float64(then-frame.Real+time.Microsecond)/period + frame.Alpha)
	return frame.Real + time.Duration((ticks-frame.Alpha-0.5)*period)
}
