package fields

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/steady-go/steady/internal/plan"
)

// A map with plain keys is walked in their order. One with pointers in its keys,
// called a set here, has no order but that of what they point to, and two of
// those may be equal. So sets are walked last, and each entry on its own: a
// sample of its fields that depends on no other entry. If a sample leaves
// something out, a digest covers all that the set reaches.

const (
	sampleFields = 256
	digestFields = 16 // of an object that another in a digest refers to
)

type entry struct {
	key, value reflect.Value
	sample     *walker
}

func (w *walker) entries(v reflect.Value, at *Path) {
	var entries []entry
	isSet := false
	for key, value := range v.Seq2() {
		entries = append(entries, entry{key: key, value: value})
		isSet = isSet || plan.HasNoName(key, !w.AsInReplay2)
	}
	switch {
	case !isSet:
		slices.SortFunc(entries, func(a, b entry) int { return plan.CompareKeys(a.key, b.key) })
		for _, e := range entries {
			name := "[" + plan.KeyName(e.key, w.nameOf) + "]"
			w.note(at.to(name+" (key)"), name)
			w.value(e.value, at.to(name))
		}
	case w.digest != nil:
		w.add(Field{Kind: Digest, Bits: w.digest.entries(entries)})
	case w.outer != nil:
		w.partial = true
	default:
		w.sets = append(w.sets, func() { w.set(entries, at) })
	}
}

// unordered walks a slice or an array whose order means nothing.
func (w *walker) unordered(v reflect.Value, at *Path) {
	w.add(Field{Path: at.to(" (length)"), Kind: Length, Bits: uint64(v.Len())})
	// Elements that look like the zero value are left out. The length tells their number.
	var entries []entry
	for i := range v.Len() {
		if element := v.Index(i); !element.IsZero() && !w.looksZero(element) {
			entries = append(entries, entry{value: element})
		}
	}
	if w.outer != nil {
		w.partial = true
		if w.digest != nil {
			w.add(Field{Kind: Digest, Bits: w.digest.entries(entries)})
		}
		return
	}
	w.sets = append(w.sets, func() { w.set(entries, at) })
}

func (w *walker) looksZero(v reflect.Value) bool {
	zero := walker{Options: Options{AsInReplay2: w.AsInReplay2}, common: w.common}
	zero.value(reflect.Zero(v.Type()), nil)
	other := walker{Options: Options{Limit: zero.count, AsInReplay2: w.AsInReplay2}, common: w.common}
	other.value(v, nil)
	return other.sum == zero.sum && other.sets == nil
}

func (w *walker) set(entries []entry, at *Path) {
	partial := false
	for i := range entries {
		entries[i].sample = w.sample(entries[i], sampleFields, true, nil)
		partial = partial || entries[i].sample.partial
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return slices.CompareFunc(a.sample.fields, b.sample.fields, func(a, b Field) int {
			if a.Same(b) || w.Tolerance > 0 && a.Near(b, w.Tolerance) {
				return 0
			}
			return a.compare(b)
		})
	})
	for i, e := range entries {
		if at != nil { // now that the entry has a place, its fields can have paths
			e.sample = w.sample(e, sampleFields, true, at.to("[#"+strconv.Itoa(i)))
		}
		for _, f := range e.sample.fields {
			if !w.full() {
				w.add(f)
			}
		}
	}
	if partial {
		w.add(Field{Path: at.to(" (all that it reaches)"), Kind: Digest, Bits: digestOf(w, entries)})
	}
}

// sample walks the first fields of an entry.
func (w *walker) sample(e entry, limit int, listing bool, at *Path) *walker {
	s := &walker{Options: w.Options, listing: listing, outer: w, common: w.common}
	s.Limit = limit
	s.value(e.key, at.to(" key]"))
	s.value(e.value, at.to("]"))
	s.finish()
	s.partial = s.partial || s.full()
	return s
}

// A digest is the sum of a hash of each object that a set reaches, so it does not
// depend on the order in which they are found.
type digest struct {
	world *walker
	found map[object]bool
	todo  []func(*walker)
}

func digestOf(world *walker, entries []entry) (sum uint64) {
	d := &digest{world: world, found: map[object]bool{}}
	d.entries(entries)
	for i := 0; i < len(d.todo); i++ {
		w := &walker{Options: Options{NoChannels: world.NoChannels, AsInReplay2: world.AsInReplay2}, common: world.common, outer: world, digest: d}
		d.todo[i](w)
		w.finish()
		sum += w.sum
	}
	return sum
}

// refer adds an object to the digest, and returns what stands for it.
func (d *digest) refer(v reflect.Value) uint64 {
	if o := objectOf(v); !d.found[o] {
		d.found[o] = true
		d.todo = append(d.todo, func(w *walker) { w.contents(v, nil) })
	}
	return d.world.sample(entry{value: v}, digestFields, false, nil).sum
}

// entries adds a set's entries to the digest, and returns what stands for them.
func (d *digest) entries(entries []entry) (sum uint64) {
	for _, e := range entries {
		d.todo = append(d.todo, func(w *walker) {
			w.value(e.key, nil)
			w.value(e.value, nil)
		})
		sum += d.world.sample(e, digestFields, false, nil).sum
	}
	return sum
}
