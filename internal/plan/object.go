package plan

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
)

// An Object is what a reference leads to: some values of one type side by side, or else a
// map, a channel or a function.
type Object struct {
	Address unsafe.Pointer
	Plan    *Plan
	Count   int // or Opaque
}

// Opaque is the Count of a map, a channel or a function, whose memory is the runtime's. The
// Plan is then that of the reference.
const Opaque = -1

// Size returns the bytes that an object takes; an opaque one takes 1.
func (o Object) Size() uintptr {
	if o.Count == Opaque {
		return 1
	}
	return o.Plan.Size * uintptr(o.Count)
}

// Holds reports whether an address is within an object.
func (o Object) Holds(address unsafe.Pointer) bool {
	return uintptr(address)-uintptr(o.Address) < o.Size()
}

// Map returns an object that is a map.
func (o Object) Map(scratch *unsafe.Pointer) reflect.Value {
	*scratch = o.Address
	return o.Plan.At(unsafe.Pointer(scratch))
}

// Target returns what the value at a place leads to: a slice up to its length, what is in
// an interface, or for a value that is not a reference, itself. Its Address is nil for nothing.
func (d *InterfaceCache) Target(place unsafe.Pointer, p *Plan) Object {
	switch p.Kind {
	case reflect.Pointer:
		return Object{*Word(place, 0), p.Elem, 1}
	case reflect.Slice:
		slice := (*peek.Slice)(place)
		return Object{slice.Data, p.Elem, slice.Len}
	case reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return Object{*Word(place, 0), p, Opaque}
	case reflect.Interface:
		inner, value := d.Open(place, p)
		if inner == nil {
			return Object{}
		}
		return d.Target(value, inner)
	default:
		return Object{place, p, 1}
	}
}

// A Set numbers objects in the order in which they are added. It is a hash table with
// open addressing, as a Go map would take most of a walk's time. The zero value is ready.
type Set struct {
	Objects []Object
	slots   []uint32 // a number plus one, or 0
	shift   uint
}

// Reset empties the set, and lets go of the objects.
func (s *Set) Reset() {
	if len(s.Objects) > 0 {
		clear(s.slots)
		clear(s.Objects)
		s.Objects = s.Objects[:0]
	}
}

func (s *Set) slot(o Object) *uint32 {
	key := uint64(uintptr(o.Address)) + uint64(o.Count)<<40
	for i := int(key * 0x9e3779b97f4a7c15 >> s.shift); ; i = (i + 1) & (len(s.slots) - 1) {
		if slot := &s.slots[i]; *slot == 0 || s.Objects[*slot-1] == o {
			return slot
		}
	}
}

// Number returns an object's number, or −1.
func (s *Set) Number(o Object) int {
	if len(s.Objects) == 0 {
		return -1
	}
	return int(*s.slot(o)) - 1
}

// Add returns an object's number, and whether it is new.
func (s *Set) Add(o Object) (number int, isNew bool) {
	if 4*len(s.Objects) >= len(s.slots) {
		s.grow()
	}
	slot := s.slot(o)
	if *slot != 0 {
		return int(*slot) - 1, false
	}
	s.Objects = append(s.Objects, o)
	*slot = uint32(len(s.Objects))
	return len(s.Objects) - 1, true
}

// grow keeps the table at most a quarter full.
func (s *Set) grow() {
	s.slots = make([]uint32, max(2*len(s.slots), 16))
	s.shift = uint(64 - bits.TrailingZeros(uint(len(s.slots))))
	for i, o := range s.Objects {
		*s.slot(o) = uint32(i + 1)
	}
}
