package saving

import (
	"cmp"
	"slices"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

type entry struct {
	index  int
	sample uint64 // of an entry whose key has no name
}

// entries writes a map in the order of its keys. Keys that hold addresses go by the numbers
// that their objects have in the file, or else by what is in those.
func (s *saver) entries(q queued) {
	key, value := q.typ.plan.Key, q.typ.plan.Elem
	entries := s.tour.Entries(plan.Object{Address: q.address, Plan: q.typ.plan, Count: plan.Opaque})
	order := make([]entry, entries.Count)
	for i := range order {
		order[i].index = i
		if plan.HasNoName(key.At(key.Index(entries.Keys, i)), true) {
			if s.sampler == nil {
				s.sampler = new(checksum.Hasher)
			}
			ofKey := s.sampler.Sample(key.Index(entries.Keys, i), key, s.numberOf)
			order[i].sample = plan.Mix(ofKey, s.sampler.Sample(value.Index(entries.Values, i), value, s.numberOf)) | 1
		}
	}
	slices.SortFunc(order, func(a, b entry) int {
		if a.sample|b.sample != 0 {
			return cmp.Compare(a.sample, b.sample)
		}
		return plan.CompareKeys(key.At(key.Index(entries.Keys, a.index)), key.At(key.Index(entries.Keys, b.index)))
	})
	s.size += savefile.OpaqueCost + int64(entries.Count)*int64(savefile.EntryCost(key.Size+value.Size))
	s.number(entries.Count)
	for _, e := range order {
		s.value(key.Index(entries.Keys, e.index), q.typ.key, false)
		s.value(value.Index(entries.Values, e.index), q.typ.elem, false)
	}
}

// numberOf returns a number for an object that has a place in the file already, or −1.
func (s *saver) numberOf(o plan.Object) int {
	if location, found := s.sharing.Find(o); found {
		return int(location.Hash() >> 34)
	}
	if s.regions.Number(o) < 0 || o.Size() == 0 || s.blockAround(o).number == 0 {
		return -1
	}
	b := s.blockAround(o)
	return int(plan.Mix(uint64(b.number), uint64((uintptr(o.Address)-uintptr(b.Address))/b.Plan.Size)) >> 34)
}
