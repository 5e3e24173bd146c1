package state

import (
	"math/bits"

	"github.com/steady-go/steady/internal/plan"
)

// A foundSet finds the region that has been queued for some memory. It is a hash
// table with open addressing, as a Go map would take most of a snapshot's time.
//
// Regions are found by where they end. Slices of one array all end at the same
// place, at their capacity, so each part of the array is queued once.
type foundSet struct {
	slots []uint32 // the index of a region plus one, or 0
	used  int
	shift uint
}

func (f *foundSet) reset() {
	clear(f.slots)
	f.used = 0
}

// slot returns the slot for the given end and plan: its region's, or a free one.
func (f *foundSet) slot(regions []region, end uintptr, p *plan.Plan) *uint32 {
	for i := int(uint64(end) * 0x9e3779b97f4a7c15 >> f.shift); ; i = (i + 1) & (len(f.slots) - 1) {
		slot := &f.slots[i]
		if *slot == 0 || regions[*slot-1].end == end && regions[*slot-1].plan == p {
			return slot
		}
	}
}

// makeRoom keeps the table at most a quarter full.
func (f *foundSet) makeRoom(regions []region) {
	if 4*f.used >= len(f.slots) {
		f.grow(regions)
	}
}

func (f *foundSet) grow(regions []region) {
	old := f.slots
	f.slots = make([]uint32, max(2*len(old), 16))
	f.shift = uint(64 - bits.TrailingZeros(uint(len(f.slots))))
	for _, index := range old {
		if index != 0 {
			*f.slot(regions, regions[index-1].end, regions[index-1].plan) = index
		}
	}
}
