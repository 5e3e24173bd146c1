package steady

import (
	"context"
	"sync"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/wait"
)

// A Clock is a source of real time. If it steps back by up to 250 ms, a loop treats it
// as standing still; after a larger step, time continues from the new reading.
type Clock interface {
	// Now returns the time since any fixed moment. It must be safe to call
	// from any goroutine.
	Now() time.Duration
	// SleepUntil returns when Now has reached t, or soon after ctx ends.
	SleepUntil(ctx context.Context, t time.Duration)
}

// SystemClock returns the monotonic system clock. It sleeps on the OS's most precise
// timer: a timerfd on Linux, a high-resolution waitable timer on Windows, a kqueue
// timer on macOS. It then spins for a margin of up to 2 ms, which it learns from how
// late this machine wakes. In WebAssembly it never spins, and inside [testing/synctest]
// it follows the bubble's time.
//
// On Windows it reads the performance counter, because [time.Now] there moves in steps
// of 0.5 to 15.6 ms.
func SystemClock() Clock { return &systemClock{Clock: wait.NewClock()} }

type systemClock struct {
	wait.Clock
	waiter wait.Waiter
}

func (c *systemClock) SleepUntil(ctx context.Context, t time.Duration) {
	c.waiter.Until(ctx, &c.Clock, t, true)
}

// A ManualClock is a [Clock] for tests and offline rendering. It moves only
// when it is advanced or slept on, so a loop with a frame limit runs at once
// and with exact frames. The zero value reads 0. It is safe across goroutines.
type ManualClock struct {
	mu  sync.Mutex
	now time.Duration
}

// Now returns the clock's reading.
func (c *ManualClock) Now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// Advance moves the clock by d, as if work had taken that long. A negative d
// moves it back, as a faulty clock would.
func (c *ManualClock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d > 0 {
		c.now = exact.Add(c.now, d)
	} else {
		c.now += d
	}
}

// SleepUntil moves the clock forward to t at once, unless ctx has ended.
func (c *ManualClock) SleepUntil(ctx context.Context, t time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() == nil {
		c.now = max(c.now, t)
	}
}
