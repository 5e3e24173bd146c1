package wait

import (
	"slices"
	"time"
)

const (
	firstMargin = 250 * time.Microsecond
	// Waking also wakes the runtime's monitor thread, which takes the processor for
	// about 20 µs some 100 µs later. The deadline should come after that.
	minMargin = 110 * time.Microsecond
	// A hand-written limiter sleeps until 2 ms before the deadline, and on Go's
	// timers then spins for 1.3 to 1.5 ms. These two keep the cost below that.
	maxMargin = 2 * time.Millisecond
	maxSpin   = 1200 * time.Microsecond
)

// A margin learns how long before a deadline a sleep must end, from how late
// the recent wake-ups were.
type margin struct {
	late  [64]time.Duration // a ring
	count int
}

func (m *margin) add(late time.Duration) {
	m.late[m.count%len(m.late)] = late
	m.count++
}

// get returns a little more than the second latest wake-up. One outlier then
// costs no CPU, and a machine that has become busy costs only two late frames.
func (m *margin) get() time.Duration {
	sorted := m.late
	late := sorted[:min(m.count, len(sorted))]
	if len(late) < 3 {
		return firstMargin
	}
	slices.Sort(late)
	high, usual := late[len(late)-2], late[len(late)/2]
	return min(high+high/4+minMargin, usual+maxSpin, maxMargin)
}
