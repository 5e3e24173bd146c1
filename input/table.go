package input

// Up to this many rows, a linear search is faster than a map lookup.
const fewRows = 8

// A table is a map that keeps insertion order, so iteration is deterministic.
type table[K comparable, V any] struct {
	rows  []row[K, V]
	index map[K]int // covers the rows after the first few
}

type row[K comparable, V any] struct {
	key   K
	value V
}

// find returns key's value, or nil.
func (t *table[K, V]) find(key K) *V {
	for i := range min(len(t.rows), fewRows) {
		if t.rows[i].key == key {
			return &t.rows[i].value
		}
	}
	if i, ok := t.index[key]; ok {
		return &t.rows[i].value
	}
	return nil
}

// insert adds a key that is not there yet.
func (t *table[K, V]) insert(key K) *V {
	n := len(t.rows)
	if n >= fewRows {
		if t.index == nil {
			t.index = make(map[K]int)
		}
		t.index[key] = n
	}
	t.rows = append(t.rows, row[K, V]{key: key})
	return &t.rows[n].value
}

// keep removes the rows for which fn returns false. fn may modify the value.
func (t *table[K, V]) keep(fn func(*V) bool) {
	n := 0
	for i := range t.rows {
		if fn(&t.rows[i].value) {
			t.rows[n] = t.rows[i]
			n++
		}
	}
	if n == len(t.rows) {
		return
	}
	clear(t.rows[n:])
	clear(t.index)
	t.rows = t.rows[:n]
	for i := fewRows; i < n; i++ {
		t.index[t.rows[i].key] = i
	}
}
