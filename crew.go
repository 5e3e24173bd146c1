package steady

import (
	"context"
	"log/slog"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
	"unsafe"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/prefetch"
)

// beat is the step in which a pool wakes rooms. The runtime's timers are no finer.
const beat = time.Millisecond

// A crew is the goroutines of a pool: workers that take ready rooms in turn, and
// a dispatcher that runs no room and so is never held up by one. Its counts are
// guarded by the pool's lock.
type crew struct {
	kick    chan struct{} // makes the dispatcher look again; nil before Run
	call    chan struct{} // each value sets an idle worker going
	workers sync.WaitGroup
	cores   int

	busy, idle int
	moved      bool  // a room has been taken since the last beat
	checked    int64 // that beat
	wakes      int64 // the beat until which the dispatcher sleeps
}

func (c *crew) prepare() {
	c.cores = runtime.GOMAXPROCS(0)
	c.kick, c.call = make(chan struct{}, 1), make(chan struct{}, c.cores)
}

// expect makes sure that the dispatcher is awake at the given beat.
func (c *crew) expect(beat int64) {
	if beat < c.wakes {
		c.wakes = beat
		select {
		case c.kick <- struct{}{}:
		default:
		}
	}
}

func (c *crew) dismiss() {
	close(c.call)
	c.workers.Wait()
}

// dispatch hands due rooms to the workers until ctx ends.
func (p *Pool) dispatch(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		case <-p.crew.kick:
		}
		timer.Reset(p.look())
	}
}

// look makes the due rooms ready, sets a worker going if one is needed, and
// returns how long to sleep.
func (p *Pool) look() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, now := &p.crew, time.Since(p.epoch)
	current := int64(now / beat)
	behind := p.ready.First() != nil
	p.turnTo(now)

	if p.ready.First() == nil {
		next, ok := p.waiting.Next()
		if c.wakes = next; !ok {
			c.wakes = math.MaxInt64
			return math.MaxInt64
		}
		return time.Duration(next)*beat - now
	}
	// One worker is cheapest. If it falls behind there is one for each core, and
	// more only when none of them has got any further.
	fresh := current > c.checked
	if c.busy == 0 || behind && fresh && (c.busy < c.cores || !c.moved) {
		p.employ()
	}
	if fresh {
		c.checked, c.moved = current, false
	}
	c.wakes = current + 1
	return time.Duration(c.wakes)*beat - now
}

func (p *Pool) employ() {
	c := &p.crew
	if c.busy++; c.idle > 0 {
		c.idle--
		c.call <- struct{}{}
		return
	}
	c.workers.Go(func() {
		for p.work() {
			if _, ok := <-c.call; !ok {
				return
			}
		}
	})
}

// work gives ready rooms their turns, and reports whether the worker should
// stay when there are no more.
func (p *Pool) work() (stay bool) {
	var r *Room
	defer func() {
		if r != nil {
			p.bury(r, &PanicError{Value: recover(), Stack: debug.Stack()})
		}
	}()
	for now := time.Since(p.epoch); ; now = r.turn(now) {
		if r, now, stay = p.exchange(r, now); r == nil {
			return stay
		}
	}
}

// exchange takes back the room that has had its turn, if any, and returns the
// next and the time, or nil and whether the worker is to stay.
func (p *Pool) exchange(last *Room, now time.Duration) (_ *Room, _ time.Duration, stay bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last != nil {
		p.takeBack(last, now)
	}
	c := &p.crew
	for link := p.ready.First(); link != nil; link = p.ready.First() {
		r := link.Value
		link.Unlink()
		if r.due > now { // either now is stale, or the room was beyond the wheel's reach
			now = time.Since(p.epoch)
		}
		if r.due <= now {
			r.running, c.moved = true, true
			p.warm()
			return r, now, true
		}
		p.file(r, now)
	}
	c.busy--
	if stay = c.idle < c.cores; stay {
		c.idle++
	}
	return nil, now, stay
}

// warm starts loading the rooms whose turns are coming: a room first, and one
// turn later what it points to.
func (p *Pool) warm() {
	if second := p.ready.After(p.ready.First()); second != nil {
		prefetch.Front(second.Value.loop, unsafe.Offsetof(Loop{}.limiter))
		prefetch.Closure(&second.Value.tick)
		if third := p.ready.After(second); third != nil {
			prefetch.Object((*Room)(unsafe.Pointer(third))) // third.Value would wait for it
		}
	}
}

func (p *Pool) takeBack(r *Room, now time.Duration) {
	r.running, r.started = false, true
	switch {
	case r.stopped.Load():
		p.remove(r)
		return
	case r.rung:
		r.due, r.rung = 0, false
	case r.offset > 0:
		r.due = exact.Add(r.rest.deadline, r.offset)
	case r.rest.deadline == math.MaxInt64:
		r.due = math.MaxInt64
	default:
		r.due = r.rest.deadline + r.offset
	}
	p.file(r, now)
}

// bury ends a room that panicked. Its worker ends too, as it must after Goexit.
func (p *Pool) bury(r *Room, err *PanicError) {
	p.mu.Lock()
	r.err, r.running = err, false
	r.stopped.Store(true)
	p.remove(r)
	p.crew.busy--
	p.crew.expect(0)
	p.mu.Unlock()
	if p.OnPanic != nil {
		p.OnPanic(r, err)
	} else {
		slog.Error("steady: a room panicked and has left its pool", "panic", err.Value, "stack", string(err.Stack))
	}
}
