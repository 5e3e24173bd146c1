package timer

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/queue"
)

// A Scheduler calls functions when they are due, in time order; ties run in the order
// in which they were scheduled. A callback may schedule and cancel tasks. A delay that
// it gives counts from its own due time, not from the end of the step. The zero value
// is ready. A Scheduler is not safe for concurrent use, and must not be copied.
//
// Tasks wait in a heap, so each costs the logarithm of their number.
type Scheduler struct {
	now, end time.Duration
	tasks    queue.Queue[*Task]
	added    uint64
	running  bool
	deferred []*Task // scheduled with no delay during this Advance
}

// A Task is a function that is waiting in a [Scheduler].
type Task struct {
	scheduler *Scheduler
	fn        func() // nil once it has finished or been stopped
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
		s.deferred = append(s.deferred, t)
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

// Stop cancels a task. It does nothing if the task is nil or has finished.
func (t *Task) Stop() {
	if t != nil && t.fn != nil {
		t.fn = nil
		t.scheduler.tasks.Remove(&t.entry)
	}
}

// Now returns the total time advanced or, inside a callback, its due time.
func (s *Scheduler) Now() time.Duration { return s.now }

// Advance lets time pass and calls the functions that are due.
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
	for _, t := range s.deferred {
		if t.fn != nil {
			s.tasks.Put(&t.entry, s.now)
		}
	}
	clear(s.deferred)
	s.deferred = s.deferred[:0]
}
