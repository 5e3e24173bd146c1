package fields

import (
	"reflect"
	"strings"
)

// A Pair is one path's field in two worlds. One of them may be Absent.
type Pair struct{ A, B Field }

// Compare returns up to limit fields in which two worlds differ. A slice of plain values that
// many hold is read once, and if it differs it is reported once.
func Compare(a, b any, limit int) []Pair {
	return Diff(List(a, Options{pack: true}), List(b, Options{pack: true}), limit)
}

// packed is a slice of plain values, whose fields are listed only if it differs.
type packed struct {
	values reflect.Value
	hash   uint64
}

func (w *walker) addPacked(v reflect.Value, at *Path) {
	p := w.packed[objectOf(v)]
	if p == nil {
		inner := walker{common: w.common}
		inner.elements(v, nil)
		inner.finishSets()
		p = &packed{v, inner.sum}
		if w.packed == nil {
			w.packed = map[object]*packed{}
		}
		w.packed[objectOf(v)] = p
	}
	w.add(Field{Path: at.to(""), Kind: Digest, Bits: p.hash, packed: p})
}

// unpack returns the fields that differ between two packed slices.
func unpack(a, b Field, limit int) (pairs []Pair) {
	x, y, rest := a.packed.values, b.packed.values, new(common)
	list := func(element reflect.Value, at *Path) *walker {
		w := &walker{common: rest, listing: at != nil}
		w.value(element, at)
		w.finishSets()
		return w
	}
	for i := 0; i < min(x.Len(), y.Len()) && len(pairs) < limit; i++ {
		if list(x.Index(i), nil).sum != list(y.Index(i), nil).sum {
			at := a.Path.parent.index(i)
			pairs = append(pairs, Diff(list(x.Index(i), at).fields, list(y.Index(i), at).fields, limit)...)
		}
	}
	return pairs
}

// Diff returns up to limit fields that differ, in the order of a. What only one
// world has is reported once, as a length, a nil, a type or a map's key.
func Diff(a, b []Field, limit int) (pairs []Pair) {
	others := make(map[uint64]Field, len(b))
	for _, f := range b {
		others[f.Path.Key] = f
	}
	var unpaired []Pair
	unpacked := map[[2]*packed]bool{}
	add := func(pair Pair) {
		isKey := strings.HasSuffix(pair.A.Path.step, " (key)")
		if pair.A.Kind != Absent && pair.B.Kind != Absent || isKey {
			pairs = append(pairs, pair)
		} else if unpaired == nil {
			unpaired = []Pair{pair}
		}
	}
	for _, f := range a {
		other := others[f.Path.Key]
		delete(others, f.Path.Key)
		other.Path = f.Path
		// Objects are numbered as they are met, so one more shifts all after it.
		renumbered := f.Kind == Note && other.Kind == Note && f.Text == other.Text
		switch both := [2]*packed{f.packed, other.packed}; {
		case f.Same(other) || renumbered || unpacked[both]:
		case f.packed != nil && other.packed != nil:
			unpacked[both] = true
			pairs = append(pairs, unpack(f, other, limit-len(pairs))...)
		default:
			add(Pair{f, other})
		}
	}
	for _, f := range b {
		if _, left := others[f.Path.Key]; left {
			add(Pair{Field{Path: f.Path}, f})
		}
	}
	if pairs == nil {
		return unpaired
	}
	return pairs[:min(len(pairs), limit)]
}
