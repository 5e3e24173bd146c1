// Package wait sleeps until a deadline, precisely for frames and cheaply for
// servers.
package wait

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// The OS's precise sleep cannot be cancelled, so it is used only for the
	// end of a wait. One frame at 50 fps fits in it, and so takes one wake-up.
	longestNap = 20 * time.Millisecond
	// A runtime timer hands over this long before the deadline: it may be
	// late by a scheduler quantum, which is 15.6 ms on older Windows.
	handover = 16 * time.Millisecond

	minMargin   = 20 * time.Microsecond
	firstMargin = 300 * time.Microsecond
)

// A Waiter waits precisely: it sleeps on the OS's best timer and spins for the
// last moments. It holds no OS resource between waits. The zero value is ready,
// and it is safe across goroutines.
type Waiter struct {
	margin atomic.Int64               // how long before the deadline to wake; 0 until learned
	spare  atomic.Pointer[time.Timer] // kept so that a wait allocates nothing
}

// Until returns at the deadline, or within longestNap of the end of ctx.
func (w *Waiter) Until(ctx context.Context, deadline time.Time, spin bool) {
	if !precise || Simulated() {
		w.sleep(ctx, time.Until(deadline))
		return
	}
	if left := time.Until(deadline); left > longestNap {
		w.sleep(ctx, left-handover)
	}
	if !spin {
		w.napUntil(ctx, deadline)
		return
	}
	margin := time.Duration(w.margin.Load())
	if margin == 0 {
		margin = firstMargin
	}
	wake := deadline.Add(-margin)
	napped := w.napUntil(ctx, wake)
	if ctx.Err() != nil {
		return
	}
	// A wait too short to sleep in counts as a punctual wake-up, or a large
	// margin could never shrink at a high frame rate.
	w.margin.Store(int64(learn(margin, napped && time.Until(deadline) < 0)))
	for time.Until(deadline) > 0 {
		continue
	}
}

// learn moves the margin toward the lateness that 97 wake-ups in 100 stay
// under: one step up undoes about thirty steps down.
func learn(margin time.Duration, missed bool) time.Duration {
	if missed {
		return min(margin+margin/4, maxMargin)
	}
	return max(margin-margin/128, minMargin)
}

// napUntil sleeps on the OS's timer, and reports whether there was time to.
func (w *Waiter) napUntil(ctx context.Context, t time.Time) (napped bool) {
	// A signal may cut a nap short.
	for left := time.Until(t); left > 0 && ctx.Err() == nil; left = time.Until(t) {
		if nap(left) != nil {
			w.sleep(ctx, time.Until(t))
		}
		napped = true
	}
	return napped
}

// sleep is the portable wait, on the runtime's timers.
func (w *Waiter) sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	timer := w.spare.Swap(nil)
	if timer == nil {
		timer = time.NewTimer(d)
	} else {
		timer.Reset(d)
	}
	select {
	case <-timer.C:
	case <-ctx.Done():
		timer.Stop()
	}
	w.spare.Store(timer)
}

// Simulated reports whether the caller is in a testing/synctest bubble, where
// time moves only while goroutines block on the runtime's timers, so that a
// spin or an OS sleep would never end. The bubble's clock alone has no
// monotonic reading.
func Simulated() bool {
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // Equal ignores the monotonic reading
}
