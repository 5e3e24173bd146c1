package timer

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/queue"
)

// A Scheduler calls functions when their time comes, in time order, and on a
// tie in the order in which they were scheduled. They may schedule and cancel;
// a delay given then counts from their own time, not from the end of the step.
// The zero value is ready. It belongs to one goroutine and must not be copied.
type Scheduler struct {
	now, end time.Duration
	tasks    queue.Queue[*Task]
	added    uint64
	running  bool
	held     []*Task // scheduled with no delay during this Advance
}

// A Task is a function that is waiting in a [Scheduler].
type Task struct {
	scheduler *Scheduler
	fn        func() // nil once it is over
	period    time.Duration
	entry     queue.Entry[*Task]
}

// After calls fn once, after the delay. With a delay of 0 or less it is called
// in the next Advance, so a function that keeps scheduling itself cannot hang.
func (s *Scheduler) After(delay time.Duration, fn func()) *Task {
	s.added++
	t := &Task{scheduler: s, fn: fn}
	t.entry.Order, t.entry.Value = s.added, t
	switch {
	case fn == nil:
	case delay <= 0 && s.running:
		s.held = append(s.held, t)
	default:
		s.tasks.Put(&t.entry, exact.Add(s.now, max(delay, 0)))
	}
	return t
}

// Every calls fn at the end of each period. With a period of 0 or less it is
// never called.
func (s *Scheduler) Every(period time.Duration, fn func()) *Task {
	if period <= 0 {
		fn = nil
	}
	t := s.After(period, fn)
	t.period = period
	return t
}

// Stop cancels a task. It does nothing to a nil one or one that is over.
func (t *Task) Stop() {
	if t != nil && t.fn != nil {
		t.fn = nil
		t.scheduler.tasks.Remove(&t.entry)
	}
}

// Now returns the time that has passed; inside a function, that function's time.
func (s *Scheduler) Now() time.Duration { return s.now }

// Advance lets time pass and calls what falls due.
func (s *Scheduler) Advance(elapsed time.Duration) {
	s.end = min(exact.Add(s.end, max(elapsed, 0)), exact.Horizon)
	if s.running {
		return
	}
	s.running = true
	defer s.stop()
	for first := s.tasks.First(); first != nil && first.At <= s.end; first = s.tasks.First() {
		t, fn := first.Value, first.Value.fn
		s.now = first.At
		if t.period > 0 {
			s.tasks.Put(first, exact.Add(first.At, t.period))
		} else {
			t.Stop()
		}
		fn()
	}
	s.now = s.end
}

func (s *Scheduler) stop() {
	s.running = false
	for _, t := range s.held {
		if t.fn != nil {
			s.tasks.Put(&t.entry, s.now)
		}
	}
	clear(s.held)
	s.held = s.held[:0]
}
