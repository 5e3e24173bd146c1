package timer

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

const maxEmitRate = 1e6

// An Emitter counts how many items to emit at a rate that may be fractional, such as
// 2.5 particles a second. The zero value emits nothing.
type Emitter struct {
	// The rate is the exact fraction num/den of items per nanosecond. remainder/den is
	// the progress toward the next item.
	num, den, remainder uint64
}

// NewEmitter returns an emitter with the given rate; see [Emitter.SetRate].
func NewEmitter(perSecond float64) Emitter {
	var e Emitter
	e.SetRate(perSecond)
	return e
}

// SetRate changes the rate and keeps the progress toward the next item. A
// negative or NaN rate counts as 0, and one over a million as a million.
func (e *Emitter) SetRate(perSecond float64) {
	if !(perSecond > 0) {
		perSecond = 0
	}
	rate := exact.RatioOf(min(perSecond, maxEmitRate))
	den := rate.Den * uint64(time.Second)
	remainder, _ := exact.MulDiv(e.remainder, den, 0, max(e.den, 1))
	*e = Emitter{num: rate.Num, den: den, remainder: uint64(remainder)}
}

// Advance lets time pass and returns how many items to emit.
func (e *Emitter) Advance(elapsed time.Duration) int {
	if elapsed <= 0 || e.num == 0 {
		return 0
	}
	var n time.Duration
	n, e.remainder = exact.MulDiv(uint64(elapsed), e.num, e.remainder, e.den)
	return toInt(n)
}
