package replayfile

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/internal/actions"
)

// A Reader gives a game the input of a replay. To seek back, restore a snapshot of it
// and call Resume.
type Reader[A comparable] struct {
	*Decoder
	Inputs   []Input[A] // of the tick last read
	Played   int64      // ticks
	LastGood int64

	actions []A `state:"-"` // by their number in the file
	states  []actions.State[A]
}

// NewReader returns a reader for a game with the listed actions.
func NewReader[A comparable](d *Decoder, list []A) (*Reader[A], error) {
	names, err := Names(list)
	if err != nil {
		return nil, err
	}
	r := &Reader[A]{Decoder: d, LastGood: -1, Inputs: make([]Input[A], len(d.Present)), states: make([]actions.State[A], len(d.Present))}
	for _, name := range d.Header.Actions {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("replay: the recording has the action %q, which is not in Game.Actions; it is of another game or version", name)
		}
		r.actions = append(r.actions, list[i])
	}
	return r, nil
}

// State returns a player's input in the tick last read, which is idle for one who is absent.
func (r *Reader[A]) State(player int) *actions.State[A] { return &r.states[player] }

// Read reads the next tick. Call it only if More returns true.
func (r *Reader[A]) Read() {
	r.Next()
	r.Played++
	for _, c := range r.changes {
		if c.joinsOrLeaves() {
			r.states[c.index].Clear()
		}
	}
	for player := range r.states {
		in := &r.states[player]
		in.Next(r.Tick.Delta)
		for i, action := range r.actions {
			in.Put(action, r.Readings[player*len(r.actions)+i])
		}
		// Before version 3 a match began with all its people, and had no others.
		r.Inputs[player] = Input[A]{Joined: r.Version() < 3 && r.Played == 1 && r.Present[player]}
		if r.Present[player] {
			r.Inputs[player].State = in
		}
	}
	for _, c := range r.changes {
		switch c.kind {
		case otherMemory:
			r.states[c.index/len(r.actions)].Edit(r.actions[c.index%len(r.actions)]).Memory = c.memory
		case otherOrder:
			r.states[c.index].Order().SetNumbered(r.actions, c.order)
		case otherNew:
			r.Inputs[c.index].Joined = true
		case otherMessage:
			r.Inputs[c.index].Messages = append(r.Inputs[c.index].Messages, []byte(c.message))
		}
	}
}
