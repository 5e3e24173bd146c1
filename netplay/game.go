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
	// Actions lists the actions that ticks read, up to 128; ticks see no others. Axes and movements are
	// rounded to 1/256 before any machine runs them, so feed pixels and stick positions, and scale them in
	// the tick. One player's input may take up to 256 bytes in a tick.
	Actions []A
	// Start returns a new world, before the first tick. Saving and loading call it too, for a world to load
	// into, so load art elsewhere. It is not given the number of players: make room for all, or add each when
	// [Player.Joined] is true.
	Start func(seed uint64) *W
	// Tick runs one tick, with a player for each seat, in the same order everywhere. Rollback may call it
	// again for the same tick. It must read and change only the world: it cannot know which player is local,
	// must not touch the loop, and plays sounds through [Effects]. The tick's Real equals its Time.
	Tick func(world *W, tick steady.Tick, players []Player[A])
	// Hash returns the hash by which machines detect a desync. nil hashes the whole world. Set it to hash
	// only what matters in a large world, or in one with large maps, which are slower to hash.
	//
	// The default hash orders the entries of a map with pointers as keys, or of an unordered slice, by a sample of
	// each: three references deep, and eight elements of a slice. Where two entries have equal samples, it
	// does not see what lies beyond.
	Hash func(*W) uint64
	// TickRate is set on the loop that plays the game. 0 keeps the loop's rate, which in tests is 60. Online
	// it must be from 10 to 500.
	TickRate float64
	// Version names the game's rules, in up to 64 bytes. A guest with another Version is refused. Saves store
	// it, and so do replays, as Meta["version"].
	Version string
	// Migrate, if set, is called in each [Session.Load] before the game resumes from the world, with the
	// Version that saved it and how its types have changed since. An error rejects the file.
	Migrate func(world *W, version string, changes state.Changes) error
	// Name is the folder, or the browser's storage prefix, for the game's save slots. It has up to 64
	// letters, digits, spaces, '-' and '_'.
	Name string
}

// checked validates the game, and converts it for package sim.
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
