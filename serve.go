package steady

import (
	"context"
	"iter"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/prefetch"
	"github.com/steady-go/steady/internal/wait"
)

// Ticks yields the main ticks until ctx ends, running the lanes between them
// and sleeping when nothing is due. It is the loop of a server: it never spins,
// needs no thread or file descriptor of its own, and ignores the frame limit.
//
// Ticks that are late run at once, in order, as far back as the cap allows. A
// sleep that Ticks itself chose is never dropped, however slow the tick rate.
// A paused loop sleeps until [Loop.Post] wakes it.
func (l *Loop) Ticks(ctx context.Context) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		system, _ := l.clock.(*systemClock)
		epoch := time.Now()
		if system != nil {
			epoch = system.epoch
		}
		alarm := &l.alarm
		alarm.Start(epoch)
		defer alarm.Stop()
		defer context.AfterFunc(ctx, alarm.Ring)()
		if l.mail.claim(alarm.Ring) {
			defer l.mail.release()
		}

		var r rest
		live := func(tick Tick) bool { return yield(tick) && ctx.Err() == nil }
		for ctx.Err() == nil && l.runTicks(live) {
			switch l.rest(&r); {
			case system != nil:
				l.wake(&r, alarm.Sleep(r.reading, r.deadline, l.realPeriod(), func() { prefetch.Object(l) }))
			case r.due == wait.Forever:
				alarm.Sleep(0, wait.Forever, 0, func() {})
				l.wake(&r, l.clock.Now())
			default:
				l.clock.SleepUntil(ctx, r.deadline)
				l.wake(&r, l.clock.Now())
			}
		}
	}
}

// A rest is the sleep between two of a server's frames.
type rest struct {
	measurement
	due      time.Duration // from the end of the frame until the loop has work again
	deadline time.Duration // the same, on the clock
}

// rest finishes a server's frame, and plans the sleep after it.
func (l *Loop) rest(r *rest) {
	l.finish()
	if l.mail.deliver() {
		l.finish()
	}
	if r.due = 0; !l.step && !l.reset && l.clocked {
		next := l.main.Next
		if lane := l.lanes.First(); lane != nil {
			next = min(next, lane.At)
		}
		coming := l.flow
		coming.follow(l.end, l.carry, &l.next)
		r.due = coming.until(next)
	}
	r.measurement = l.measure()
	if r.deadline = exact.Add(l.reading, r.due); !l.clocked || r.reading < l.reading {
		r.deadline = exact.Add(r.reading, r.due)
	}
}

// wake begins a server's frame, after a rest that ended at now.
func (l *Loop) wake(r *rest, now time.Duration) {
	if r.woke(now, r.deadline); r.void {
		r.elapsed = 0 // real time starts here
	}
	// The cap is meant for stalls, so a long rest raises it. Half a cap on top
	// is room for the ordinary lateness of a wake-up.
	r.limit = max(l.maxDelta, exact.Add(r.due, l.maxDelta/2))
	r.serving = true
	l.begin(&r.measurement)
}

// realPeriod returns the real time between main ticks, rounded up.
func (l *Loop) realPeriod() time.Duration {
	unheld := flow{speed: speed{scale: l.next.scale}}
	return unheld.until(l.main.Period() + 1)
}
