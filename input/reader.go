package input

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

const maxEvents = 1 << 14

type kind uint8

const (
	press kind = iota
	release
	move
	tilt
	point
	releaseAll
)

type event[A comparable] struct {
	at      time.Duration
	arrival uint64
	value   float64
	action  A
	kind    kind
	untimed bool // it has no time of its own
}

func byArrival[A comparable](a, b event[A]) int { return cmp.Compare(a.arrival, b.arrival) }

func byTime[A comparable](a, b event[A]) int {
	return cmp.Or(cmp.Compare(a.at, b.at), byArrival(a, b))
}

// A reader is the events that one side, ticks or frames, has yet to be given.
type reader[A comparable] struct {
	events   []event[A] // those from head on are waiting
	head     int
	unsorted bool
	untimed  bool // some waiting event is
	tally    tally[A]
}

func (r *reader[A]) add(e event[A]) {
	if len(r.events)-r.head == maxEvents {
		r.apply(r.waiting()[:maxEvents/2])
	}
	// Reuse the room of applied events, if there is enough to pay for the copy.
	if len(r.events) == maxEvents || len(r.events) == cap(r.events) && r.head >= len(r.events)/2 {
		r.events, r.head = slices.Delete(r.events, 0, r.head), 0
	}
	if n := len(r.events); n > r.head && e.at < r.events[n-1].at {
		r.unsorted = true
	}
	r.untimed = r.untimed || e.untimed
	r.events = append(r.events, e)
}

// waiting returns the waiting events in time order.
func (r *reader[A]) waiting() []event[A] {
	waiting := r.events[r.head:]
	if r.unsorted {
		slices.SortFunc(waiting, byTime)
		r.unsorted = false
	}
	return waiting
}

// catchUp adds the events up to time t to the tally.
func (r *reader[A]) catchUp(t time.Duration) {
	waiting := r.waiting()
	due := waiting[:sort.Search(len(waiting), func(i int) bool { return waiting[i].at > t })]
	if r.untimed {
		placeUntimed(due)
		r.untimed = false
	}
	r.apply(due)
}

// placeUntimed puts each event that has no time after those that arrived before
// it. Were it to go first, a timed press and its untimed release would swap,
// and the key would stick.
func placeUntimed[A comparable](events []event[A]) {
	slices.SortFunc(events, byArrival)
	var latest time.Duration
	for i := range events {
		if e := &events[i]; e.untimed {
			e.at = latest
		} else {
			latest = max(latest, e.at)
		}
	}
	slices.SortFunc(events, byTime)
}

// apply tallies the first waiting events.
func (r *reader[A]) apply(events []event[A]) {
	for i := range events {
		r.tally.add(&events[i])
	}
	if r.head += len(events); r.head == len(r.events) {
		r.events, r.head = r.events[:0], 0
	}
}
