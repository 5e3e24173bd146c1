package state

import (
	"hash/maphash"
	"reflect"
	"unsafe"
)

// A mapStore holds copies of the entries of maps. The runtime's own tables are no
// place to write bytes back into, so a map is emptied and filled again.
type mapStore struct {
	maps   []savedMap
	tables map[reflect.Type]*table
	cursor reflect.MapIter
}

// A table has the entries of all maps of one type.
type table struct {
	keys, values reflect.Value // slices, of which the first used are in use
	used         int
	key, value   reflect.Value // room for one entry
}

type savedMap struct {
	target       unsafe.Pointer
	typ          reflect.Type
	table        *table
	first, count int
}

func (m *mapStore) reset() {
	for _, t := range m.tables {
		if t.used > 0 {
			t.keys.Clear()
			t.values.Clear()
			t.used = 0
		}
	}
	clear(m.maps)
	m.maps = m.maps[:0]
}

func (m *mapStore) tableOf(typ reflect.Type) *table {
	t := m.tables[typ]
	if t == nil {
		if m.tables == nil {
			m.tables = map[reflect.Type]*table{}
		}
		t = &table{
			keys: reflect.New(reflect.SliceOf(typ.Key())).Elem(), values: reflect.New(reflect.SliceOf(typ.Elem())).Elem(),
			key: reflect.New(typ.Key()).Elem(), value: reflect.New(typ.Elem()).Elem(),
		}
		m.tables[typ] = t
	}
	return t
}

func (m *savedMap) live() reflect.Value {
	return reflect.NewAt(m.typ, unsafe.Pointer(&m.target)).Elem()
}

func (s *Snapshot) followMap(target unsafe.Pointer, from *origin) {
	if !s.search.isNew(target) {
		return
	}
	m, t := &s.maps, s.maps.tableOf(from.link.typ)
	m.maps = append(m.maps, savedMap{target: target, typ: from.link.typ, table: t, first: t.used})
	saved := &m.maps[len(m.maps)-1]
	live := saved.live()
	saved.count = live.Len()
	if saved.count == 0 {
		return
	}
	if short := t.used + saved.count - t.keys.Len(); short > 0 {
		for _, slice := range []reflect.Value{t.keys, t.values} {
			slice.Grow(short)
			slice.SetLen(t.used + saved.count)
		}
	}
	for m.cursor.Reset(live); m.cursor.Next(); t.used++ {
		t.keys.Index(t.used).SetIterKey(&m.cursor)
		t.values.Index(t.used).SetIterValue(&m.cursor)
	}
	m.cursor.Reset(reflect.Value{})
	s.addUnsaved(t.keys.Index(saved.first).Addr().UnsafePointer(), from.link.keyLayout(), saved.count, from)
	s.addUnsaved(t.values.Index(saved.first).Addr().UnsafePointer(), from.link.elementLayout(), saved.count, from)
}

func (m *mapStore) restore() {
	for i := range m.maps {
		saved := &m.maps[i]
		if m.unchanged(saved) {
			continue
		}
		live := saved.live()
		live.Clear()
		for n := saved.first; n < saved.first+saved.count; n++ {
			live.SetMapIndex(saved.table.keys.Index(n), saved.table.values.Index(n))
		}
	}
}

// unchanged reports whether a map still has the saved entries. It compares sums
// of hashes, as looking up each key would allocate.
func (m *mapStore) unchanged(saved *savedMap) bool {
	live, t := saved.live(), saved.table
	if live.Len() != saved.count {
		return false
	}
	var sum uint64
	m.cursor.Reset(live)
	for n := saved.first; m.cursor.Next(); n++ {
		t.key.SetIterKey(&m.cursor)
		t.value.SetIterValue(&m.cursor)
		sum += entryHash(t.key, t.value) - entryHash(t.keys.Index(n), t.values.Index(n))
	}
	m.cursor.Reset(reflect.Value{})
	return sum == 0
}

var seed = maphash.MakeSeed()

func entryHash(key, value reflect.Value) uint64 {
	hash := func(v reflect.Value) uint64 {
		return maphash.Bytes(seed, memory(v.Addr().UnsafePointer(), 0, v.Type().Size()))
	}
	return maphash.Comparable(seed, [2]uint64{hash(key), hash(value)})
}
