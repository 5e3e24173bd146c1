package steady

import (
	"context"
	"errors"
	"time"

	"github.com/steady-go/steady/internal/scheduler"
)

// ErrPoolClosed is returned for a [Pool] whose [Pool.Run] has ended.
var ErrPoolClosed = scheduler.ErrClosed

// A Pool runs many loops, each as [Loop.Ticks] would, on a few goroutines. That
// takes a fraction of the CPU of a goroutine for each. Rooms are woken in
// batches, once a millisecond at most, and never early.
//
// A room's code never runs on two goroutines at once. When rooms block, or one
// goroutine cannot keep up, the pool starts more goroutines. When there are too few
// processors, the rooms take turns and all slow down evenly.
//
// The zero value is ready, and the methods are safe from any goroutine.
type Pool struct {
	// OnPanic is called for a room that panicked and has left the pool. The other rooms
	// keep running. It may be called on several goroutines at once. nil logs to
	// [log/slog.Default]. Set it before Run.
	OnPanic func(*Room, *PanicError)

	scheduler scheduler.Scheduler
}

// Add gives a loop to the pool, which calls tick for each of its main ticks.
// Until the room is done, reach the loop and the game's state only from its
// ticks and lanes, or through [Loop.Post]. The loop must be on the system clock.
//
// The loop starts within one tick or one second, whichever is less. The delays
// are spread so that rooms do not all wake together.
func (p *Pool) Add(loop *Loop, tick func(Tick)) (*Room, error) {
	if loop == nil || tick == nil {
		return nil, errors.New("steady: a room needs a loop and a function to call on each tick; one is nil")
	}
	clock, ok := loop.clock.(*systemClock)
	if !ok {
		return nil, errors.New("steady: a pool runs on the system clock; leave Config.Clock nil, and test with testing/synctest")
	}
	r := &Room{server: server{loop: loop}, tick: tick, pool: p, done: make(chan struct{})}
	if !loop.mail.Claim(func() { p.scheduler.Wake(&r.job) }) {
		return nil, errors.New("steady: the loop is running already; stop its room, and wait for Done")
	}
	spread := min(loop.game.RealPeriod(), time.Second)
	if err := p.scheduler.Add(&r.job, (*roomTask)(r), &clock.Clock, spread); err != nil {
		loop.mail.Release()
		return nil, err
	}
	return r, nil
}

// Run runs the rooms until ctx ends. It then stops them all, and returns nil
// once their last ticks have returned. A pool runs once.
func (p *Pool) Run(ctx context.Context) error { return p.scheduler.Run(ctx) }
