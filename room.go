package steady

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/steady-go/steady/internal/scheduler"
)

// A Room is a loop that a [Pool] runs. Its methods are safe from any goroutine.
type Room struct {
	job  scheduler.Job
	pool *Pool
	done chan struct{}
	err  *PanicError // set before done is closed

	// These belong to the goroutine that has the room's turn.
	tick   func(Tick)
	server server
}

// Stop takes the room out of its pool. A tick that is running is the last. It
// may be called from the room's own ticks and lanes, and more than once.
func (r *Room) Stop() { r.pool.scheduler.Stop(&r.job) }

// Done is closed when the room has left its pool and none of its code is
// running. The loop then belongs to the caller again.
func (r *Room) Done() <-chan struct{} { return r.done }

// Err returns the [*PanicError] that ended the room, or nil.
func (r *Room) Err() error {
	select {
	case <-r.done:
		if r.err != nil {
			return r.err
		}
	default:
	}
	return nil
}

// A roomTask is a Room as the scheduler sees it.
type roomTask Room

func (r *roomTask) Turn(now time.Duration) (after, due time.Duration) {
	yield := func(tick Tick) bool {
		r.tick(tick)
		return true
	}
	if !r.server.turn(now, yield, r.job.Stopped) {
		return now, now
	}
	return r.server.reading, r.server.deadline
}

func (r *roomTask) Left(p *scheduler.Panic) {
	r.err = (*PanicError)(p)
	r.server.loop.mail.Release()
	close(r.done)
}

func (r *roomTask) Panicked() {
	if r.pool.OnPanic != nil {
		r.pool.OnPanic((*Room)(r), r.err)
	} else {
		slog.Error("steady: a room panicked and has left its pool", "panic", r.err.Value, "stack", string(r.err.Stack))
	}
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
