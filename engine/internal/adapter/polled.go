package adapter

import (
	"context"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
)

// pollEvery is how often events are fetched while the frame limit waits.
const pollEvery = 4 * time.Millisecond

// A Polled is the core for an engine whose events must be fetched, and have no
// time but that of the fetch. It fetches them during the frame limit's wait as
// well, so that their times are close even at a low frame rate.
type Polled[A comparable] struct {
	*Core[A]
	// Since is when the previous fetch ended, and so the earliest time of the
	// events of this one. Stamping them with the present would put them after
	// the coming frame's ticks, which is a frame of lag.
	Since time.Duration

	clock  pollingClock
	fetch  func() (quit bool)
	quit   bool
	waited time.Duration // in the engine, since the last fetch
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
	if p.poll(); p.quit {
		return
	}
	for frame := range p.Loop.Frames(ctx) {
		if p.Sync(); p.quit || !yield(frame) {
			return
		}
		p.Sync()
		if p.poll(); p.quit {
			return
		}
	}
}

// Wait makes a call in which the engine may keep the game from running.
func (p *Polled[A]) Wait(call func()) {
	start := p.clock.Now()
	call()
	p.waited += p.clock.Now() - start
}

func (p *Polled[A]) poll() {
	p.Wait(func() { p.quit = p.fetch() }) // Windows stays in it while a window is dragged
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
	// The last stretch is left whole for the precise wait.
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
