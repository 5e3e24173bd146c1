package replayfile

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/fields"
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
