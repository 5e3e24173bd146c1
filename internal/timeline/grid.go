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

// Ahead returns the game time at which the nth tick from now ends, and that of
// the tick after it.
func (g *Grid) Ahead(n int64) (end, following time.Duration) {
	ends := g.ends
	ends.Skip(n)
	return ends.Last, ends.Next
}
