package replayfile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/fields"
	"github.com/steady-go/steady/internal/fingerprint"
	"github.com/steady-go/steady/internal/saved"
)

// A Hashing is how a replay's hashes are taken. With no Sum, none are.
type Hashing struct {
	Name  string // for the file; empty for the game's own
	Sum   func() (uint64, error)
	World func() any // nil if the game has not said where it is
}

// NewHashing returns how a new replay hashes a game, by its own hash or else all of its world.
// Either may be nil.
func NewHashing(world func() any, own func() uint64) (Hashing, error) {
	if own == nil && world != nil {
		return hashingOf(checksum.Name, Version, world, own)
	}
	return hashingOf("", Version, world, own)
}

func hashingOf(name string, version int, world func() any, own func() uint64) (Hashing, error) {
	h := Hashing{Name: name, World: world}
	if world != nil {
		if v := reflect.ValueOf(world()); v.Kind() != reflect.Pointer || v.IsNil() {
			return h, fmt.Errorf("replay: World is a %T; it must be a pointer that is not nil", world())
		}
	}
	switch {
	case name != "" && name != checksum.Name:
		return h, fmt.Errorf("replay: the file is %w: its hash is %.40q, so upgrade steady", saved.ErrVersion, name)
	case name != "" && world != nil:
		hasher := new(checksum.Hasher)
		h.Sum = func() (uint64, error) { return hasher.Sum(world()) }
	case name != "" && own != nil:
		return h, errors.New("replay: the recording has hashes of the whole world; give Game.World")
	case own != nil:
		h.Sum = func() (uint64, error) { return own(), nil }
	case world != nil:
		h.Sum = func() (uint64, error) { return fields.Hash(world(), fields.Options{AsInReplay2: version <= 2}), nil }
	}
	return h, nil
}

// A Reader gives a game the input of a replay. A snapshot of it, and then Resume, go back.
type Reader[A comparable] struct {
	*Decoder
	Inputs   []Input[A] // of the tick last read
	Played   int64      // ticks
	LastGood int64

	actions []A `state:"-"` // by their number in the file
	states  []actions.State[A]
}

// NewReader returns a reader for a game that has some actions.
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

// A Checker compares a game with a replay's hashes.
type Checker struct {
	Hashing
	Desync *desync.Error
	// Stopped says that there is no more to learn about the desync. Until then the game should
	// play on, to where the replay has the world's fields.
	Stopped bool
	Err     error // of the hash itself
}

// NewChecker returns a checker of a file; see [NewHashing].
func NewChecker(d *Decoder, world func() any, own func() uint64) (*Checker, error) {
	hashing, err := hashingOf(d.Header.Hash, d.Version(), world, own)
	return &Checker{Hashing: hashing}, err
}

// Hash hashes the game. If it cannot, the checker stops.
func (c *Checker) Hash() uint64 {
	sum, err := c.Sum()
	if err != nil {
		c.Err, c.Stopped = err, true
	}
	return sum
}

// Check is called when the game has run the decoder's last tick. It keeps the last tick that matched.
func (c *Checker) Check(d *Decoder, lastGood *int64) {
	if d.Hashed && c.Sum != nil && c.Desync == nil {
		got := c.Hash()
		if got == d.Hash || c.Err != nil {
			*lastGood = d.Tick.Index
			return
		}
		c.Desync = &desync.Error{Tick: d.Tick.Index, LastGood: *lastGood, Other: "the recording", Cause: desync.Cause(desync.Of(d.Header.Arithmetic()), desync.Of(fingerprint.This()))}
		c.Stopped = c.World == nil || d.Header.FieldsEvery <= 0
		if c.Stopped {
			c.Desync.Cause += "; a replay that is recorded with Header.FieldsEvery names the field"
		}
	}
	if e := c.Desync; e != nil && !c.Stopped && d.Fields != nil {
		e.Field, e.Want, e.Got = desync.FirstDifference(desync.Unpack(d.Fields), desync.Fields(c.World()))
		e.FieldTick, c.Stopped = d.Tick.Index, true
	}
	c.Stopped = c.Stopped || c.Desync != nil && d.World != nil // a load would hide it
}
