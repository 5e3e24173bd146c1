package plan

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

// Sharing tells a walk which objects are shared. A walk goes:
//
//	for again := s.Begin(world); again; again = s.Widen() {
//		// Call Need at each shared field, and Find for each other reference.
//	}
//
// Most worlds have their shared fields at the top, and are walked once. The zero value is ready.
type Sharing struct {
	// Fresh makes it read the shared data anew, and trust no index of it.
	Fresh bool
	// Anchors are the shared fields that have been found, nearest to the top first.
	Anchors []Anchor
	// Tour leads to them.
	Tour Tour

	world   Object
	index   *SharedIndex
	last    [lastRound + 1]*SharedIndex // of each round of the walk before
	visited int                         // nodes of the tour
	round   int
	missing bool
	seen    []bool
}

// An Anchor is a shared field, and what it holds.
type Anchor struct {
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
			s.addAnchor(Place{Part: part})
		}
	}
	s.useAnchors()
	return true
}

// Reset lets go of the world.
func (s *Sharing) Reset() {
	clear(s.Anchors)
	s.Tour.Reset()
	s.Anchors, s.world, s.index, s.visited, s.round, s.missing = s.Anchors[:0], Object{}, nil, 0, 0, false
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
	for had := len(s.Anchors); s.visited < len(s.Tour.Nodes) && (len(s.Anchors) == had || s.round == lastRound); {
		s.visitLevel()
	}
	s.useAnchors()
	return true
}

const lastRound = 2

// Incomplete reports whether this walk is in vain, and may as well stop.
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
		s.addAnchor(at)
	} else {
		s.Tour.Follow(at)
	}
}

func (s *Sharing) addAnchor(at Place) {
	t := &s.Tour
	o := t.Shares(t.Address(at), at.Part.Plan, t.Nodes[at.Node].Copy)
	if o.Address != nil && !s.Has(o) {
		s.Anchors = append(s.Anchors, Anchor{o, t.Next(at).Indexed, t.HashOf(at), at})
	}
}

// Shares returns the object that a shared field holds, or one with no Address if nothing could point
// to it. inCopy says that the field is in a map or an interface.
func (d *Dynamic) Shares(place unsafe.Pointer, p *Plan, inCopy bool) Object {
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

// Need says that the walk has met a shared field that holds an object, and reports whether
// that is known.
func (s *Sharing) Need(o Object) bool {
	known := o.Address == nil || o.Size() == 0 || s.Has(o)
	s.missing = s.missing || !known
	return known
}

// Has reports whether an object is shared.
func (s *Sharing) Has(o Object) bool { return s.index != nil && s.index.find(o) >= 0 }

// Find returns where in the shared data an object is.
func (s *Sharing) Find(o Object) (Spot, bool) {
	if s.index == nil {
		return Spot{}, false
	}
	node := s.index.find(o)
	return Spot{s.index, node, o}, node >= 0
}

// indexes lets the snapshots and hashes of a world, and all worlds with the same shared data,
// use one index. They are found by their first anchor, and live for as long as a walker does.
var indexes sync.Map // of weak.Pointer[SharedIndex], by uintptr

func (s *Sharing) useAnchors() {
	switch {
	case len(s.Anchors) == 0:
		return
	case s.Fresh:
		s.index = newSharedIndex(s.Anchors, s.world)
		return
	}
	s.index = s.last[s.round]
	if s.fits(s.index) {
		return
	}
	key := uintptr(s.Anchors[0].Address) + uintptr(s.round)
	known, _ := indexes.Load(key)
	cached, _ := known.(weak.Pointer[SharedIndex])
	s.index = cached.Value()
	if !s.fits(s.index) {
		s.index = newSharedIndex(s.Anchors, s.world)
		cached = weak.Make(s.index)
		indexes.Store(key, cached)
		runtime.AddCleanup(s.index, func(cached weak.Pointer[SharedIndex]) { indexes.CompareAndDelete(key, cached) }, cached)
	}
	s.last[s.round] = s.index
}

// fits reports whether an index is the one that the anchors would give.
func (s *Sharing) fits(x *SharedIndex) bool {
	if x == nil || x.hasChanged(&s.Tour) {
		return false
	}
	s.seen = append(s.seen[:0], make([]bool, len(x.roots))...)
	left := len(x.roots)
	for _, a := range s.Anchors {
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
