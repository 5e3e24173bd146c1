// Package ticks is what a session's simulation and its protocol share: the times of the ticks,
// their input, and their hashes.
package ticks

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/netplay/internal/inputs"
)

const (
	// Never is a tick that does not come.
	Never = math.MaxInt64
	// Max bounds the ticks that a packet or a save may name.
	Max = 1 << 36
	// MaxSeats is the most players in a game.
	MaxSeats = 8
)

// A Grid gives the ticks of a game, which are the same on every machine.
type Grid struct {
	Rate  float64
	first exact.Cadence
}

// NewGrid returns the ticks at a rate.
func NewGrid(rate float64) Grid { return Grid{rate, exact.NewCadence(rate, 0)} }

// Tick returns a tick, whose Real is its Time.
func (g *Grid) Tick(index int64) steady.Tick {
	c := g.first
	c.Skip(index)
	return steady.Tick{Index: index, Dt: 1 / g.Rate, Delta: c.Next - c.Last, Time: c.Next, Real: c.Next}
}

// Start returns the game time at which a tick starts.
func (g *Grid) Start(index int64) time.Duration {
	tick := g.Tick(index)
	return tick.Time - tick.Delta
}

// In returns how many ticks end within a game time.
func (g *Grid) In(d time.Duration) int64 { return g.first.Due(min(d, exact.Horizon)) }

// Period returns the length of a tick.
func (g *Grid) Period() time.Duration { return g.first.Period() }

// SetGameTime puts a loop at a game time, with the ticks before it done.
func SetGameTime(loop *steady.Loop, grid *Grid, gameTime time.Duration) error {
	if err := loop.SetTick(grid.In(gameTime)); err != nil {
		return err
	}
	position := loop.Position()
	position.Time = gameTime
	return loop.SetPosition(position)
}

// A Feed is what the protocol gives the simulation, and gets back.
type Feed struct {
	Grid
	Logs   []*inputs.Log // of each seat
	Hashes Hashes
}

// Kept is how many hashes are remembered: those of the longest round trip and prediction, at the highest tick rate.
const Kept = 2048

// Hashes are those of the recent confirmed ticks. Each is a sum of all so far, so any that
// gets through finds a desync, even one that has healed. The zero value takes none.
type Hashes struct {
	every, from int64 // ticks
	next        int64 // the index of the next; tick t's index is (t+1)/every − 1
	sum         uint32
	recent      [Kept]uint32
}

// Begin restarts the sums at tick, with one hash for each every ticks. If every is 0, hashing stops.
func (h *Hashes) Begin(tick, every int64) {
	h.every, h.from, h.sum = every, tick, 0
	h.next = tick / max(every, 1)
}

// IsOn reports whether hashes are taken.
func (h *Hashes) IsOn() bool { return h.every > 0 }

// Due reports whether a tick is to be hashed.
func (h *Hashes) Due(tick int64) bool { return h.every > 0 && tick >= h.from && (tick+1)%h.every == 0 }

// Add adds the hash of the tick that is due.
func (h *Hashes) Add(hash uint64) {
	mixed := (hash ^ hash>>32 + uint64(h.next)) * 0x9e3779b97f4a7c15
	h.sum += uint32((mixed ^ mixed>>29) * 0xbf58476d1ce4e5b9 >> 32)
	h.recent[h.next%Kept] = h.sum
	h.next++
}

// Sum returns the sum so far. A machine that begins later has sums that are less by it.
func (h *Hashes) Sum() uint32 { return h.sum }

// Next returns the index of the next hash.
func (h *Hashes) Next() int64 { return h.next }

// TickOf returns the tick of a hash.
func (h *Hashes) TickOf(index int64) int64 { return (index+1)*h.every - 1 }

// At returns the sum up to a hash, if it is still known.
func (h *Hashes) At(index int64) (sum uint32, kept bool) {
	if h.every == 0 || index < max(h.next-Kept, h.from/h.every) || index >= h.next {
		return 0, false
	}
	return h.recent[index%Kept], true
}
