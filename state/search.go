package state

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/fields"
)

// A search is what Take keeps while it follows a world's links. Its list of
// regions is also its queue, so nothing recurses.
type search struct {
	found   foundSet
	dynamic map[unsafe.Pointer]*layout // by the first word of an interface
	met     map[unsafe.Pointer]bool    // maps, and values in interfaces
	listed  map[unsafe.Pointer]bool
	addNext func(any) // made once, so that a Lister costs no allocation
	badList any       // something listed that is no pointer

	troubled bool // something could not be saved
	checking bool // it only looks for that, within the lengths of slices
}

func (s *search) reset() {
	s.found.reset()
	clear(s.met)
	clear(s.listed)
	s.badList, s.troubled = nil, false
}

func (s *search) isNew(address unsafe.Pointer) bool {
	if s.met[address] {
		return false
	}
	if s.met == nil {
		s.met = map[unsafe.Pointer]bool{}
	}
	s.met[address] = true
	return true
}

// An origin is how a region was reached.
type origin struct {
	link            *link // nil for the world, and for what it lists
	parent, element int32 // the region and the value that hold the link
}

func (s *Snapshot) takeAll(root reflect.Value, world any) error {
	s.addRoot(root)
	if lister, ok := world.(Lister); ok {
		if s.search.addNext == nil {
			s.search.addNext, s.search.listed = s.addListed, map[unsafe.Pointer]bool{}
		}
		lister.ListState(s.search.addNext)
		if s.search.badList != nil {
			return fmt.Errorf("state: ListState gave a %T; give a typed pointer, such as *Position", s.search.badList)
		}
	}
	for i := 0; i < len(s.regions); i++ {
		r := &s.regions[i]
		if r.saved && !s.search.checking {
			s.save(r)
		}
		if r.layout.links == nil {
			continue
		}
		if err := s.followAll(i); err != nil {
			return err
		}
	}
	return nil
}

// followAll follows the links of each value in a region.
func (s *Snapshot) followAll(i int) error {
	address, l, size := s.regions[i].address, s.regions[i].layout, s.regions[i].size
	for value, n := uintptr(0), int32(0); value < size; value, n = value+l.size, n+1 {
		for k := range l.links {
			link := &l.links[k]
			place := unsafe.Add(address, value+link.offset)
			if link.kind == toValue { // as most are
				if target := *word(place, 0); target != nil {
					s.add(target, link.elementLayout(), 1, &origin{link, int32(i), n})
				}
				continue
			}
			from := origin{link, int32(i), n}
			problem := s.follow(place, &from)
			if problem != "" && s.search.checking {
				return fmt.Errorf("state: %s %s", s.nameOf(&from), problem)
			}
			s.search.troubled = s.search.troubled || problem != ""
		}
	}
	return nil
}

func (s *Snapshot) addRoot(pointer reflect.Value) {
	s.add(pointer.UnsafePointer(), layoutOf(pointer.Type().Elem()), 1, new(origin))
}

func (s *Snapshot) addListed(pointer any) {
	v := reflect.ValueOf(pointer)
	switch {
	case v.Kind() != reflect.Pointer:
		s.search.badList = pointer
	case !v.IsNil():
		s.search.listed[v.UnsafePointer()] = true
		s.addRoot(v)
	}
}

// add queues the values at an address, less those that are queued already.
func (s *Snapshot) add(address unsafe.Pointer, l *layout, count int, from *origin) {
	size, found := l.size*uintptr(count), &s.search.found
	if size == 0 {
		return
	}
	end := uintptr(address) + size
	found.makeRoom(s.regions)
	slot := found.slot(s.regions, end, l)
	switch {
	case *slot == 0:
		found.used++
	case uintptr(address) < uintptr(s.regions[*slot-1].address):
		size = uintptr(s.regions[*slot-1].address) - uintptr(address)
	default:
		return
	}
	s.regions = append(s.regions, region{})
	r := &s.regions[len(s.regions)-1] // filling it in place is twice as fast as a copy
	r.address, r.layout, r.size, r.end, r.saved = address, l, size, end, true
	r.link, r.parent, r.element = from.link, from.parent, from.element
	*slot = uint32(len(s.regions))
}

// addUnsaved queues values that only need their links followed.
func (s *Snapshot) addUnsaved(address unsafe.Pointer, l *layout, count int, from *origin) {
	if l.links != nil {
		s.regions = append(s.regions, region{address, l, l.size * uintptr(count), 0, *from, false})
	}
}

// follow queues what the link at an address leads to, or says why it cannot.
func (s *Snapshot) follow(address unsafe.Pointer, from *origin) (problem string) {
	k := from.link
	if k.kind == toSync {
		return `is a sync.Map or a sync.Pool, which cannot be saved; use a plain map or slice, or tag the field state:"-"`
	}
	if k.kind == toArray {
		s.regions = append(s.regions, region{address, k.elementLayout(), k.typ.Size(), 0, *from, s.regions[from.parent].saved})
		return ""
	}
	target := *word(address, 0)
	if target == nil {
		return ""
	}
	switch k.kind {
	case toSlice:
		slice := *(*[]struct{})(address)
		if s.search.checking {
			slice = slices.Clip(slice)
		}
		s.add(target, k.elementLayout(), cap(slice), from)
	case toInterface:
		s.followInterface(address, from)
	case toMap:
		s.followMap(target, from)
	case toChannel:
		return s.followChannel((*fields.Channel)(target), from)
	default:
		if !s.search.listed[target] {
			return `points to memory of a type that Go does not know; list what it points to in the world's ListState method, or tag the field state:"-"`
		}
	}
	return ""
}

// followInterface queues the value in an interface, which never changes.
func (s *Snapshot) followInterface(address unsafe.Pointer, from *origin) {
	words := (*interfaceWords)(address)
	l := s.search.dynamic[words.kind]
	if l == nil {
		if s.search.dynamic == nil {
			s.search.dynamic = map[unsafe.Pointer]*layout{}
		}
		l = layoutOf(reflect.NewAt(from.link.typ, address).Elem().Elem().Type())
		s.search.dynamic[words.kind] = l
	}
	switch {
	case l.typ.Kind() == reflect.Pointer && l.links != nil && l.links[0].kind == toValue:
		if words.data != nil {
			s.add(words.data, l.links[0].elementLayout(), 1, from)
		}
	case l.direct:
		s.addUnsaved(unsafe.Pointer(&words.data), l, 1, from)
	case l.links != nil && s.search.isNew(words.data):
		s.addUnsaved(words.data, l, 1, from)
	}
}

// nameOf returns the path to a link, or the end of a very long one.
func (s *Snapshot) nameOf(from *origin) string {
	var steps []string
	for ; from.link != nil && len(steps) < 64; from = &s.regions[from.parent].origin {
		steps = append(steps, from.link.name)
		holder := s.regions[from.parent].link
		switch {
		case holder == nil && from.parent > 0:
			steps = append(steps, "ListState's "+s.regions[from.parent].layout.typ.String())
		case holder == nil:
		case holder.kind == toSlice, holder.kind == toArray:
			steps = append(steps, index(int(from.element)))
		case holder.kind == toMap, holder.kind == toChannel:
			steps = append(steps, "[…]")
		}
	}
	slices.Reverse(steps)
	if name := strings.TrimPrefix(strings.Join(steps, ""), "."); name != "" {
		return name
	}
	return "the world"
}

func index(i int) string { return "[" + strconv.Itoa(i) + "]" }
