package netplay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/replay"
)

// A Game describes a game once, for playing it offline and online, for its replays and for
// its tests. W is its world, as for package state.
type Game[W any, A comparable] struct {
	// Actions are those that the ticks read, up to 128; they see no others. Axes and
	// movements are rounded to 1/256 before any machine runs them.
	Actions []A
	// Start returns the world before the first tick.
	Start func(seed uint64) *W
	// Tick runs one tick, with the same players in the same order everywhere. It may be
	// called again for a tick that has run. The tick's Real is its Time.
	Tick func(world *W, tick steady.Tick, players []Player[A])
	// Hash returns a hash of the world, by which a desync is found. nil means a hash of all of it.
	Hash func(*W) uint64
	// TickRate is given to the loop that plays the game. 0 leaves the loop's own, which in
	// tests is 60.
	TickRate float64
	// Version names the game's rules, in up to 64 bytes. Machines that differ are refused,
	// and a replay has it as Meta["version"].
	Version string
}

// A Player is one player's input in a tick. The zero value is absent and idle.
type Player[A comparable] struct {
	*input.State[A]
	// Present is false, and the input idle, while the player's machine is away.
	Present bool
}

// A savedPlayer is a Player in JSON. Without these methods it would have those of its State,
// which know nothing of Present.
type savedPlayer[A comparable] struct {
	Present *bool           `json:"present"`
	Input   *input.State[A] `json:"input"`
}

// MarshalJSON writes the whole player.
func (p Player[A]) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedPlayer[A]{&p.Present, p.State})
}

// UnmarshalJSON reads a player, or a bare input.State as one who is present.
func (p *Player[A]) UnmarshalJSON(data []byte) error {
	var saved savedPlayer[A]
	err := json.Unmarshal(data, &saved)
	if err == nil && saved.Present == nil {
		err = json.Unmarshal(data, &saved.Input)
		saved.Present = new(saved.Input != nil)
	}
	if err == nil {
		*p = Player[A]{State: saved.Input, Present: *saved.Present}
	}
	return err
}

// GobEncode is MarshalJSON.
func (p Player[A]) GobEncode() ([]byte, error) { return p.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (p *Player[A]) GobDecode(data []byte) error { return p.UnmarshalJSON(data) }

const maxVersion = 64

// names checks the game, and returns its actions as they print.
func (g *Game[W, A]) names() (names []string, err error) {
	switch {
	case g.Start == nil || g.Tick == nil:
		return nil, errors.New("netplay: the game needs a Start and a Tick; one is nil")
	case len(g.Actions) > inputs.MaxActions:
		return nil, bounds.Errorf("netplay: there are %d actions; the limit is %d", len(g.Actions), inputs.MaxActions)
	case len(g.Version) > maxVersion:
		return nil, bounds.Errorf("netplay: Version has %d bytes; the limit is %d", len(g.Version), maxVersion)
	}
	for i, action := range g.Actions {
		if slices.Contains(g.Actions[:i], action) {
			return nil, fmt.Errorf("netplay: the action %q is there twice; list each once", fmt.Sprint(action))
		}
		names = append(names, fmt.Sprint(action))
	}
	return names, nil
}

var errNoLoop = errors.New("netplay: the loop is nil")

// setRate gives a loop the game's tick rate.
func (g *Game[W, A]) setRate(loop *steady.Loop) error {
	switch {
	case loop == nil:
		return errNoLoop
	case g.TickRate == 0:
		return nil
	}
	return loop.SetTickRate(g.TickRate)
}

func (g *Game[W, A]) start(seed uint64) (*W, error) {
	world := g.Start(seed)
	if world == nil {
		return nil, errors.New("netplay: Game.Start returned nil")
	}
	return world, nil
}

func (g *Game[W, A]) forReplay(world *W) replay.Game[A] {
	game := replay.Game[A]{Actions: g.Actions, World: world}
	if g.Hash != nil {
		game.Hash = func() uint64 { return g.Hash(world) }
	}
	return game
}

const versionKey = "version"

// withVersion returns a replay's metadata with the game's Version in it.
func (g *Game[W, A]) withVersion(meta map[string]string) map[string]string {
	if g.Version == "" {
		return meta
	}
	all := map[string]string{}
	maps.Copy(all, meta)
	all[versionKey] = g.Version
	return all
}
