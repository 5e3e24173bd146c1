package scheduler

// A list is a first-in, first-out queue of jobs, linked through the jobs
// themselves so that moving one allocates nothing. The zero value is empty.
type list struct{ ring link }

// A link is a job's place in a list.
type link struct {
	job        *Job
	prev, next *link
}

// unlink takes k out of whichever list it is in, if any.
func (k *link) unlink() {
	if k.next != nil {
		k.prev.next, k.next.prev = k.next, k.prev
		k.prev, k.next = nil, nil
	}
}

// first returns the oldest job, or nil.
func (l *list) first() *Job {
	if l.ring.next == nil {
		return nil
	}
	return l.ring.next.job
}

// push moves j to the end of l.
func (l *list) push(j *Job) {
	j.unlink()
	l.attach(&j.link, &j.link)
}

// take moves all of other to the end of l.
func (l *list) take(other *list) {
	if other.first() != nil {
		l.attach(other.ring.next, other.ring.prev)
		other.ring = link{}
	}
}

func (l *list) attach(first, last *link) {
	if l.ring.next == nil {
		l.ring.prev = &l.ring
	}
	first.prev, l.ring.prev.next = l.ring.prev, first
	last.next, l.ring.prev = &l.ring, last
}

// wheelSize is how many slots a wheel looks ahead.
const wheelSize = 1024

// A wheel is a timing wheel: it sorts jobs by the numbered slot of time in
// which they are due, at a cost that does not grow with their number. The zero
// value is empty and at slot 0.
type wheel struct {
	slots   [wheelSize]list
	current int64
}

// put adds j to a future slot, and returns that slot. For one beyond the
// wheel's reach it uses the furthest within it.
func (w *wheel) put(j *Job, slot int64) int64 {
	slot = min(max(slot, w.current+1), w.current+wheelSize)
	w.slots[slot%wheelSize].push(j)
	return slot
}

// advance moves the jobs that are due up to the given slot to the end of due.
func (w *wheel) advance(slot int64, due *list) {
	for s := w.current + 1; s <= min(slot, w.current+wheelSize); s++ {
		due.take(&w.slots[s%wheelSize])
	}
	w.current = max(w.current, slot)
}

// next returns the first slot that holds a job.
func (w *wheel) next() (slot int64, ok bool) {
	for s := w.current + 1; s <= w.current+wheelSize; s++ {
		if w.slots[s%wheelSize].first() != nil {
			return s, true
		}
	}
	return 0, false
}
