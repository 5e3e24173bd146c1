package state

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/loading"
	"github.com/steady-go/steady/internal/savefile"
	"github.com/steady-go/steady/internal/saving"
)

// Save writes a world, which must be a pointer, for [Load] in any process, on any processor
// and after an update. It keeps all that a [Snapshot] does.
//
// If something cannot be kept, it writes nothing, and the error names every such field
// and what to do about it. A world may take up to 256 MB in 4 million objects, with
// values nested up to 500 deep where no pointer lies between.
func Save(w io.Writer, world any) error {
	if w == nil {
		return errors.New("state: the writer is nil")
	}
	file, err := saving.Save(world, nil, nil)
	if err != nil {
		return err
	}
	if _, err := bytes.NewReader(file).WriteTo(w); err != nil {
		return fmt.Errorf("state: writing the save: %w", err)
	}
	return nil
}

// Load reads one save into a new world, as the game makes it at its start. That world
// supplies what a save does not hold: shared data, functions, skipped fields, and the
// values of fields that an update has added. After an error the world is unchanged. A
// truncated or damaged file gives [ErrDamaged], and one from a newer steady
// [ErrVersion].
//
// A function is found by name in the new world, its shared data and steady; list in a
// shared field any that a new world lacks. A function literal goes by its number within
// its function, so name those that must outlive updates. A skipped or added field gets
// the new world's value in the same place (field, index or key), and otherwise zero, so
// an added map may be nil. Only the world itself keeps its address, so a skipped field
// or a shared closure should reach the rest through the world.
//
// The file is not trusted: it cannot choose code, forge a file handle, break memory
// safety or overflow the stack. Loading stops at 320 MB, besides the file and 64 bytes
// for each object. The file can hold any values that the game's types allow, such as an
// index out of range, so check those that the game trusts.
func Load(r io.Reader, world any) (Changes, error) {
	file, err := savefile.Read(r)
	if err != nil {
		return nil, err
	}
	found, err := loading.Load(file, world)
	var changes Changes
	for _, c := range found {
		change := Change{Kind: ChangeKind(c.Kind), Field: c.Field, Was: c.Was, Now: c.Now, Dropped: c.Count(), source: c}
		changes = append(changes, change)
	}
	return changes, err
}

// Changes say how the game's types differ from those of a save. With no update there are none.
type Changes []Change

// String returns a line for each change.
func (changes Changes) String() string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.String())
	}
	return strings.Join(lines, "\n")
}

// A Change is one such difference, for all values of a type.
type Change struct {
	Kind  ChangeKind
	Field string // such as "Enemy.health", or "type main.Bat"
	// Was and Now are the two names of what was renamed, and otherwise the field's types.
	Was, Now string
	Dropped  int // how many values a removed field had; [Migrate] gives them

	source *loading.Change
}

// A ChangeKind says what an update has done.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"   // the field has the new world's value, or zero
	Removed ChangeKind = "removed" // its values are dropped
	Renamed ChangeKind = "renamed" // a field, or a type in an interface
	Retyped ChangeKind = "retyped" // the field has another type, and its values fit
)

// String returns a line for a log, with the first few dropped values.
func (c Change) String() string {
	switch {
	case c.Kind == Added:
		return c.Field + " was added"
	case c.Kind == Renamed:
		return c.Field + " was named " + c.Was
	case c.Kind == Retyped:
		return fmt.Sprintf("%s was of type %s, and is now %s", c.Field, c.Was, c.Now)
	case c.source == nil || c.source.Count() == 0:
		return c.Field + " was removed"
	}
	var values []string
	for i := range min(c.source.Count(), 3) {
		values = append(values, c.source.Text(i))
	}
	if more := c.source.Count() - len(values); more > 0 {
		values = append(values, fmt.Sprint("and ", more, " more"))
	}
	return c.Field + " was removed; it held " + strings.Join(values, ", ")
}

// Migrate calls use for each value that a removed field of the struct S had, with the loaded
// struct. T is the field's old type, or any that its values fit. It does nothing for a save
// that lacks the field, so it can be called after every load:
//
//	err := state.Migrate(changes, "percent", func(e *Enemy, percent int) {
//		e.health = float64(percent) / 100
//	})
func Migrate[S, T any](changes Changes, field string, use func(in *S, old T)) error {
	for _, c := range changes {
		if c.source == nil || !c.source.Drops(reflect.TypeFor[S](), field) {
			continue
		}
		err := c.source.Each(reflect.TypeFor[T](), func(owner, value unsafe.Pointer) { use((*S)(owner), *(*T)(value)) })
		if err != nil {
			return err
		}
	}
	return nil
}
