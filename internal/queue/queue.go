// Package queue orders things by the time at which they are due.
package queue

import (
	"slices"
	"time"
)

// An Entry is one thing's place in a Queue. Its owner keeps it, so queueing
// allocates nothing and removal needs no search.
type Entry[T any] struct {
	At    time.Duration
	Order uint64 // settles ties: the lowest goes first
	Value T
	place int // index in the heap plus one; 0 when not queued
}

// Queued reports whether e is in a queue.
func (e *Entry[T]) Queued() bool { return e.place != 0 }

func (e *Entry[T]) before(other *Entry[T]) bool {
	return e.At < other.At || e.At == other.At && e.Order < other.Order
}

// A Queue is a binary heap of entries. The zero value is empty.
type Queue[T any] struct{ heap []*Entry[T] }

// Len returns the number of entries.
func (q *Queue[T]) Len() int { return len(q.heap) }

// Entries returns a new list of the entries, in no order.
func (q *Queue[T]) Entries() []*Entry[T] { return slices.Clone(q.heap) }

// First returns the entry that is due first, or nil.
func (q *Queue[T]) First() *Entry[T] {
	if len(q.heap) == 0 {
		return nil
	}
	return q.heap[0]
}

// Put makes e due at the given time, whether or not it is queued already.
func (q *Queue[T]) Put(e *Entry[T], at time.Duration) {
	e.At = at
	if !e.Queued() {
		q.heap = append(q.heap, e)
		e.place = len(q.heap)
	}
	q.sift(e, e.place-1)
}

// Remove takes e out, if it is queued.
func (q *Queue[T]) Remove(e *Entry[T]) {
	if !e.Queued() {
		return
	}
	n := len(q.heap) - 1
	last := q.heap[n]
	q.heap[n] = nil
	q.heap = q.heap[:n]
	if last != e {
		q.sift(last, e.place-1)
	}
	e.place = 0
}

// sift moves the hole at i to where e belongs, and fills it with e.
func (q *Queue[T]) sift(e *Entry[T], i int) {
	for i > 0 && e.before(q.heap[(i-1)/2]) {
		q.set(i, q.heap[(i-1)/2])
		i = (i - 1) / 2
	}
	for child := 2*i + 1; child < len(q.heap); child = 2*i + 1 {
		if child+1 < len(q.heap) && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		if !q.heap[child].before(e) {
			break
		}
		q.set(i, q.heap[child])
		i = child
	}
	q.set(i, e)
}

func (q *Queue[T]) set(i int, e *Entry[T]) {
	q.heap[i] = e
	e.place = i + 1
}
