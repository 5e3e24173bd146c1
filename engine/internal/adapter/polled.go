package adapter

import (
	"context"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
)

// pollEvery is how often events are fetched while the frame limit waits.
const pollEvery = 4 * time.Millisecond

// A Polled is the core for an engine whose events are polled and carry no timestamp.
// It also polls while the frame limiter waits, so that event times are accurate even
// at a low frame rate.
type Polled[A comparable] struct {
	*Core[A]
	// Since is when the previous poll ended, and so the earliest time that this poll's
	// events can have. Stamping them with the current time would put them after the next
	// frame's ticks, which adds a frame of lag.
	Since time.Duration

	clock  pollingClock
	fetch  func() (quit bool)
	quit   bool
	waited time.Duration // time blocked in the engine since the last poll
}

// NewPolled returns a core that calls fetch to feed it.
func NewPolled[A comparable](o engine.Options, mouse map[engine.Mouse]A, fetch func() (quit bool)) (*Polled[A], error) {
	p := &Polled[A]{fetch: fetch}
	p.clock = pollingClock{Clock: o.Loop.Clock, poll: p.poll, own: o.Loop.Clock == nil, noSpin: o.Loop.NoSpin}
	if p.clock.own {
		p.clock.Clock = steady.SystemClock()
	}
	o.Loop.Clock = &p.clock
	var err error
	p.Core, err = New(o, mouse)
	return p, err
}

// Run yields frames until ctx ends or the engine quits.
func (p *Polled[A]) Run(ctx context.Context, yield func(*steady.Frame) bool) {
	p.poll()
	if p.quit {
		return
	}
	for frame := range p.Loop.Frames(ctx) {
		p.Sync()
		if p.quit || !yield(frame) {
			return
		}
		p.Sync()
		p.poll()
		if p.quit {
			return
		}
	}
}

// Wait runs an engine call that may block, and measures how long it does.
func (p *Polled[A]) Wait(call func()) {
	start := p.clock.Now()
	call()
	p.waited += p.clock.Now() - start
}

func (p *Polled[A]) poll() {
	p.Wait(func() { p.quit = p.fetch() }) // blocks on Windows while a window is dragged
	p.Absent(p.waited)
	p.waited = 0
	p.Since = p.Loop.Now()
	p.Sync()
}

type pollingClock struct {
	steady.Clock
	poll        func()
	own, noSpin bool
}

func (c *pollingClock) SleepUntil(ctx context.Context, t time.Duration) {
	// Stop polling shortly before the deadline, and leave the rest to the precise wait.
	for left := t - c.Now(); left > pollEvery && ctx.Err() == nil; left = t - c.Now() {
		c.nap(ctx, min(pollEvery, left-pollEvery/2))
		c.poll()
	}
	if c.noSpin {
		c.nap(ctx, t-c.Now())
	} else {
		c.Clock.SleepUntil(ctx, t)
	}
}

func (c *pollingClock) nap(ctx context.Context, d time.Duration) {
	if c.own {
		time.Sleep(d)
	} else {
		c.Clock.SleepUntil(ctx, c.Now()+d)
	}
}
