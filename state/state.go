// Package state takes snapshots of any Go value, restores them in place, and
// hashes and compares values. A game needs no Clone method and registers nothing.
//
// A world is a pointer to the game's state. Everything that it reaches counts:
// through pointers, cycles, slices, maps, interfaces and buffered channels, in
// fields exported or not. Nothing else may use the world during a call.
//
// # What is left alone
//
// Locks, and steady's loops, input buffers, recorders, players and sessions, are no
// game state. A pointer to a file, a connection, a logger or an engine's image is
// restored, but what it points to is not. Tag any other field to leave it out:
//
//	Sounds chan Sound    `state:"-"`         // neither restored nor compared
//	Space  *cp.Space     `state:"nohash"`    // restored, but not hashed or compared
//	Sparks []Spark       `state:"unordered"` // hashed and compared in any order
//
// # What cannot be seen
//
// An [unsafe.Pointer] or a pointer to C memory makes [Snapshot.Take] fail, unless
// the world is a [Lister]. Globals, and variables that only a closure holds, are
// not reached and give no error. steadytest.CheckRollback finds those.
package state

import (
	"github.com/steady-go/steady/internal/fields"
	"github.com/steady-go/steady/internal/saved"
)

// The ways in which JSON or gob can fail to load a saved value of steady's, such as a timer
// or bindings, for [errors.Is].
var (
	ErrDamaged = saved.ErrDamaged
	ErrVersion = saved.ErrVersion // it is from a newer steady
)

// A Lister is a world that names game state which its fields do not reach: what
// lies behind an [unsafe.Pointer], a global, a closure's variable.
type Lister interface {
	// ListState calls add with a typed pointer to each such value, in an order
	// that depends only on the game.
	ListState(add func(pointer any))
}

// Hash returns a hash of a world's values. It is the same on every processor and
// in every release of steady, and is not cryptographic.
//
// Addresses (and so any uintptr), capacities, the order of maps, functions and
// the names of fields do not count. All NaNs are one, and a nil slice or map is
// an empty one. It does count whether two pointers lead to the same object.
func Hash(world any) uint64 { return fields.Hash(world, fields.Options{}) }

// A Difference is a field in which two worlds differ.
type Difference struct {
	Field string // such as "Enemies[3].Pos.X" or "Enemies (length)"
	A, B  string // its value in each
}

// Diff returns the first 10,000 fields in which two worlds differ, or nil. It
// sees what [Hash] sees.
func Diff(a, b any) (differences []Difference) {
	for _, pair := range fields.Compare(a, b, 10000) {
		differences = append(differences, Difference{pair.A.Path.String(), pair.A.String(), pair.B.String()})
	}
	return differences
}
