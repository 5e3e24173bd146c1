package plan

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

// Sharing tells a walk over a world which objects are shared data, meaning that a field
// tagged state:"shared" reaches them. Use it like this:
//
//	for again := s.Begin(world); again; again = s.Widen() {
//		// Call Need at each shared field, and Find for each other reference.
//	}
//
// Most worlds have their shared fields at the top, and are walked once. The zero value
// is ready.
type Sharing struct {
	// Fresh makes it index the shared data again, and ignore any cached index.
	Fresh bool
	// SharedFields are the shared fields that have been found, nearest to the top first.
	SharedFields []SharedField
	// Tour is the traversal that found them, and gives their paths.
	Tour Tour

	world   Object
	index   *SharedIndex
	last    [lastRound + 1]*SharedIndex // of each round of the walk before
	visited int                         // nodes of the tour
	round   int
	missing bool
	seen    []bool
}

// A SharedField is a field tagged state:"shared", with the object that it holds.
type SharedField struct {
	Object
	Indexed bool
	Hash    uint64 // of its path
	Place   Place
}

// Begin finds the shared fields in the world's own struct. It returns true.
func (s *Sharing) Begin(world Object) bool {
	s.Reset()
	s.Tour.Named = true
	s.world = world
	for i := 0; world.Count == 1 && world.Address != nil && i < len(world.Plan.Visited); i++ {
		if part := &world.Plan.Visited[i]; part.Shared && s.startTour() {
			s.addSharedField(Place{Part: part})
		}
	}
	s.useSharedFields()
	return true
}

// Reset lets go of the world.
func (s *Sharing) Reset() {
	clear(s.SharedFields)
	s.Tour.Reset()
	s.SharedFields, s.world, s.index, s.visited, s.round, s.missing = s.SharedFields[:0], Object{}, nil, 0, 0, false
}

// startTour reports false for a world with no memory.
func (s *Sharing) startTour() bool {
	return len(s.Tour.Nodes) > 0 || s.Tour.Add(Node{Object: s.world, From: Start})
}

// Widen looks further for shared fields if the walk has needed one, and reports whether to
// walk again. The first time it stops at the nearest, as a scene's are.
func (s *Sharing) Widen() bool {
	if !s.Incomplete() {
		return false
	}
	s.round++
	s.missing = false
	s.startTour()
	for had := len(s.SharedFields); s.visited < len(s.Tour.Nodes) && (len(s.SharedFields) == had || s.round == lastRound); {
		s.visitLevel()
	}
	s.useSharedFields()
	return true
}

const lastRound = 2

// Incomplete reports whether this walk will have to be repeated, and so may stop now.
func (s *Sharing) Incomplete() bool { return s.missing && s.round < lastRound }

// visitLevel visits the nodes that are queued.
func (s *Sharing) visitLevel() {
	t := &s.Tour
	for end := len(t.Nodes); s.visited < end; s.visited++ {
		if n := &t.Nodes[s.visited]; s.visited == 0 || !t.IsOutside(n) && !s.Has(n.Object) {
			t.Visit(s.visited, s.visit)
		}
	}
}

func (s *Sharing) visit(at Place) {
	if at.Part.Shared {
		s.addSharedField(at)
	} else {
		s.Tour.Follow(at)
	}
}

func (s *Sharing) addSharedField(at Place) {
	t := &s.Tour
	o := t.Shares(t.Address(at), at.Part.Plan, t.Nodes[at.Node].Copy)
	if o.Address != nil && !s.Has(o) {
		s.SharedFields = append(s.SharedFields, SharedField{o, t.Next(at).Indexed, t.HashOf(at), at})
	}
}

// Shares returns the object that a shared field holds, or one with no Address if nothing could point
// to it. inCopy says that the field is in a map or an interface.
func (d *InterfaceCache) Shares(place unsafe.Pointer, p *Plan, inCopy bool) Object {
	if p.Kind == reflect.Interface {
		p, place = d.Open(place, p)
		if p == nil || p.Visited == nil {
			return Object{}
		}
		inCopy = false
	}
	o := d.Target(place, p)
	if inCopy && !p.IsReference() || o.Size() == 0 || p.StandIn != nil && p.IsReference() {
		return Object{}
	}
	return o
}

// Need records that the walk met a shared field that holds o, and reports whether o is
// already indexed.
func (s *Sharing) Need(o Object) bool {
	known := o.Address == nil || o.Size() == 0 || s.Has(o)
	s.missing = s.missing || !known
	return known
}

// Has reports whether an object is shared.
func (s *Sharing) Has(o Object) bool { return s.index != nil && s.index.find(o) >= 0 }

// Find returns where in the shared data an object is.
func (s *Sharing) Find(o Object) (SharedLocation, bool) {
	if s.index == nil {
		return SharedLocation{}, false
	}
	node := s.index.find(o)
	return SharedLocation{s.index, node, o}, node >= 0
}

// indexes lets the snapshots and hashes of a world, and all worlds with the same shared
// data, use one index. The key is the address in the first shared field. An index lives
// while a walker uses it.
var indexes sync.Map // of weak.Pointer[SharedIndex], by uintptr

func (s *Sharing) useSharedFields() {
	switch {
	case len(s.SharedFields) == 0:
		return
	case s.Fresh:
		s.index = newSharedIndex(s.SharedFields, s.world)
		return
	}
	s.index = s.last[s.round]
	if s.fits(s.index) {
		return
	}
	key := uintptr(s.SharedFields[0].Address) + uintptr(s.round)
	known, _ := indexes.Load(key)
	cached, _ := known.(weak.Pointer[SharedIndex])
	s.index = cached.Value()
	if !s.fits(s.index) {
		s.index = newSharedIndex(s.SharedFields, s.world)
		cached = weak.Make(s.index)
		indexes.Store(key, cached)
		runtime.AddCleanup(s.index, func(cached weak.Pointer[SharedIndex]) { indexes.CompareAndDelete(key, cached) }, cached)
	}
	s.last[s.round] = s.index
}

// fits reports whether an index matches the current shared fields.
func (s *Sharing) fits(x *SharedIndex) bool {
	if x == nil || x.hasChanged(&s.Tour) {
		return false
	}
	s.seen = append(s.seen[:0], make([]bool, len(x.roots))...)
	left := len(x.roots)
	for _, a := range s.SharedFields {
		root, isRoot := x.roots[a.Object]
		switch {
		case !isRoot && x.find(a.Object) < 0:
			return false
		case !isRoot || s.seen[root.number]:
		case root.hash != a.Hash:
			return false
		default:
			s.seen[root.number] = true
			left--
		}
	}
	return left == 0
}
