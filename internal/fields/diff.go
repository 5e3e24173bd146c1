package fields

import "strings"

// A Pair is one path's field in two worlds. One of them may be Absent.
type Pair struct{ A, B Field }

// Diff returns up to limit fields that differ, in the order of a. What only one
// world has is reported once, as a length, a nil, a type or a map's key.
func Diff(a, b []Field, limit int) (pairs []Pair) {
	others := make(map[uint64]Field, len(b))
	for _, f := range b {
		others[f.Path.Key] = f
	}
	var unpaired []Pair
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
		if !f.Same(other) && !renumbered {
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
