package steady

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady/internal/queue"
)

// A Room is a loop that a [Pool] runs. Its methods are safe from any goroutine.
type Room struct {
	link queue.Link[*Room] // first, for Pool.warm; guarded by the pool's lock

	// These belong to the goroutine that has the room's turn.
	loop    *Loop
	tick    func(Tick)
	rest    rest
	started bool

	pool    *Pool
	offset  time.Duration // the pool's clock less the loop's
	stopped atomic.Bool
	done    chan struct{}

	// These are guarded by the pool's lock.
	due     time.Duration // on the pool's clock
	running bool
	rung    bool // something was posted during its turn
	err     error
}

// Stop takes the room out of its pool. A tick that is running is the last. It
// may be called from the room's own tick, and more than once.
func (r *Room) Stop() {
	r.pool.mu.Lock()
	defer r.pool.mu.Unlock()
	r.pool.stop(r)
}

// Done is closed when the room has left its pool and none of its code is
// running. The loop then belongs to the caller again.
func (r *Room) Done() <-chan struct{} { return r.done }

// Err returns the [*PanicError] that ended the room, or nil.
func (r *Room) Err() error {
	r.pool.mu.Lock()
	defer r.pool.mu.Unlock()
	return r.err
}

// turn runs what is due, and returns the time on the pool's clock afterward.
func (r *Room) turn(now time.Duration) time.Duration {
	l := r.loop
	if r.started {
		l.wake(&r.rest, max(now-r.offset, r.rest.reading))
	}
	if !l.runTicks(func(tick Tick) bool { r.tick(tick); return !r.stopped.Load() }) {
		return now
	}
	l.rest(&r.rest)
	return r.rest.reading + r.offset
}

// A PanicError says that a room's tick, lane or posted function panicked.
type PanicError struct {
	Value any // given to panic; nil for runtime.Goexit
	Stack []byte
}

// Error returns the value and the stack.
func (e *PanicError) Error() string {
	return fmt.Sprintf("steady: a room panicked: %v\n\n%s", e.Value, e.Stack)
}

// Unwrap returns Value if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
