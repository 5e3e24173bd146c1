package loading

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// The kinds of change.
const (
	Added   = "added"
	Removed = "removed"
	Renamed = "renamed"
	Retyped = "retyped"
)

// A Change is one way in which the game's types differ from the file's.
type Change struct {
	Kind, Field, Was, Now string

	added *plan.Field // of a field that is added

	// Of a field that is removed.
	loader  *loader
	owner   *plan.Plan
	saved   savefile.Field
	dropped []dropped
}

// A dropped is one value of a field that is removed.
type dropped struct {
	owner  unsafe.Pointer
	entry  entry // if the owner is in a map's value
	at     savefile.Mark
	stored bool // if not, it is zero
}

func (l *loader) change(c *Change) {
	if l.spend(1, 256+uintptr(len(c.Field))) {
		l.changes = append(l.changes, c)
	}
}

func (l *loader) drop(r *savefile.Reader, c *Change, owner unsafe.Pointer) {
	d := dropped{owner: owner, entry: l.inEntry, stored: r != nil}
	if r != nil {
		d.at = r.Mark()
		r.Skip(c.saved.Type)
	}
	if l.spend(3, unsafe.Sizeof(d)) {
		c.dropped = append(c.dropped, d)
	}
}

// Count returns how many values were dropped.
func (c *Change) Count() int { return len(c.dropped) }

// Text returns a dropped value as a short text.
func (c *Change) Text(i int) string {
	if d := c.dropped[i]; d.stored {
		return c.loader.file.TextAt(d.at, c.saved.Type)
	}
	return savefile.ZeroText(c.saved.Type)
}

// Drops reports whether the change is the removal of a field from a struct.
func (c *Change) Drops(from reflect.Type, field string) bool {
	return c.owner != nil && c.owner.Type == from && c.saved.Name == field
}

// Each loads every dropped value as a type, and then gives each to use, with the struct that had it.
func (c *Change) Each(as reflect.Type, use func(owner, value unsafe.Pointer)) error {
	l, p := c.loader, plan.Of(as)
	b := l.bind(c.saved.Type, p)
	var values []unsafe.Pointer
	for len(values) < len(c.dropped) && l.spend(1, p.Size+8) { // a value may lead to more structs that had the field
		d := c.dropped[len(values)]
		values = append(values, p.Make(1))
		if r := l.file.Resume(d.at); d.stored {
			l.value(&r, b, values[len(values)-1], nil)
		} else {
			l.value(nil, b, values[len(values)-1], nil)
		}
		l.finish()
	}
	if len(l.unsafes) > 0 && l.err == nil {
		l.err = errors.New("state: a dropped value has an unsafe pointer, which cannot be migrated")
	}
	if err := l.failure(); err != nil {
		return err
	}
	for i, d := range c.dropped {
		d.entry.edit(func() { use(d.owner, values[i]) })
	}
	return nil
}

// edit lets change work on the copy of a map's value, and puts that back.
func (e entry) edit(change func()) {
	if e.of == nil {
		change()
		return
	}
	key, value := e.of.key(e.index), e.of.value(e.index)
	if now := e.of.target.MapIndex(key); now.IsValid() {
		value.Set(now)
		change()
		e.of.target.SetMapIndex(key, value)
	}
}
