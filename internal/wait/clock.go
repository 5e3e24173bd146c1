package wait

import "time"

// A Clock is the most precise monotonic clock of the system, counted from when
// it was made. Made inside a testing/synctest bubble, it follows the bubble.
type Clock struct {
	epoch     time.Time
	counter   time.Duration // readCounter at the epoch
	simulated bool
}

// NewClock returns a clock that reads 0 now.
func NewClock() Clock { return Clock{time.Now(), readCounter(), Simulated()} }

// Now returns the clock's reading.
func (c *Clock) Now() time.Duration {
	if hasCounter && !c.simulated {
		return readCounter() - c.counter
	}
	return time.Since(c.epoch)
}

// Behind returns how much less c reads than other.
func (c *Clock) Behind(other *Clock) time.Duration {
	if hasCounter && !c.simulated {
		return c.counter - other.counter
	}
	return c.epoch.Sub(other.epoch)
}

// Simulated reports whether the caller is in a testing/synctest bubble, where
// time moves only while goroutines block on the runtime's timers, so that a
// spin or an OS sleep would never end. Only a bubble's clock has no monotonic
// reading.
func Simulated() bool {
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // Equal ignores the monotonic reading
}
