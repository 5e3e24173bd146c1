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
// less room for one more beat at the slowest rate.
const Horizon = math.MaxInt64 - time.Hour

// A Cadence is a series of beats at an exact rate: beat k falls
// ⌊(k+1)·10⁹/rate⌋ ns after its start.
type Cadence struct {
	Last time.Duration // the latest beat, or the start
	Next time.Duration // the coming beat

	// The period is whole + part/den ns, and Next is short by carry/den ns.
	whole            time.Duration
	part, carry, den uint64
}

// NewCadence returns the beats at rate, which must be from MinRate to MaxRate.
func NewCadence(rate float64, start time.Duration) Cadence {
	r := RatioOf(rate)
	period := r.Den * uint64(time.Second)
	c := Cadence{Next: start, whole: time.Duration(period / r.Num), part: period % r.Num, den: r.Num}
	c.Step()
	return c
}

// Period returns the time between beats, rounded down.
func (c *Cadence) Period() time.Duration { return c.whole }

// Step passes one beat.
func (c *Cadence) Step() {
	c.Last = c.Next
	c.Next += c.whole
	if c.carry += c.part; c.carry >= c.den {
		c.carry -= c.den
		c.Next++
	}
}

// AfterNext returns the beat that follows the coming one.
func (c *Cadence) AfterNext() time.Duration {
	if c.carry+c.part >= c.den {
		return c.Next + c.whole + 1
	}
	return c.Next + c.whole
}

// Due returns how many of the coming beats fall at or before t.
func (c *Cadence) Due(t time.Duration) int64 {
	if t < c.Next {
		return 0
	}
	n, _ := MulDiv(uint64(t-c.Next), c.den, c.den-c.carry-1, c.periodTimesDen())
	return int64(n) + 1
}

// Skip passes n beats at the cost of one.
func (c *Cadence) Skip(n int64) {
	if n <= 0 {
		return
	}
	gap, carry := MulDiv(uint64(n-1), c.periodTimesDen(), c.carry, c.den)
	c.Next, c.carry = c.Next+gap, carry
	c.Step()
}

func (c *Cadence) periodTimesDen() uint64 { return uint64(c.whole)*c.den + c.part }
