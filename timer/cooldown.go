package timer

import "time"

// A Cooldown lets something happen at most once in a period, at the same rate
// at any frame rate. It starts ready, and stores up no shots while idle.
type Cooldown struct{ period, left time.Duration }

// NewCooldown returns a ready cooldown. With a period of 0 or less it fires
// once in every step with the trigger held.
func NewCooldown(period time.Duration) Cooldown { return Cooldown{period: period} }

// Advance lets time pass, with the trigger held or not, and returns the number
// of shots. A step in which no time passes fires none.
func (c *Cooldown) Advance(elapsed time.Duration, held bool) int {
	elapsed = max(elapsed, 0)
	switch {
	case !held || elapsed <= c.left:
		c.left = max(c.left-elapsed, 0)
		return 0
	case c.period <= 0:
		return 1
	}
	// A shot that falls on the very end of the step belongs to the next.
	afterFirst := elapsed - c.left - 1
	c.left = c.period - 1 - afterFirst%c.period
	return toInt(afterFirst/c.period + 1)
}

// SetPeriod changes the period, counted from the last shot, so a power-up gives no free
// shot. A cooldown that is ready stays so.
func (c *Cooldown) SetPeriod(period time.Duration) {
	if c.left > 0 {
		sinceShot := c.period - c.left
		c.left = max(period, sinceShot) - sinceShot
	}
	c.period = period
}

// Remaining returns the time until the cooldown is ready; 0 if it is.
func (c *Cooldown) Remaining() time.Duration { return c.left }
