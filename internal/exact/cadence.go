package exact

import (
	"math"
	"time"
)

// The range of every rate, per second.
const (
	MinRate = 0.001
	MaxRate = 100000
)

// Horizon is the latest time that a Cadence can be asked about: 292 years,
// less room for one more step at the slowest rate.
const Horizon = math.MaxInt64 - time.Hour

// A Cadence is a series of steps at an exact rate: step k falls
// ⌊(k+1)·10⁹/rate⌋ ns after its start.
type Cadence struct {
	Last time.Duration // the latest step, or the start
	Next time.Duration // the next step

	// The period is whole + part/den ns, and Next is short by remainder/den ns.
	whole                time.Duration
	part, remainder, den uint64
}

// NewCadence returns the steps at rate, which must be from MinRate to MaxRate.
func NewCadence(rate float64, start time.Duration) Cadence {
	c := CadenceAt(rate, start)
	c.Step()
	return c
}

// CadenceAt returns the steps at rate of which the next falls exactly at next.
func CadenceAt(rate float64, next time.Duration) Cadence {
	r := RatioOf(rate)
	period := r.Den * uint64(time.Second)
	return Cadence{Next: next, whole: time.Duration(period / r.Num), part: period % r.Num, den: r.Num}
}

// RateOf returns the rate whose step is dt seconds.
func RateOf(dt float64) float64 {
	r := RatioOf(min(max(1/dt, MinRate), MaxRate))
	return float64(r.Num) / float64(r.Den)
}

// Remainder returns the fraction of a nanosecond by which Next is short, in a unit
// that depends on the rate.
func (c *Cadence) Remainder() uint64 { return c.remainder }

// SetRemainder sets what Remainder returns, and reports whether it is in range.
func (c *Cadence) SetRemainder(remainder uint64) bool {
	c.remainder = remainder % c.den
	return remainder < c.den
}

// Period returns the time between steps, rounded down.
func (c *Cadence) Period() time.Duration { return c.whole }

// Step passes one step.
func (c *Cadence) Step() {
	c.Last = c.Next
	c.Next += c.whole
	c.remainder += c.part
	if c.remainder >= c.den {
		c.remainder -= c.den
		c.Next++
	}
}

// Due returns how many of the next steps fall at or before t.
func (c *Cadence) Due(t time.Duration) int64 {
	if t < c.Next {
		return 0
	}
	n, _ := MulDiv(uint64(t-c.Next), c.den, c.den-c.remainder-1, c.periodTimesDen())
	return int64(n) + 1
}

// Skip passes n steps at the cost of one.
func (c *Cadence) Skip(n int64) {
	if n <= 0 {
		return
	}
	gap, remainder := MulDiv(uint64(n-1), c.periodTimesDen(), c.remainder, c.den)
	c.Next, c.remainder = c.Next+gap, remainder
	c.Step()
}

// SkipTo passes the steps that fall at or before t, and returns their number.
func (c *Cadence) SkipTo(t time.Duration) int64 {
	if t < c.Next {
		return 0
	}
	c.Step() // there is usually just one, which needs no division
	more := c.Due(t)
	c.Skip(more)
	return 1 + more
}

func (c *Cadence) periodTimesDen() uint64 { return uint64(c.whole)*c.den + c.part }
