package steady

import (
	"context"
	"iter"
	"runtime"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/wait"
)

// Ticks yields the main ticks until ctx ends, running the lanes between them
// and sleeping when nothing is due. It is the loop of a server: it never spins,
// needs no thread or file descriptor of its own, and ignores the frame limit.
// The scale and lanes work as in a game.
//
// Ticks that are late run at once, in order, as far back as the cap allows. A loop that
// is behind runs for 100 µs, or one tick, and then lets other goroutines run, so an
// overloaded server slows down evenly. Time beyond the cap is dropped, and counted in
// [Stats]. ctx is checked before every tick and lane. A sleep that Ticks itself chose
// is never dropped, however slow the tick rate. A paused loop sleeps until [Loop.Post]
// wakes it.
func (l *Loop) Ticks(ctx context.Context) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		alarm := wait.NewAlarm()
		defer context.AfterFunc(ctx, alarm.Wake)()
		if l.mail.Claim(alarm.Wake) {
			defer l.mail.Release()
		}
		_, onSystemClock := l.clock.(*systemClock)

		s := server{loop: l}
		cancelled := func() bool { return ctx.Err() != nil }
		for s.turn(l.clock.Now(), yield, cancelled) {
			switch {
			case s.deadline <= s.reading:
				runtime.Gosched()
			case s.due == wait.Forever:
				alarm.Sleep(wait.Forever)
			case onSystemClock:
				alarm.Sleep(s.deadline - s.reading)
				yieldToWaiting()
			default:
				l.clock.SleepUntil(ctx, s.deadline)
			}
		}
	}
}

// yieldToWaiting lets goroutines that have waited longer go first. Go puts one that
// a timer wakes on its processor's own queue, which holds 256 and comes before the
// shared one. Among thousands of overloaded loops, those that happen to be on
// time would stay so, and the others would starve.
func yieldToWaiting() {
	if runtime.NumGoroutine() > 256 {
		runtime.Gosched()
	}
}

// timeSlice is how long a loop that is behind runs ticks before others get a turn.
const timeSlice = 100 * time.Microsecond

// A server drives a loop that draws nothing, in turns, for Ticks or a Pool. Its
// frame is one wake-up, with the ticks that are then due.
type server struct {
	loop  *Loop
	state serverState

	measurement               // of the coming frame; its reading is when the last turn ended
	due         time.Duration // from the end of the frame until the loop has work again
	deadline    time.Duration // when the next turn should start, on the clock
	queued      time.Duration // how long this frame has waited between its turns
}

type serverState uint8

const (
	starting serverState = iota
	asleep               // between two frames
	behind               // in a frame that needs another turn
)

// turn runs the ticks that are due at now, for one time slice at most. It
// reports false if yield or stopped ended it.
func (s *server) turn(now time.Duration, yield func(Tick) bool, stopped func() bool) bool {
	switch s.state {
	case behind:
		s.resumeFrame(now)
		if !s.runFrame(now, yield, stopped) {
			return false
		}
		// The end of a frame may be a tick or none. Were that the whole turn, the
		// loop would get less of an overloaded machine than the others.
		if s.state == behind || s.deadline > s.reading {
			return true
		}
		s.beginFrame(s.reading)
	case asleep:
		s.beginFrame(now)
	default:
	}
	return s.runFrame(now, yield, stopped)
}

// runFrame runs the frame until it or the time slice that began at start ends.
func (s *server) runFrame(start time.Duration, yield func(Tick) bool, stopped func() bool) bool {
	l := s.loop
	for ticks := 0; l.tickDue(); ticks++ {
		if stopped() {
			return false
		}
		if ticks > 0 && s.sliceUsed(start) {
			s.state, s.deadline = behind, s.reading
			return true
		}
		if !l.runNext(yield) {
			return false
		}
	}
	if stopped() {
		return false
	}
	s.endFrame()
	return true
}

func (s *server) sliceUsed(start time.Duration) bool {
	s.reading = s.loop.clock.Now()
	return since(start, s.reading) >= timeSlice
}

func (s *server) beginFrame(now time.Duration) {
	l := s.loop
	s.addWait(now, s.deadline)
	if !l.hasReading {
		s.Elapsed = 0 // real time starts here
	}
	// The cap is meant for stalls, so a long sleep raises it. Half a cap on top
	// allows for the ordinary lateness of a wake-up.
	s.limit = max(l.game.Cap, exact.Add(s.due, l.game.Cap/2))
	s.Server, s.queued = true, 0
	l.begin(&s.measurement)
}

// resumeFrame drops the rest of a frame that has waited for a processor for
// longer than the cap, so that posts and statistics do not go stale.
func (s *server) resumeFrame(now time.Duration) {
	s.queued = exact.Add(s.queued, since(s.reading, now))
	if s.queued >= s.loop.game.Cap {
		s.loop.dropRestOfFrame()
	}
}

// endFrame runs the posted functions, and works out the sleep that follows.
func (s *server) endFrame() {
	l := s.loop
	l.finish()
	if l.mail.Run() {
		l.finish() // they may have set rates
	}
	s.state, s.measurement = asleep, l.measure()
	s.Work = max(s.Work-s.queued, 0)
	if !l.hasReading {
		s.due, s.deadline = 0, s.reading
		return
	}
	next := l.game.Main.Next()
	if lane := l.lanes.First(); lane != nil {
		next = min(next, lane.At)
	}
	if l.sync != nil {
		l.applyScale(l.speed())
	}
	s.due = l.game.Until(next)
	s.deadline = exact.Add(min(l.reading, s.reading), s.due) // the clock may have been set back
}
