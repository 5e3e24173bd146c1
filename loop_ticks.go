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
		alarm := wait.NewAlarm()
		defer context.AfterFunc(ctx, alarm.Wake)()
		if l.mail.Claim(alarm.Wake) {
			defer l.mail.Release()
		}
		_, onSystemClock := l.clock.(*systemClock)

		var s sleep
		untilCancelled := func(tick Tick) bool { return yield(tick) && ctx.Err() == nil }
		for ctx.Err() == nil && l.runTicks(untilCancelled) {
			l.planSleep(&s)
			switch {
			case s.due == wait.Forever:
				alarm.Sleep(wait.Forever)
			case onSystemClock:
				alarm.Sleep(s.deadline - s.reading)
			default:
				l.clock.SleepUntil(ctx, s.deadline)
			}
			l.wake(&s, l.clock.Now())
		}
	}
}

// A sleep lies between two frames of a server. Such a frame draws nothing: it
// is one wake-up, with the ticks that are then due.
type sleep struct {
	measurement
	due      time.Duration // from the end of the frame until the loop has work again
	deadline time.Duration // the same moment, on the clock
}

// planSleep finishes a server's frame, and works out the sleep after it.
func (l *Loop) planSleep(s *sleep) {
	l.finish()
	if l.mail.Run() {
		l.finish() // the posted functions may have set rates
	}
	s.measurement = l.measure()
	if !l.hasReading {
		s.due, s.deadline = 0, s.reading
		return
	}
	next := l.game.Main.Next()
	if lane := l.lanes.First(); lane != nil {
		next = min(next, lane.At)
	}
	s.due = l.game.Until(next)
	s.deadline = exact.Add(min(l.reading, s.reading), s.due) // the clock may have stepped back
}

// wake begins a server's frame, after a sleep that ended at now.
func (l *Loop) wake(s *sleep, now time.Duration) {
	s.addWait(now, s.deadline)
	if !l.hasReading {
		s.Elapsed = 0 // real time starts here
	}
	// The cap is meant for stalls, so a long sleep raises it. Half a cap on top
	// allows for the ordinary lateness of a wake-up.
	s.limit = max(l.game.Cap, exact.Add(s.due, l.game.Cap/2))
	s.Server = true
	l.begin(&s.measurement)
}
