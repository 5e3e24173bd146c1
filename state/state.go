// Package state saves and loads any Go value, takes snapshots of it and restores them in
// place, and hashes and compares it. A game needs no Clone method and registers nothing.
//
// A world is a pointer to the game's state. Everything that it reaches counts: through
// pointers, cycles, slices, maps, interfaces and buffered channels, in fields exported
// or not, including overlapping slices and pointers into the middle of an object.
// Nothing else may use the world during a call.
//
// # Tags
//
//	Art    *Art       `state:"shared"`    // never copied; saved and hashed by its path
//	Sounds chan Sound `state:"-"`         // left alone
//	Routes []Route    `state:"nohash"`    // restored and saved, but not hashed or compared
//	Sparks []Spark    `state:"unordered"` // hashed and compared in any order
//	Health int        `state:"was=hp"`    // renamed in an update
//	Mana   int        `state:"new"`       // added in an update that removed another int
//
// Join tags with commas. Use "-" for what another goroutine changes; within a map's own
// value, such a field is restored all the same.
//
// Locks, unbuffered channels and steady's runtime objects (loops, input buffers,
// controls, recorders, sessions) are skipped with no tag. A pointer to a file, a
// connection, a logger or an engine's image, font or sound is restored but not
// followed, and is saved only if a shared field reaches it. So is a closure or a method
// value. A function that captures nothing is saved by its name.
//
// # Shared data
//
// What a shared field reaches is never copied. Any pointer to it, tagged or not, is
// saved and hashed as its path, such as art.Dead, and [Load] finds that path in the new
// world. A pointer to anything else loads as a copy. The game must not change shared
// data, or what it points to.
//
// # After an update
//
//	a field is        and a save loads
//	added             with the new world's value in the same place, or zero
//	removed           without it; see [Changes] and [Migrate]
//	reordered         as before, since fields go by name
//	renamed           if it has the tag was=
//	of another type   if it is a number, an array or now an interface, and every value
//	                  fits exactly; otherwise only if its values were zero
//
// Types may be renamed or moved. docs/state.md has the details.
//
// # What cannot be seen
//
// An [unsafe.Pointer] or a pointer into C's memory or a mapped file is an error, unless
// it is shared or the world is a [Lister].
//
// Globals are not reached, and a snapshot does not reach variables that only a closure
// holds. netplaytest.Check finds those. A sync.Map, a sync.Pool, a weak.Pointer, and a
// channel on which a goroutine waits are errors.
//
// # Libraries
//
// Chipmunk v1.2.1, donburi v1.15.4 and resolv v0.8.1 work unchanged. Keep donburi's
// features/events and ecs.ECS out of the world, and keep a query from donburi.NewQuery
// in it, because a query caches the world's archetypes. A donburi component is saved by
// its name, so give a renamed one its old name with SetName, and a new tag a name of
// its own.
package state

import (
	"github.com/steady-go/steady/internal/fields"
	"github.com/steady-go/steady/internal/saved"
)

// The ways in which a save, or one of steady's values in JSON or gob, can be wrong, for [errors.Is].
var (
	ErrDamaged = saved.ErrDamaged
	ErrVersion = saved.ErrVersion // it is from a newer steady
)

// A Lister is a world that names game state which its fields do not reach: what
// lies behind an [unsafe.Pointer], a global, a closure's variable.
type Lister interface {
	// ListState calls add with a typed pointer to each such value, in an order
	// that depends only on the game. It must list the target of every unsafe pointer.
	ListState(add func(pointer any))
}

// Hash returns a hash of a world's values. It is the same on every processor and
// in every release of steady, and is not cryptographic.
//
// Addresses (and so any uintptr), capacities, the order of maps, functions and the
// names of fields do not count. All NaNs are one, and a nil slice or map is an empty
// one. It does count whether two pointers lead to the same object, and the name of a
// type inside an interface. What a [Snapshot] skips or does not follow is not seen.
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
