package steady

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/queue"
)

// ErrPoolClosed is returned for a [Pool] whose [Pool.Run] has ended.
var ErrPoolClosed = errors.New("steady: the pool has shut down; make a new one")

// A Pool runs many loops, each as [Loop.Ticks] would, on a few goroutines. That
// takes a fraction of the CPU of a goroutine for each. Rooms are woken in
// batches, once a millisecond at most, and never early.
//
// A room's code never runs on two goroutines at once. When slow rooms hold up
// all of the pool's goroutines, it starts more for the others.
//
// The zero value is ready, and the methods are safe from any goroutine.
type Pool struct {
	// OnPanic is told of a room that panicked and has left the pool. It may be
	// called on several goroutines at once. nil logs to [log/slog.Default]. Set
	// it before Run.
	OnPanic func(*Room, *PanicError)

	mu      sync.Mutex
	epoch   time.Time
	rooms   map[*Room]struct{}
	phase   uint32
	sharing int
	waiting queue.Wheel[*Room]
	ready   queue.List[*Room]
	crew    crew
	closed  bool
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
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, ErrPoolClosed
	}
	p.prepare()
	r := &Room{loop: loop, tick: tick, pool: p, offset: clock.epoch.Sub(p.epoch), done: make(chan struct{})}
	if !loop.mail.claim(func() { p.ring(r) }) {
		return nil, errors.New("steady: the loop is running already; stop its room, and wait for Done")
	}
	r.link.Value, p.rooms[r] = r, struct{}{}

	r.due, _ = exact.MulDiv(uint64(min(loop.realPeriod(), time.Second)), p.nextPhase(), 0, 1<<32)
	if p.crew.kick == nil {
		p.ready.Push(&r.link)
	} else {
		p.enter(r, time.Since(p.epoch))
	}
	return r, nil
}

// Run runs the rooms until ctx ends. It then stops them all, and returns nil
// once their last ticks have. A pool runs once.
func (p *Pool) Run(ctx context.Context) error {
	if err := p.start(); err != nil {
		return err
	}
	p.dispatch(ctx)

	p.mu.Lock()
	p.closed = true
	for r := range p.rooms {
		p.stop(r)
	}
	p.mu.Unlock()
	p.crew.dismiss()
	return nil
}

func (p *Pool) start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return ErrPoolClosed
	case p.crew.kick != nil:
		return errors.New("steady: the pool is running already; call Run once")
	}
	p.prepare()
	p.crew.prepare()
	now := time.Since(p.epoch)
	var early queue.List[*Room]
	for early.Take(&p.ready); early.First() != nil; {
		p.enter(early.First().Value, now)
	}
	return nil
}

// The caller of each method below holds the lock.

func (p *Pool) prepare() {
	if p.rooms == nil {
		p.epoch, p.rooms = time.Now(), map[*Room]struct{}{}
	}
}

// nextPhase returns a fraction of 2³². Multiples of the golden ratio fill a
// period evenly, whatever their number. In a large pool, rooms that are added
// together share one: they lie together in memory, which is then read in order.
func (p *Pool) nextPhase() uint64 {
	if p.sharing++; p.sharing > len(p.rooms)/128 {
		p.phase, p.sharing = p.phase+0x9e3779b9, 0
	}
	return uint64(p.phase)
}

// enter files a new room, whose due is its delay so far.
func (p *Pool) enter(r *Room, now time.Duration) {
	r.due += now
	p.turnTo(now)
	p.file(r, now)
}

func (p *Pool) turnTo(now time.Duration) { p.waiting.Turn(int64(now/beat), &p.ready) }

// file puts a room where it will be found when it is due.
func (p *Pool) file(r *Room, now time.Duration) {
	switch {
	case r.due <= now:
		p.ready.Push(&r.link)
		p.crew.expect(0)
	case r.due < math.MaxInt64-beat: // else it is paused, until something is posted
		p.crew.expect(p.waiting.Put(&r.link, int64((r.due+beat-1)/beat)))
	}
}

func (p *Pool) stop(r *Room) {
	if !r.stopped.Swap(true) && !r.running {
		p.remove(r)
	}
}

func (p *Pool) remove(r *Room) {
	r.link.Unlink()
	r.loop.mail.release()
	delete(p.rooms, r)
	close(r.done)
}

// ring wakes a room for what has been posted to it. It takes the lock.
func (p *Pool) ring(r *Room) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case r.running:
		r.rung = true
	case r.started && !r.stopped.Load() && r.due != 0: // one that has yet to start keeps its phase
		r.due = 0
		p.file(r, 0)
	}
}
