// Package replay records a run, plays it back, and finds where two runs differ.
//
// A replay is each tick's input, with a hash of the game's state once a second. A game whose ticks
// depend only on their input and a seed repeats exactly from one, at any frame rate. Files are written
// and read as streams, in memory that does not grow with their length.
//
// A netplay.Session records, watches and seeks with a call each. [Recorder] and
// [Player] are for a game that runs its own ticks, as one with lanes does. Both kinds
// have the same files, which [Inspect] and [Diff] read without the game. A file that
// one release writes opens in every later one. An hour at six presses a second takes
// 135 kB.
package replay

import (
	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/replayfile"
)

// A Game is what recording and playing need to know about a game.
type Game[A comparable] struct {
	// Actions lists the actions that the game's ticks read, up to 1024 for all players
	// together; no others are recorded. They are stored as fmt.Sprint prints them, so with a String
	// method, old replays still play after the constants are renumbered.
	Actions []A
	// Hash returns a hash of the state after a tick; see [Hasher]. nil means a hash of
	// all of World. With neither, nothing is checked. Hash less than the whole world to
	// keep old replays valid after a field is added.
	Hash func() uint64
	// World points to the game's state, as for package state. It lets a [Player]
	// name the field of a desync. A replay that was recorded with it and no Hash needs it to play.
	World any
	// Loop is the loop that has the game's lanes, if it has any. [Player.All] then runs them.
	Loop *steady.Loop
}

// world returns what gives the game's world, or nil.
func (g *Game[A]) world() func() any {
	if world := g.World; world != nil {
		return func() any { return world }
	}
	return nil
}

// A Header is what a replay says about its run. With the names of the actions,
// it may take up to 64 kB as JSON.
type Header struct {
	// Config is the loop's configuration, without its Clock.
	Config steady.Config
	// Seed is for the game's random numbers.
	Seed uint64
	// Meta is the game's own: its version, the level, the player's name.
	Meta map[string]string
	// HashEvery is the number of ticks between hashes. 0 means a second's
	// worth; 1 finds the exact tick at which a run diverges, for 10 bytes a tick.
	HashEvery int
	// FieldsEvery is the number of ticks between copies of the World's fields, up to
	// 200,000 of them, from which a desync is explained. 0 means none.
	FieldsEvery int
	// Players is the number of players, up to 64, for [Recorder.RecordPlayers]. 0 means one.
	Players int
	// Start is the game's own too: a saved game, up to 16 MB, for a recording that
	// does not start from the seed. It does not count toward the 64 kB.
	Start []byte
}

func headerOf(d *replayfile.Decoder) Header {
	h := &d.Header
	config := steady.Config{
		TickRate: h.TickRate, FrameRate: h.FrameRate, MaxDelta: h.MaxDelta, MaxTicks: h.MaxTicks,
		Smooth: h.Smooth, RefreshRate: h.RefreshRate, NoSpin: h.NoSpin,
	}
	return Header{config, h.Seed, h.Meta, h.HashEvery, h.FieldsEvery, h.Players, d.Start}
}

// The ways in which a file can be wrong, for [errors.Is]. Like any file of steady's, it may also
// give state.ErrDamaged or state.ErrVersion.
var (
	// ErrNotReplay means that it is another kind of file.
	ErrNotReplay = replayfile.ErrNotReplay
	// ErrCut means that the file is truncated, as after a crash. Every complete block
	// has been played.
	ErrCut = replayfile.ErrCut
)

// ErrUnlistedAction means that a tick read an action that is not in [Game.Actions],
// while it was active. The recording goes on, but may not play.
var ErrUnlistedAction = replayfile.ErrUnlistedAction
