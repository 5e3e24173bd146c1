package timer

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

const maxEmitRate = 1e6

// An Emitter counts out things at a rate that need not be whole, such as 2.5
// particles a second. The zero value emits nothing.
type Emitter struct {
	// Each nanosecond earns gain, and each thing costs cost.
	gain, cost, earned uint64
}

// NewEmitter returns an emitter with the given rate; see [Emitter.SetRate].
func NewEmitter(perSecond float64) Emitter {
	var e Emitter
	e.SetRate(perSecond)
	return e
}

// SetRate changes the rate and keeps the progress toward the next thing. A
// negative or NaN rate counts as 0, and one over a million as a million.
func (e *Emitter) SetRate(perSecond float64) {
	if !(perSecond > 0) {
		perSecond = 0
	}
	rate := exact.RatioOf(min(perSecond, maxEmitRate))
	cost := rate.Den * uint64(time.Second)
	earned, _ := exact.MulDiv(e.earned, cost, 0, max(e.cost, 1))
	*e = Emitter{gain: rate.Num, cost: cost, earned: uint64(earned)}
}

// Advance lets time pass and returns how many things to emit.
func (e *Emitter) Advance(elapsed time.Duration) int {
	if elapsed <= 0 || e.gain == 0 {
		return 0
	}
	var n time.Duration
	n, e.earned = exact.MulDiv(uint64(elapsed), e.gain, e.earned, e.cost)
	return toInt(n)
}
