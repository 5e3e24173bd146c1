package timer

import (
	"cmp"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// Events is a [Scheduler] that holds the game's own values in place of functions,
// and so can be saved. Events come in time order; ties in the order in which they
// were added. The zero value is ready. It is not safe for concurrent use, and must
// not be copied.
type Events[E any] struct {
	now, end time.Duration
	lastID   EventID
	waiting  []event[E] // latest first
	deferred []event[E] // added with no delay during this Advance
	running  bool
}

// An EventID names an event that is waiting, for [Events.Stop]. It is never 0, and
// still holds after saving and loading.
type EventID uint64

type event[E any] struct {
	At     time.Duration `json:"at_ns"`
	ID     EventID       `json:"id"`
	Period time.Duration `json:"period_ns,omitzero"`
	Value  E             `json:"value"`
}

func latestFirst[E any](a, b event[E]) int {
	return cmp.Or(cmp.Compare(b.At, a.At), cmp.Compare(b.ID, a.ID))
}

// After adds an event that comes once, after the delay. With a delay of 0 or less
// it comes in the next Advance, so one that keeps adding itself cannot hang.
func (s *Events[E]) After(delay time.Duration, value E) EventID { return s.add(delay, 0, value) }

// Every adds an event that comes at the end of each period. With a period of 0 or
// less it never comes, and the ID is 0.
func (s *Events[E]) Every(period time.Duration, value E) EventID {
	if period <= 0 {
		return 0
	}
	return s.add(period, period, value)
}

func (s *Events[E]) add(delay, period time.Duration, value E) EventID {
	s.lastID++
	e := event[E]{exact.Add(s.now, max(delay, 0)), s.lastID, period, value}
	if delay <= 0 && s.running {
		s.deferred = append(s.deferred, e)
	} else {
		s.insert(e)
	}
	return e.ID
}

func (s *Events[E]) insert(e event[E]) {
	i, _ := slices.BinarySearchFunc(s.waiting, e, latestFirst)
	s.waiting = slices.Insert(s.waiting, i, e)
}

// Stop cancels an event. It does nothing if there is no such event waiting.
func (s *Events[E]) Stop(id EventID) {
	isIt := func(e event[E]) bool { return e.ID == id }
	s.waiting, s.deferred = slices.DeleteFunc(s.waiting, isIt), slices.DeleteFunc(s.deferred, isIt)
}

// Now returns the total time advanced or, while an event is handled, its due time.
func (s *Events[E]) Now() time.Duration { return s.now }

// Advance lets time pass, and calls handle with each event that is due. handle may
// add and stop events. A delay that it gives counts from its event's due time.
func (s *Events[E]) Advance(elapsed time.Duration, handle func(E)) {
	s.end = min(exact.Add(s.end, max(elapsed, 0)), exact.Horizon)
	if s.running {
		return
	}
	s.running = true
	defer s.finish()
	for last := len(s.waiting) - 1; last >= 0 && s.waiting[last].At <= s.end; last = len(s.waiting) - 1 {
		e := s.waiting[last]
		s.now, s.waiting = e.At, slices.Delete(s.waiting, last, last+1)
		if e.Period > 0 {
			e.At = exact.Add(e.At, e.Period)
			s.insert(e)
		}
		handle(e.Value)
	}
	s.now = s.end
}

func (s *Events[E]) finish() {
	s.running = false
	for _, e := range s.deferred {
		e.At = s.now
		s.insert(e)
	}
	s.deferred = slices.Delete(s.deferred, 0, len(s.deferred))
}
