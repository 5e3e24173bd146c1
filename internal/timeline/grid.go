package timeline

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A Grid is the game times at which the ticks of one rate end: the main ticks
// or a lane's.
type Grid struct {
	ends   exact.Cadence
	index  int64   // of the next tick
	dt     float64 // 1/rate
	rate   float64
	wanted float64 // the rate last requested, which may not have started yet
}

// NewGrid returns a grid whose first tick ends one period after start.
func NewGrid(rate float64, start time.Duration) Grid {
	return Grid{ends: exact.NewCadence(rate, start), dt: 1 / rate, rate: rate, wanted: rate}
}

// Next returns the game time at which the next tick ends.
func (g *Grid) Next() time.Duration { return g.ends.Next }

// Last returns the game time at which the next tick starts.
func (g *Grid) Last() time.Duration { return g.ends.Last }

// Peek returns the next tick.
func (g *Grid) Peek() Tick {
	return Tick{Index: g.index, Dt: g.dt, Delta: g.ends.Next - g.ends.Last, Time: g.ends.Next}
}

// SetIndex puts the grid where it would be had it run from game time 0 at the rate
// last requested. It reports false, and does nothing, if there is no such tick.
func (g *Grid) SetIndex(index int64) bool {
	fresh := NewGrid(g.wanted, 0)
	if index < 0 || index >= fresh.ends.Due(exact.Horizon) {
		return false
	}
	fresh.ends.Skip(index)
	fresh.index = index
	*g = fresh
	return true
}

// Set makes a valid tick the next one.
func (g *Grid) Set(next Tick) {
	if 1/g.wanted != next.Dt {
		g.wanted = exact.RateOf(next.Dt)
	}
	// Only on a grid that began at 0 is the fraction of a nanosecond known.
	if !g.SetIndex(next.Index) || g.Next() != next.Time {
		g.ends = exact.CadenceAt(g.wanted, next.Time)
	}
	g.index, g.dt, g.rate, g.ends.Last = next.Index, next.Dt, g.wanted, next.Time-next.Delta
}

// Remainder returns the fraction of a nanosecond after Next.
func (g *Grid) Remainder() uint64 { return g.ends.Remainder() }

// SetExactly sets all that decides the ticks to come. The rate must be in range. It
// reports false, and does nothing, if no grid could have been so.
func (g *Grid) SetExactly(index int64, rate float64, last, next time.Duration, remainder uint64) bool {
	exactly := Grid{ends: exact.CadenceAt(rate, next), index: index, dt: 1 / rate, rate: rate, wanted: rate}
	exactly.ends.Last = last
	if last < 0 || !exactly.ends.SetRemainder(remainder) || !exactly.Peek().Valid() {
		return false
	}
	*g = exactly
	return true
}

// Period returns the game time between ticks, rounded down.
func (g *Grid) Period() time.Duration { return g.ends.Period() }

// Rate returns the rate last requested.
func (g *Grid) Rate() float64 { return g.wanted }

// RequestRate notes a rate for [Grid.StartRate] to switch to.
func (g *Grid) RequestRate(rate float64) { g.wanted = rate }

// StartRate switches to the requested rate at game time now. The new rate
// counts from the last tick. Ticks that would then lie in the past are left
// out, so going from a slow rate to a fast one causes no burst.
func (g *Grid) StartRate(now time.Duration) {
	if g.wanted == g.rate {
		return
	}
	index, last := g.index, g.ends.Last
	*g = NewGrid(g.wanted, last)
	g.SkipTo(now)
	g.index, g.ends.Last = index, last
}

// SkipTo passes over the ticks that end at or before t.
func (g *Grid) SkipTo(t time.Duration) { g.index += g.ends.SkipTo(t) }

// Ahead returns the game times at which the nth tick from now, and the tick after it,
// end.
func (g *Grid) Ahead(n int64) (end, following time.Duration) {
	ends := g.ends
	ends.Skip(n)
	return ends.Last, ends.Next
}
