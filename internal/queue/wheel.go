package queue

// A Link is one thing's place in a List. Its owner keeps it.
type Link[T any] struct {
	Value      T
	prev, next *Link[T]
}

// Unlink takes k out of whichever list it is in, if any.
func (k *Link[T]) Unlink() {
	if k.next != nil {
		k.prev.next, k.next.prev = k.next, k.prev
		k.prev, k.next = nil, nil
	}
}

// A List is a first-in, first-out queue. The zero value is empty.
type List[T any] struct{ ring Link[T] }

// First returns the oldest link, or nil.
func (l *List[T]) First() *Link[T] {
	if l.ring.next == &l.ring {
		return nil
	}
	return l.ring.next
}

// After returns the link that follows k in l, or nil. k may be nil.
func (l *List[T]) After(k *Link[T]) *Link[T] {
	if k == nil || k.next == &l.ring {
		return nil
	}
	return k.next
}

// Push moves k to the end of l.
func (l *List[T]) Push(k *Link[T]) {
	k.Unlink()
	l.attach(k, k)
}

// Take moves all of other to the end of l.
func (l *List[T]) Take(other *List[T]) {
	if first := other.First(); first != nil {
		l.attach(first, other.ring.prev)
		other.ring = Link[T]{}
	}
}

func (l *List[T]) attach(first, last *Link[T]) {
	if l.ring.next == nil {
		l.ring.prev = &l.ring
	}
	first.prev, l.ring.prev.next = l.ring.prev, first
	last.next, l.ring.prev = &l.ring, last
}

// Slots is how many beats a Wheel looks ahead.
const Slots = 1024

// A Wheel sorts things by the numbered beat at which they are due, at a cost
// that, unlike a heap's, does not grow with their number. The zero value is
// empty and at beat 0.
type Wheel[T any] struct {
	slots [Slots]List[T]
	beat  int64 // the last that was turned to
}

// Put files k under a coming beat, and returns it. For a beat out of the
// wheel's reach that is the nearest within it.
func (w *Wheel[T]) Put(k *Link[T], beat int64) int64 {
	beat = min(max(beat, w.beat+1), w.beat+Slots)
	w.slots[beat%Slots].Push(k)
	return beat
}

// Turn moves all that is due up to the given beat to the end of due.
func (w *Wheel[T]) Turn(beat int64, due *List[T]) {
	for b := w.beat + 1; b <= min(beat, w.beat+Slots); b++ {
		due.Take(&w.slots[b%Slots])
	}
	w.beat = max(w.beat, beat)
}

// Next returns the first beat at which anything is due.
func (w *Wheel[T]) Next() (beat int64, ok bool) {
	for b := w.beat + 1; b <= w.beat+Slots; b++ {
		if w.slots[b%Slots].First() != nil {
			return b, true
		}
	}
	return 0, false
}
