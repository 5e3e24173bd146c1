package plan

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"sync"
	"unsafe"
)

// A SharedIndex lists all that a world's shared fields reach, with a path to each object. It
// never changes.
type SharedIndex struct {
	tour   Tour
	ranges []int32 // nodes by address; none lies within another
	opaque map[unsafe.Pointer]int32
	kinds  [256]bool // a quick way to tell that no value of a type is there
	roots  map[Object]root
	watch  []watched

	listPaths sync.Once
	paths     map[uint64]bool // by their hashes, for Had
}

// A root is a shared field from which paths start. Other shared fields point into what
// the roots reach, as an enemy's sprite points into a table of all sprites.
type root struct {
	number int
	hash   uint64
}

// A watched is a reference near the top of the shared data. Comparing it later detects
// a table that the game is still filling, whose index is then stale.
type watched struct {
	place  unsafe.Pointer
	plan   *Plan
	target Object
	length int // of a map
}

const watchedPlaces, watchedWithMaps = 32, 64

func newSharedIndex(sharedFields []SharedField, world Object) *SharedIndex {
	met := map[Object]bool{}
	sharedFields = slices.DeleteFunc(slices.Clone(sharedFields), func(a SharedField) bool {
		again := met[a.Object]
		met[a.Object] = true
		return again
	})
	// A shared field that another reaches is not a root, whichever is declared first.
	// Of two that reach each other, the root is the one that lists the other: a level,
	// and not its current room.
	for _, listedOnly := range []bool{true, false} {
		if len(sharedFields) > 1 {
			_, sharedFields = buildIndex(sharedFields, world, listedOnly)
			slices.Reverse(sharedFields)
		}
	}
	for {
		x, roots := buildIndex(sharedFields, world, false)
		if len(roots) == len(sharedFields) {
			return x
		}
		sharedFields = roots
	}
}

// buildIndex returns an index, and the shared fields that no earlier one reaches. With
// listedOnly, it also keeps those that are reached, but not through a slice or a map.
func buildIndex(sharedFields []SharedField, world Object, listedOnly bool) (*SharedIndex, []SharedField) {
	x := &SharedIndex{tour: Tour{Named: true}, opaque: map[unsafe.Pointer]int32{}, roots: map[Object]root{}}
	t := &x.tour
	for i, a := range sharedFields {
		x.roots[a.Object] = root{i, a.Hash}
		next := len(t.Nodes)
		t.Add(Node{Object: a.Object, From: Start, Hash: a.Hash, Indexed: a.Indexed})
		for ; next < len(t.Nodes); next++ {
			if n := &t.Nodes[next]; !t.IsOutside(n) && (n.From != Start || n.Indexed || !n.Plan.Handle && !n.Plan.c) {
				t.Visit(next, func(at Place) { x.follow(at, world) })
			}
		}
	}
	x.sortNodes()
	return x, slices.DeleteFunc(slices.Clone(sharedFields), func(a SharedField) bool {
		n := &t.Nodes[x.find(a.Object)]
		return n.Object != a.Object || n.From != Start && (!listedOnly || x.isListed(n))
	})
}

func (x *SharedIndex) follow(at Place, world Object) {
	t := &x.tour
	if p := at.Part.Plan; p.IsReference() {
		w := watched{place: t.Address(at), plan: p}
		w.target, w.length = look(t, w)
		if world.Holds(w.target.Address) {
			return
		}
		if len(x.watch) < watchedPlaces || len(x.watch) < watchedWithMaps && p.Kind == reflect.Map {
			x.watch = append(x.watch, w)
		}
	}
	t.Follow(at)
}

func look(t *Tour, w watched) (target Object, length int) {
	target = t.Target(w.place, w.plan)
	if w.plan.Kind == reflect.Map {
		length = t.Len(target)
	}
	return target, length
}

// hasChanged uses the caller's tour, as the index may be in use on other goroutines.
func (x *SharedIndex) hasChanged(t *Tour) bool {
	for _, w := range x.watch {
		if target, length := look(t, w); target != w.target || length != w.length {
			return true
		}
	}
	return false
}

func (x *SharedIndex) isListed(n *Node) bool {
	for n.From != Start {
		n = &x.tour.Nodes[n.From.Node]
		if n.Indexed || n.Keys != nil {
			return true
		}
	}
	return false
}

func kindOf(p *Plan) uint8 { return uint8(p.Size*29) + uint8(p.Kind) }

func (x *SharedIndex) addKinds(p *Plan, seen map[*Plan]bool) {
	if seen[p] {
		return
	}
	seen[p], x.kinds[kindOf(p)] = true, true
	for _, f := range p.Fields {
		x.addKinds(f.Plan, seen)
	}
	if p.Kind == reflect.Array {
		x.addKinds(p.Elem, seen)
	}
}

func (x *SharedIndex) sortNodes() {
	nodes, seen := x.tour.Nodes, map[*Plan]bool{}
	for i := range nodes {
		n := &nodes[i]
		x.addKinds(n.Plan, seen)
		_, known := x.opaque[n.Address]
		switch {
		case n.Count == Opaque && !known:
			x.opaque[n.Address] = int32(i)
		case n.Count != Opaque && n.Keys == nil:
			x.ranges = append(x.ranges, int32(i))
		}
	}
	slices.SortStableFunc(x.ranges, func(a, b int32) int { return Outermost(nodes[a].Object, nodes[b].Object) })
	var end uintptr
	x.ranges = slices.DeleteFunc(x.ranges, func(i int32) bool {
		before := end
		end = max(end, uintptr(nodes[i].Address)+nodes[i].Size())
		return end == before
	})
}

// Outermost orders objects by address, and puts each before those that lie within it.
func Outermost(a, b Object) int {
	order := cmp.Or(cmp.Compare(uintptr(a.Address), uintptr(b.Address)), cmp.Compare(b.Size(), a.Size()))
	if order != 0 {
		return order
	}
	return cmp.Compare(b.Plan.nesting(), a.Plan.nesting())
}

// nesting returns how many types lie within each other at the start of a value.
func (p *Plan) nesting() (depth int) {
	for ; p != nil; depth++ {
		_, p, _ = p.Inside(0)
	}
	return depth
}

// find returns the node that holds all of an object, or −1.
func (x *SharedIndex) find(o Object) int {
	if !x.kinds[kindOf(o.Plan)] {
		return -1
	}
	if o.Count == Opaque {
		if node, ok := x.opaque[o.Address]; ok {
			return int(node)
		}
		return -1
	}
	nodes := x.tour.Nodes
	after := sort.Search(len(x.ranges), func(i int) bool { return uintptr(nodes[x.ranges[i]].Address) > uintptr(o.Address) })
	if after == 0 {
		return -1
	}
	n := &nodes[x.ranges[after-1]]
	if !n.Holds(o.Address) || uintptr(o.Address)+o.Size() > uintptr(n.Address)+n.Size() {
		return -1
	}
	return int(x.ranges[after-1])
}

// A SharedLocation is where an object is in the shared data.
type SharedLocation struct {
	index  *SharedIndex
	Node   int
	object Object
}

// Tour returns the tour of the shared data. Each path in it starts at a shared field.
func (s SharedLocation) Tour() *Tour { return &s.index.tour }

// Within returns which of the node's values the object starts in, and calls step for each
// field or element on the way down from there.
func (s SharedLocation) Within(step func(of *Plan, index int)) (element int) {
	n := &s.index.tour.Nodes[s.Node]
	if n.Count == Opaque {
		return 0
	}
	offset := uintptr(s.object.Address) - uintptr(n.Address)
	element, offset = int(offset/n.Plan.Size), offset%n.Plan.Size
	for p := n.Plan; offset > 0 || !p.Alike(s.object.Plan); {
		index, part, rest := p.Inside(offset)
		if part == nil {
			break
		}
		step(p, index)
		p, offset = part, rest
	}
	return element
}

// Hash returns a hash of the path.
func (s SharedLocation) Hash() uint64 {
	sum := s.index.tour.Nodes[s.Node].Hash
	element := s.Within(func(_ *Plan, index int) { sum = Mix(sum, uint64(index)) })
	return Mix(sum, uint64(element))
}

// Steps returns the steps from the node to the object.
func (s SharedLocation) Steps() (steps []string) {
	element := s.Within(func(of *Plan, index int) {
		if of.Kind == reflect.Struct {
			steps = append(steps, "."+of.Fields[index].Name)
		} else {
			steps = append(steps, Index(index))
		}
	})
	if s.index.tour.Nodes[s.Node].Indexed {
		steps = slices.Insert(steps, 0, Index(element))
	}
	return steps
}

// Name returns the path to a location as Go would write it.
func (s *Sharing) Name(location SharedLocation) string {
	t, name := location.Tour(), ""
	steps, first := t.Path(t.Nodes[location.Node].From, 32)
	if t.Nodes[location.Node].From == Start {
		first = location.Node
	}
	if i := slices.IndexFunc(s.SharedFields, func(a SharedField) bool { return a.Object == t.Nodes[first].Object }); i >= 0 {
		name = s.Tour.Name(s.SharedFields[i].Place)
	}
	for _, step := range append(steps, location.Steps()...) {
		name += step
	}
	return name
}
