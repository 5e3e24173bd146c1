package state

import (
	"hash/maphash"
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// A mapStore holds copies of the entries of maps. Bytes cannot safely be written back
// into the runtime's own tables, so a map is emptied and filled again.
type mapStore struct {
	maps    []savedMap
	tables  plan.Tables
	present plan.Tables // the entries as they are at a Restore
	scratch unsafe.Pointer
}

type savedMap struct {
	target  plan.Object
	entries plan.Entries
}

func (m *mapStore) reset() {
	m.tables.Reset()
	clear(m.maps)
	m.maps, m.scratch = m.maps[:0], nil
}

func (s *Snapshot) followMap(target plan.Object, from *origin) {
	if !s.search.isNew(target.Address) {
		return
	}
	entries := s.maps.tables.Copy(target)
	s.maps.maps = append(s.maps.maps, savedMap{target, entries})
	s.addUnsaved(entries.Keys, target.Plan.Key, entries.Count, from)
	s.addUnsaved(entries.Values, target.Plan.Elem, entries.Count, from)
}

func (m *mapStore) restore() {
	for _, saved := range m.maps {
		if m.unchanged(saved) {
			continue
		}
		p, live := saved.target.Plan, saved.target.Map(&m.scratch)
		live.Clear()
		for i := range saved.entries.Count {
			live.SetMapIndex(entryAt(p.Key, saved.entries.Keys, i), entryAt(p.Elem, saved.entries.Values, i))
		}
	}
}

func entryAt(p *plan.Plan, first unsafe.Pointer, i int) reflect.Value { return p.At(p.Index(first, i)) }

// unchanged reports whether a map still has the saved entries. It compares sums
// of hashes, as looking up each key would allocate.
func (m *mapStore) unchanged(saved savedMap) bool {
	defer m.present.Reset()
	p := saved.target.Plan
	return m.present.Len(saved.target) == saved.entries.Count && sumOf(p, m.present.Copy(saved.target)) == sumOf(p, saved.entries)
}

var seed = maphash.MakeSeed()

func sumOf(p *plan.Plan, entries plan.Entries) (sum uint64) {
	hash := func(p *plan.Plan, first unsafe.Pointer, i int) uint64 {
		return maphash.Bytes(seed, plan.Bytes(p.Index(first, i), 0, p.Size))
	}
	for i := range entries.Count {
		sum += plan.Mix(hash(p.Key, entries.Keys, i), hash(p.Elem, entries.Values, i))
	}
	return sum
}
