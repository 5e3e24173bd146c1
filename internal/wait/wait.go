// Package wait sleeps until a deadline, precisely for frames and cheaply for
// servers.
package wait

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// A nap on the OS's precise timer cannot be cancelled, so it is used only
	// for the end of a wait. A frame at 50 fps fits in one, and so in one wake-up.
	longestNap = 20 * time.Millisecond
	// A runtime timer hands over this long before the deadline: it may be
	// late by a scheduler quantum, which is 15.6 ms on older Windows.
	handover = 16 * time.Millisecond
)

// A Waiter waits precisely: it sleeps on the OS's best timer and spins for the
// last moments. The zero value is ready, and it is safe across goroutines.
type Waiter struct {
	idle atomic.Pointer[sleeper] // kept so that a wait allocates nothing
}

// Until returns at the deadline, or within longestNap of the end of ctx.
func (w *Waiter) Until(ctx context.Context, clock *Clock, deadline time.Duration, spin bool) {
	s := w.idle.Swap(nil)
	if s == nil {
		s = new(sleeper)
	}
	s.until(ctx, clock, deadline, spin)
	if !w.idle.CompareAndSwap(nil, s) {
		s.os.close()
	}
}

// Release gives back the OS's timer now and not at a garbage collection. The
// Waiter stays usable.
func (w *Waiter) Release() {
	if s := w.idle.Swap(nil); s != nil {
		s.os.close()
	}
}

// A sleeper is what one waiting goroutine needs.
type sleeper struct {
	os     osTimer
	timer  *time.Timer
	margin margin
}

func (s *sleeper) until(ctx context.Context, clock *Clock, deadline time.Duration, spin bool) {
	left := deadline - clock.Now()
	if !precise || Simulated() {
		s.sleep(ctx, left)
		return
	}
	if left > longestNap {
		s.sleep(ctx, left-handover)
	}
	if !spin {
		s.napUntil(ctx, clock, deadline)
		return
	}
	late := s.napUntil(ctx, clock, deadline-s.margin.get())
	if ctx.Err() != nil {
		return
	}
	s.margin.add(late)
	for clock.Now() < deadline {
		continue
	}
}

// napUntil sleeps on the OS's timer, and returns how late it woke. With no time
// to sleep that is 0, or a large margin could never shrink at a high frame rate.
func (s *sleeper) napUntil(ctx context.Context, clock *Clock, t time.Duration) (late time.Duration) {
	// A signal may cut a nap short.
	for left := t - clock.Now(); left > 0 && ctx.Err() == nil; late = -left {
		if s.os.nap(left) != nil {
			s.sleep(ctx, left)
		}
		left = t - clock.Now()
	}
	return late
}

// sleep is the portable wait, on the runtime's timers.
func (s *sleeper) sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	if s.timer == nil {
		s.timer = time.NewTimer(d)
	} else {
		s.timer.Reset(d)
	}
	select {
	case <-s.timer.C:
	case <-ctx.Done():
		s.timer.Stop()
	}
}
