// Package queue orders things by the time at which they are due. It gives container/heap a type.
package queue

import (
	"container/heap"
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

// A Queue holds entries. The zero value is empty.
type Queue[T any] struct{ heap entries[T] }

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
	if e.Queued() {
		heap.Fix(&q.heap, e.place-1)
	} else {
		heap.Push(&q.heap, e)
	}
}

// Remove takes e out, if it is queued.
func (q *Queue[T]) Remove(e *Entry[T]) {
	if e.Queued() {
		heap.Remove(&q.heap, e.place-1)
	}
}

// entries is a heap.Interface.
type entries[T any] []*Entry[T]

func (h entries[T]) Len() int { return len(h) }

func (h entries[T]) Less(i, j int) bool {
	return h[i].At < h[j].At || h[i].At == h[j].At && h[i].Order < h[j].Order
}

func (h entries[T]) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i+1, j+1
}

func (h *entries[T]) Push(entry any) {
	e := entry.(*Entry[T]) //nolint:forcetypeassert // Put pushes nothing else
	*h = append(*h, e)
	e.place = len(*h)
}

func (h *entries[T]) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	*h = slices.Delete(*h, last, last+1)
	e.place = 0
	return e
}
