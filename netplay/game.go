package netplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/state"
)

// A Game describes a game once, for playing it alone and online, for its saves and replays and for
// its tests. W is its world, as for package state.
type Game[W any, A comparable] struct {
	// Actions are those that the ticks read, up to 128; they see no others. Axes and
	// movements are rounded to 1/256 before any machine runs them.
	Actions []A
	// Start returns a new world, before the first tick. Saving and loading call it too, for
	// a world to load into.
	Start func(seed uint64) *W
	// Tick runs one tick, with a player for each seat, in the same order everywhere. It may be
	// called again for a tick that has run. The tick's Real is its Time.
	Tick func(world *W, tick steady.Tick, players []Player[A])
	// Hash returns a hash of the world, by which a desync is found. nil means a hash of all of it.
	Hash func(*W) uint64
	// TickRate is given to the loop that plays the game. 0 leaves the loop's own, which in
	// tests is 60.
	TickRate float64
	// Version names the game's rules, in up to 64 bytes. Machines that differ are refused. A save
	// has it, and a replay has it as Meta["version"].
	Version string
	// Migrate, if set, is called in each [Session.Load] before the game goes on from the world, with
	// the Version that saved it and how its types have changed since. An error refuses the file.
	Migrate func(world *W, version string, changes state.Changes) error
	// Name names the place of the game's slots. It has letters, digits, spaces, '-' and '_'.
	Name string
}

// checked returns the game as a simulation takes it.
func (g Game[W, A]) checked() (sim.Game[W, A], error) {
	c := sim.Game[W, A]{Actions: slices.Clone(g.Actions), Start: g.Start, Hash: g.Hash, Migrate: g.Migrate, Version: g.Version}
	switch {
	case g.Start == nil || g.Tick == nil:
		return c, errors.New("netplay: the game needs a Start and a Tick; one is nil")
	case len(g.Actions) > inputs.MaxActions:
		return c, bounds.Errorf("netplay: there are %d actions; the limit is %d", len(g.Actions), inputs.MaxActions)
	case len(g.Version) > protocol.MaxVersion:
		return c, bounds.Errorf("netplay: Version has %d bytes; the limit is %d", len(g.Version), protocol.MaxVersion)
	}
	for i, action := range g.Actions {
		if slices.Contains(g.Actions[:i], action) {
			return c, fmt.Errorf("netplay: the action %q is there twice; list each once", fmt.Sprint(action))
		}
		c.Names = append(c.Names, fmt.Sprint(action))
	}
	var players []Player[A]
	c.Tick = func(world *W, tick steady.Tick, given []sim.Player[A]) {
		players = players[:0]
		for _, p := range given {
			players = append(players, Player[A](p))
		}
		g.Tick(world, tick, players)
	}
	return c, nil
}
