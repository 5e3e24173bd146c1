package state

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// A search is what Take keeps while it follows a world's links. Its list of
// regions is also its queue, so nothing recurses.
type search struct {
	found      foundSet
	interfaces plan.InterfaceCache
	sharing    plan.Sharing
	memory     peek.Memory
	met        map[unsafe.Pointer]bool // maps, and values in interfaces
	listed     plan.Listed
	hidden     origin            // of what addNext is given
	addNext    func(plan.Object) // made once, so that it costs no allocation

	troubled bool  // something could not be saved
	checking bool  // it only looks for that, within the lengths of slices
	err      error // which is the first that it found
}

func (s *search) reset() {
	s.found.reset()
	clear(s.met)
	s.troubled, s.err = false, nil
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
	link            *plan.Part // nil for the world, and for what it lists
	parent, element int32      // the region and the value that hold the link; the world's parent is −1
}

func (s *Snapshot) takeAll(root plan.Object, world any) error {
	defer s.search.listed.Reset()
	defer s.search.sharing.Reset()
	if err := s.search.listed.Ask(world); err != nil {
		return err
	}
	for again := s.search.sharing.Begin(root); again; again = s.search.sharing.Widen() {
		if len(s.regions) > 0 {
			s.reset()
		}
		s.add(root.Address, root.Plan, 1, &origin{parent: -1})
		for _, o := range s.search.listed.Objects {
			s.add(o.Address, o.Plan, 1, new(origin))
		}
		s.takeQueued()
	}
	return s.search.err
}

func (s *Snapshot) takeQueued() {
	for i := 0; i < len(s.regions); i++ {
		r := &s.regions[i]
		switch {
		case !r.saved || s.search.checking:
		case r.plan.Plain && (r.size|uintptr(r.address))%plan.WordSize == 0: // as most are
			s.words = append(s.words, unsafe.Slice((*uintptr)(r.address), r.size/plan.WordSize)...)
		default:
			s.save(r)
		}
		if r.plan.HasReferences && !s.search.sharing.Incomplete() {
			s.followAll(i)
		}
	}
}

// followAll follows the links of each value in a region.
func (s *Snapshot) followAll(i int) {
	address, p, size := s.regions[i].address, s.regions[i].plan, s.regions[i].size
	sharing := len(s.search.sharing.SharedFields) > 0
	for value, n := uintptr(0), int32(0); value < size; value, n = value+p.Size, n+1 {
		for _, owned := range p.Owned {
			switch target := *plan.Word(address, value+owned.Offset); {
			case target == nil:
			case sharing || !s.search.memory.IsGo(target):
				s.followLink(unsafe.Add(address, value), &origin{owned.Part, int32(i), n})
			default:
				s.add(target, owned.Target, 1, &origin{owned.Part, int32(i), n})
			}
		}
		for k := range p.Links {
			if link := &p.Links[k]; !link.MayBeNil || *plan.Word(address, value+link.Offset) != nil {
				s.followLink(unsafe.Add(address, value), &origin{link, int32(i), n})
			}
		}
	}
}

func (s *Snapshot) followLink(value unsafe.Pointer, from *origin) {
	problem := s.follow(unsafe.Add(value, from.link.Offset), from)
	if problem != "" && s.search.checking && s.search.err == nil {
		s.search.err = fmt.Errorf("state: %s %s", s.nameOf(from), problem)
	}
	s.search.troubled = s.search.troubled || problem != ""
}

// add queues the values at an address, less those that are queued already.
func (s *Snapshot) add(address unsafe.Pointer, p *plan.Plan, count int, from *origin) {
	size, found := p.Size*uintptr(count), &s.search.found
	if size == 0 {
		return
	}
	end := uintptr(address) + size
	found.makeRoom(s.regions)
	slot := found.slot(s.regions, end, p)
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
	r.address, r.plan, r.size, r.end, r.saved = address, p, size, end, true
	r.link, r.parent, r.element = from.link, from.parent, from.element
	*slot = uint32(len(s.regions))
}

// addUnsaved queues values that only need their links followed.
func (s *Snapshot) addUnsaved(address unsafe.Pointer, p *plan.Plan, count int, from *origin) {
	if p.HasReferences && count > 0 {
		s.regions = append(s.regions, region{address, p, p.Size * uintptr(count), 0, *from, false})
	}
}

// follow queues what the link at a place leads to, or says why it cannot.
func (s *Snapshot) follow(place unsafe.Pointer, from *origin) (problem string) {
	p, saved := from.link.Plan, s.regions[from.parent].saved
	switch {
	case from.link.Shared:
		s.search.sharing.Need(s.search.interfaces.Shares(place, p, !saved))
	case p.Problem != "":
		return p.Problem
	case p.Hidden != nil:
		s.followHidden(place, from)
	case p.Kind == reflect.Array:
		s.regions = append(s.regions, region{place, p.Elem, p.Size, 0, *from, saved})
	case p.Kind == reflect.Interface:
		return s.followInterface(place, from)
	case p.Kind == reflect.UnsafePointer && s.isHidden(from):
	default:
		return s.followReference(place, p, from)
	}
	return ""
}

func (s *Snapshot) followReference(place unsafe.Pointer, p *plan.Plan, from *origin) (problem string) {
	target := s.search.interfaces.Target(place, p)
	length := target.Count
	if p.Kind == reflect.Slice && !s.search.checking && !from.link.DeadPastLength {
		target.Count = (*peek.Slice)(place).Cap
	}
	switch {
	case target.Address == nil:
	case p.Kind == reflect.UnsafePointer, p.PointsToC():
		if !s.search.listed.Has(target.Address) {
			return plan.Unknown
		}
	case target.Size() == 0, s.search.sharing.Has(plan.Object{Address: target.Address, Plan: target.Plan, Count: cmp.Or(length, 1)}):
		s.kept = append(s.kept, target.Address)
	case p.Kind == reflect.Map:
		s.followMap(target, from)
	case p.Kind == reflect.Chan:
		return s.followChannel((*peek.Channel)(target.Address), from)
	case target.Plan.Problem != "" && p.Kind == reflect.Pointer:
		return target.Plan.Problem
	case !s.search.memory.IsGo(target.Address) && !s.search.listed.Has(target.Address):
		return plan.Foreign
	default:
		s.add(target.Address, target.Plan, target.Count, from)
	}
	return ""
}

func (s *Snapshot) followHidden(place unsafe.Pointer, from *origin) {
	if s.search.addNext == nil {
		s.search.addNext = func(o plan.Object) { s.add(o.Address, o.Plan, 1, &s.search.hidden) }
	}
	s.search.hidden = *from
	from.link.Plan.Hidden(place, s.search.addNext)
}

// isHidden reports whether an unsafe pointer lies just below a value that has given its target.
func (s *Snapshot) isHidden(from *origin) bool {
	for range 6 {
		holder := &s.regions[from.parent]
		if holder.plan.Hidden != nil || holder.link == nil {
			return holder.plan.Hidden != nil
		}
		from = &holder.origin
	}
	return false
}

// followInterface queues the value in an interface, which never changes.
func (s *Snapshot) followInterface(place unsafe.Pointer, from *origin) (problem string) {
	p, value := s.search.interfaces.Open(place, from.link.Plan)
	switch {
	case p == nil || !p.HasReferences || p.Kind == reflect.Pointer && *plan.Word(value, 0) == nil:
	case p.Kind == reflect.Pointer && p.Owned != nil && len(s.search.sharing.SharedFields) == 0 && s.search.memory.IsGo(*plan.Word(value, 0)):
		s.add(*plan.Word(value, 0), p.Elem, 1, from)
	case p.Kind == reflect.Pointer:
		return s.followReference(value, p, from)
	case p.Direct || s.search.isNew(value):
		s.addUnsaved(value, p, 1, from)
	}
	return ""
}

// nameOf returns the path to a link, or the end of a very long one.
func (s *Snapshot) nameOf(from *origin) string {
	var steps []string
	for ; from.link != nil && len(steps) < 64; from = &s.regions[from.parent].origin {
		steps = append(steps, from.link.Name)
		holder := s.regions[from.parent].link
		switch {
		case holder == nil && from.parent > 0:
			steps = append(steps, "ListState's "+s.regions[from.parent].plan.Type.String())
		case holder == nil:
		case holder.Plan.Kind == reflect.Slice, holder.Plan.Kind == reflect.Array:
			steps = append(steps, plan.Index(int(from.element)))
		case holder.Plan.Kind == reflect.Map, holder.Plan.Kind == reflect.Chan:
			steps = append(steps, "[…]")
		}
	}
	slices.Reverse(steps)
	return cmp.Or(strings.TrimPrefix(strings.Join(steps, ""), "."), "the world")
}
