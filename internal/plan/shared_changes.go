package plan

import (
	"hash/crc32"
	"unsafe"
)

// A game must not change its shared data, as another process would not have the change. The usual
// mistake is a loader that fills its cache as the game asks for images. This file finds that.

// findAll finds every shared field of a world, however deep.
func (s *Sharing) findAll(world Object) {
	s.Begin(world)
	for range lastRound {
		s.missing = true
		s.Widen()
	}
}

// IndexShared returns what a world's shared data holds now, or nil if it has none.
func IndexShared(world Object) *SharedIndex {
	var s Sharing
	s.findAll(world)
	return s.index
}

// Had reports whether an object, or another at the same path, was there when the index was made.
func (x *SharedIndex) Had(location SharedLocation) bool {
	if x.find(location.object) >= 0 {
		return true
	}
	x.listPaths.Do(func() {
		x.paths = make(map[uint64]bool, len(x.tour.Nodes))
		for i := range x.tour.Nodes {
			x.paths[x.tour.Nodes[i].Hash] = true
		}
	})
	return x.paths[location.Tour().Nodes[location.Node].Hash]
}

// checksums returns a checksum of the numbers in each object, by the hash of its path.
func (x *SharedIndex) checksums() map[uint64]uint32 {
	sums := make(map[uint64]uint32, len(x.tour.Nodes))
	for i := range x.tour.Nodes {
		n, sum := &x.tour.Nodes[i], uint32(0)
		for k := 0; k < n.Count && !n.Plan.Handle && !x.tour.IsOutside(n); k++ {
			for _, number := range n.Plan.Numbers {
				size := number.Kind.Width()
				if number.Kind == NarrowInt || number.Kind == NarrowUint {
					size = 4
				}
				place := unsafe.Add(n.Plan.Index(n.Address, k), number.Offset)
				sum = crc32.Update(sum, crc32.IEEETable, unsafe.Slice((*byte)(place), size))
			}
		}
		sums[n.Hash] += sum
	}
	return sums
}

// WatchShared returns a function that names an object which has been added to a world's shared data
// since, or whose numbers have changed. It returns "" if there is none.
func WatchShared(world Object) (changed func() string) {
	s := &Sharing{Fresh: true}
	s.findAll(world)
	if s.index == nil {
		return func() string { return "" }
	}
	before := s.index.checksums()
	return func() string {
		now := newSharedIndex(s.SharedFields, world)
		after := now.checksums()
		for i, n := range now.tour.Nodes {
			if sum, had := before[n.Hash]; !had || sum != after[n.Hash] {
				return s.Name(SharedLocation{now, i, n.Object})
			}
		}
		return ""
	}
}
