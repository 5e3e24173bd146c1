package saving

import (
	"math/bits"
	"reflect"

	"github.com/steady-go/steady/internal/plan"
)

// A block is a stretch of memory that is saved in one piece: a region, with all that overlap it.
type block struct {
	plan.Object
	number int // in the file, plus one
}

type addressed struct {
	address uintptr
	region  int32
}

// sortRegions returns the regions by address. It is a radix sort, so that saving takes linear time.
func (s *saver) sortRegions() []addressed {
	from, to := s.sorted[0][:0], s.sorted[1][:0]
	var differ uintptr // the bits in which addresses do
	for i, o := range s.regions.Objects {
		from = append(from, addressed{uintptr(o.Address), int32(i)})
		differ |= from[i].address ^ from[0].address
	}
	to = append(to, from...)
	for differ != 0 {
		shift := bits.TrailingZeros(uint(differ))
		differ &^= 0xff << shift
		var starts [256]int32
		for _, a := range from {
			starts[uint8(a.address>>shift)]++
		}
		for digit, total := 0, int32(0); digit < len(starts); digit++ {
			starts[digit], total = total, total+starts[digit]
		}
		for _, a := range from {
			to[starts[uint8(a.address>>shift)]] = a
			starts[uint8(a.address>>shift)]++
		}
		from, to = to, from
	}
	s.sorted = [2][]addressed{from, to}
	return from
}

func end(o plan.Object) uintptr { return uintptr(o.Address) + o.Size() }

// mergeRegions gives each region its block.
func (s *saver) mergeRegions() {
	regions, sorted := s.regions.Objects, s.sortRegions()
	s.blockOf = append(s.blockOf[:0], make([]int32, len(regions))...)
	for len(sorted) > 0 {
		first := regions[sorted[0].region]
		last, count := first, 1
		for ; count < len(sorted) && sorted[count].address < end(last); count++ {
			o := regions[sorted[count].region]
			if plan.Outermost(o, first) < 0 {
				first = o
			}
			if end(o) > end(last) {
				last = o
			}
		}
		merged := union(first, last)
		for _, a := range sorted[:count] {
			s.blockOf[a.region] = int32(len(s.blocks))
			if count > 1 {
				s.checkWithin(merged, int(a.region))
			}
		}
		s.blocks, sorted = append(s.blocks, block{Object: merged}), sorted[count:]
	}
}

// union returns the run of values from the start of one region to the end of another.
func union(first, last plan.Object) plan.Object {
	if end(last) <= end(first) {
		return first
	}
	if first.Plan.Kind == reflect.Array && !first.Plan.Alike(last.Plan) {
		first.Plan = first.Plan.Elem
	}
	first.Count = int((end(last) - uintptr(first.Address)) / first.Plan.Size)
	return first
}

func (s *saver) checkWithin(merged plan.Object, region int) {
	o := s.regions.Objects[region]
	if merged.Holds(s.root.Address) && merged != s.root && !(merged.Count == 1 && merged.Plan.Alike(s.root.Plan)) {
		if region > 0 && !(s.root.Holds(o.Address) && end(o) <= end(s.root)) {
			s.refuse(s.from[region], `points to what holds the world, which is no part of it; tag the field state:"-"`)
		}
		return
	}
	if _, ok := locate(merged, o, func(*plan.Plan, int) {}); !ok {
		s.refuse(s.from[region], `points into a field that is not saved, or into memory that the world uses as another type too; point to a copy, or tag the field state:"-"`)
	}
}

// locate finds a region in its block. It returns the block's element, and calls step for each field or
// element on the way down from there.
func locate(in, o plan.Object, step func(of *plan.Plan, index int)) (element int, ok bool) {
	offset := uintptr(o.Address) - uintptr(in.Address)
	element, offset = int(offset/in.Plan.Size), offset%in.Plan.Size
	for p, room := in.Plan, in.Count-element; room > 0; {
		switch {
		case offset == 0 && p.Alike(o.Plan):
			return element, o.Count <= room
		case offset == 0 && o.Plan.Kind == reflect.Array && o.Count == 1 && p.Alike(o.Plan.Elem): // from a slice
			return element, o.Plan.Type.Len() <= room
		case p.StandIn != nil || p.Unsavable != "" || p.Local:
			return 0, false
		}
		index, part, rest := p.Inside(offset)
		if part == nil || p.Kind == reflect.Struct && (!p.Fields[index].IsSaved() || p.Fields[index].StandIn != nil) {
			return 0, false
		}
		step(p, index)
		room = 1
		if p.Kind == reflect.Array {
			room = p.Type.Len() - index
		}
		p, offset = part, rest
	}
	return 0, false
}
