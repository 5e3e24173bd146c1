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

	minMargin   = 20 * time.Microsecond
	firstMargin = 250 * time.Microsecond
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
		s = &sleeper{margin: firstMargin}
	}
	s.until(ctx, clock.epoch.Add(deadline), spin)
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
	margin time.Duration // how long before the deadline to wake
}

func (s *sleeper) until(ctx context.Context, deadline time.Time, spin bool) {
	if !precise || Simulated() {
		s.sleep(ctx, time.Until(deadline))
		return
	}
	if left := time.Until(deadline); left > longestNap {
		s.sleep(ctx, left-handover)
	}
	if !spin {
		s.napUntil(ctx, deadline)
		return
	}
	napped := s.napUntil(ctx, deadline.Add(-s.margin))
	if ctx.Err() != nil {
		return
	}
	// A wait too short to sleep in counts as a punctual wake-up, or a large
	// margin could never shrink at a high frame rate.
	s.margin = learn(s.margin, napped && time.Until(deadline) < 0)
	for time.Until(deadline) > 0 {
		continue
	}
}

// learn moves the margin toward the lateness that 99 wake-ups in 100 stay
// under: one step up undoes about ninety steps down.
func learn(margin time.Duration, missed bool) time.Duration {
	if missed {
		return min(margin+margin/4, maxMargin)
	}
	return max(margin-margin/400, minMargin)
}

// napUntil sleeps on the OS's timer, and reports whether there was time to.
func (s *sleeper) napUntil(ctx context.Context, t time.Time) (napped bool) {
	// A signal may cut a nap short.
	for left := time.Until(t); left > 0 && ctx.Err() == nil; left = time.Until(t) {
		if s.os.nap(left) != nil {
			s.sleep(ctx, time.Until(t))
		}
		napped = true
	}
	return napped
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
