package steady

import (
	"context"
	"iter"
	"time"

	"github.com/steady-go/steady/internal/exact"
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
		alarm := wait.NewAlarm(epoch)
		defer context.AfterFunc(ctx, alarm.Ring)()
		l.mail.setBell(alarm.Ring)
		defer l.mail.setBell(nil)

		live := func(tick Tick) bool { return yield(tick) && ctx.Err() == nil }
		for ctx.Err() == nil && l.runTicks(live) {
			due := l.rest()
			m := l.measure()
			deadline := exact.Add(l.reading, due)
			if !l.clocked || m.reading < l.reading {
				deadline = exact.Add(m.reading, due)
			}
			switch {
			case system != nil:
				m.woke(alarm.Sleep(m.reading, deadline, l.realPeriod()), deadline)
			case due == wait.Forever:
				alarm.Sleep(0, wait.Forever, 0)
				m.woke(l.clock.Now(), deadline)
			default:
				l.clock.SleepUntil(ctx, deadline)
				m.woke(l.clock.Now(), deadline)
			}
			l.wake(&m, due)
		}
	}
}

// rest finishes a server's frame, and returns the real time from its end until
// the loop has work again.
func (l *Loop) rest() time.Duration {
	l.finish()
	if l.mail.deliver() {
		l.finish()
	}
	if l.step || l.reset || !l.clocked {
		return 0
	}
	due := l.main.Next
	if lane := l.lanes.First(); lane != nil {
		due = min(due, lane.At)
	}
	coming := l.flow
	coming.follow(l.end, l.carry, &l.next)
	return coming.until(due)
}

// wake begins a server's frame, after a rest that was to last for due.
func (l *Loop) wake(m *measurement, due time.Duration) {
	// The cap is meant for stalls, so a long rest raises it. Half a cap on top
	// is room for the ordinary lateness of a wake-up.
	m.limit = max(l.maxDelta, exact.Add(due, l.maxDelta/2))
	m.serving = true
	l.begin(m)
}

// realPeriod returns the real time between main ticks, rounded up.
func (l *Loop) realPeriod() time.Duration {
	unheld := flow{speed: speed{scale: l.next.scale}}
	return unheld.until(l.main.Period() + 1)
}
