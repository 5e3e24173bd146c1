// Package replay records a run, plays it back, and finds where two runs diverge.
//
// A replay is each tick's input, with a hash of the game's state now and then.
// A game whose ticks depend only on their input and a seed repeats exactly from
// one, at any frame rate and on any processor. Files are written and read as
// streams, in memory that does not grow with their length. docs/formats.md
// describes the format.
package replay

import (
	"errors"
	"fmt"

	"github.com/steady-go/steady"
)

// A Game is what recording and playing need to know about a game.
type Game[A comparable] struct {
	// Actions are those that the game's ticks read, up to 1024; no others are
	// recorded. They are stored as fmt.Sprint prints them, so with a String
	// method, old replays still play after the constants are renumbered.
	Actions []A
	// Hash returns a hash of the state after a tick; see [Hasher]. If it is nil,
	// nothing is checked.
	Hash func() uint64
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
}

// The ways in which a file can be wrong, for [errors.Is].
var (
	ErrNotReplay = errors.New("replay: this is not a steady replay")
	ErrVersion   = errors.New("replay: the file is of a newer version")
	ErrDamaged   = errors.New("replay: the file is damaged")
	// ErrCut means that the file is truncated, as after a crash. Every complete block
	// has been played.
	ErrCut = errors.New("replay: the recording was cut off")
)

// A DesyncError says that the game's state was not the recorded one.
type DesyncError struct {
	Tick      int64 // the first whose hash differs
	LastGood  int64 // the last whose hash matched, or −1; the cause lies after it
	Got, Want uint64
}

// Error names the tick and the usual causes.
func (e *DesyncError) Error() string {
	return fmt.Sprintf("replay: the state differs from the recording at tick %d (%s); "+
		"the rules have changed, or a tick reads something besides its input and the seed", e.Tick, lastGood(e.LastGood))
}

func lastGood(tick int64) string {
	if tick < 0 {
		return "the first that has a hash"
	}
	return fmt.Sprint("it last matched at tick ", tick)
}

// names returns the stored names of the actions, and where each is.
func (g *Game[A]) names() ([]string, map[string]int, error) {
	if len(g.Actions) > maxActions {
		return nil, nil, fmt.Errorf("replay: there are %d actions; the limit is %d", len(g.Actions), maxActions)
	}
	names, index := make([]string, len(g.Actions)), map[string]int{}
	for i, action := range g.Actions {
		names[i] = fmt.Sprint(action)
		if _, taken := index[names[i]]; taken {
			return nil, nil, fmt.Errorf("replay: two actions print as %q; list each once, and give each its own name", names[i])
		}
		index[names[i]] = i
	}
	return names, index, nil
}
