// Package netplay runs one game on several machines.
//
// Only input is sent, and every machine runs every tick. A machine does not wait for the
// others' input: it guesses, and when a guess was wrong it restores a [state.Snapshot] and
// runs those ticks again. The game needs no code for that. Its ticks must depend only on
// the world and the players' input, and give the same bits everywhere; see
// docs/portability.md.
//
// One machine is the host, which orders the input and whose clock the others follow. Call
// [HostOn] there and [JoinOn] on the others, and then [Online.Update] in each frame in
// place of the frame's ticks. [Host] and [Join] give a [Session] with no I/O, for any other
// transport. Package netplaytest plays a game on simulated networks.
package netplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/state"
)

// A Game is what every machine of a match runs. W is its world, as for package state.
type Game[W any, A comparable] struct {
	// Actions are those that the ticks read, up to 128; no others are sent. Axes and
	// movements are rounded to 1/256 before any machine runs them.
	Actions []A
	// Start returns the world before the first tick.
	Start func(seed uint64) *W
	// Tick runs one tick, with the same players in the same order everywhere. It may be
	// called again for a tick that has run. The tick's Real is its Time.
	Tick func(world *W, tick steady.Tick, players []Player[A])
	// Hash returns a hash of the world, by which a desync is found. nil means [state.Hash].
	Hash func(*W) uint64
	// Version names the game's rules, in up to 64 bytes. Machines that differ are refused.
	Version string
}

// A Player is one player's input in a tick.
type Player[A comparable] struct {
	*input.State[A]
	// Present is false, and the input idle, while the player's machine is away.
	Present bool
}

// A Peer is the caller's own name for a connection.
type Peer uint64

// The ways in which a match ends, for [errors.Is]. A [*DesyncError] is another.
var (
	// ErrRefused means that the host would not have this machine, and says why.
	ErrRefused = errors.New("netplay: the host refused")
	// ErrTimeout means that the other side did not answer in time.
	ErrTimeout = errors.New("netplay: no answer")
	// ErrEnded means that the host, or this session, has been closed.
	ErrEnded = errors.New("netplay: the match has ended")
)

const maxVersion = 64

// names checks the game, and returns its actions as they print.
func (g *Game[W, A]) names() (names []string, err error) {
	switch {
	case g.Start == nil || g.Tick == nil:
		return nil, errors.New("netplay: the game needs a Start and a Tick; one is nil")
	case len(g.Actions) > inputs.MaxActions:
		return nil, fmt.Errorf("netplay: there are %d actions; the limit is %d", len(g.Actions), inputs.MaxActions)
	case len(g.Version) > maxVersion:
		return nil, fmt.Errorf("netplay: Version has %d bytes; the limit is %d", len(g.Version), maxVersion)
	}
	for i, action := range g.Actions {
		if slices.Contains(g.Actions[:i], action) {
			return nil, fmt.Errorf("netplay: the action %q is there twice; list each once", fmt.Sprint(action))
		}
		names = append(names, fmt.Sprint(action))
	}
	return names, nil
}

func (g *Game[W, A]) hash(world *W) uint64 {
	if g.Hash != nil {
		return g.Hash(world)
	}
	return state.Hash(world)
}
