package wait

import "time"

// A Clock is the monotonic system clock, counted from when it was made.
type Clock struct{ epoch time.Time }

// NewClock returns a clock that reads 0 now.
func NewClock() Clock { return Clock{time.Now()} }

// Now returns the clock's reading.
func (c *Clock) Now() time.Duration { return time.Since(c.epoch) }

// Behind returns how much less c reads than other.
func (c *Clock) Behind(other *Clock) time.Duration { return c.epoch.Sub(other.epoch) }

// Simulated reports whether the caller is in a testing/synctest bubble, where
// time moves only while goroutines block on the runtime's timers, so that a
// spin or an OS sleep would never end. Only a bubble's clock has no monotonic
// reading.
func Simulated() bool {
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // Equal ignores the monotonic reading
}
