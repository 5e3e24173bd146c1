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
	hold       // down, with no press
	release
	move
	setAxis
	setPosition
	releaseAll
	reset // releaseAll, for one action
)

type event[A comparable] struct {
	at      time.Duration
	arrival uint64
	value   float64
	action  A
	kind    kind
}

func byTime[A comparable](a, b event[A]) int {
	return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.arrival, b.arrival))
}

// A reader queues the events that one consumer, Tick or Frame, has not read yet.
type reader[A comparable] struct {
	events   []event[A] // events[head:] are waiting
	head     int
	unsorted bool
	sums     accumulator[A]
}

func (r *reader[A]) add(e event[A]) {
	if len(r.events)-r.head == maxEvents {
		r.apply(r.waiting()[:maxEvents/2])
	}
	// Reclaim the space of applied events, once there are enough to justify the copy.
	if len(r.events) == maxEvents || len(r.events) == cap(r.events) && r.head >= len(r.events)/2 {
		r.events, r.head = slices.Delete(r.events, 0, r.head), 0
	}
	if n := len(r.events); n > r.head && e.at < r.events[n-1].at {
		r.unsorted = true
	}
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

// catchUp adds the events up to time t to the accumulator.
func (r *reader[A]) catchUp(t time.Duration) {
	waiting := r.waiting()
	r.apply(waiting[:sort.Search(len(waiting), func(i int) bool { return waiting[i].at > t })])
}

// apply accumulates events, a prefix of the waiting ones, and dequeues them.
func (r *reader[A]) apply(events []event[A]) {
	for i := range events {
		r.sums.add(&events[i])
	}
	r.head += len(events)
	if r.head == len(r.events) {
		r.events, r.head = r.events[:0], 0
	}
}
