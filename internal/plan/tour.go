package plan

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
)

// A Tour is a breadth-first traversal of the objects that some roots reach. It records
// the path to each. Its list of nodes is also its queue, so nothing recurses. The zero
// value is ready.
type Tour struct {
	// Named makes the order the same on every machine, and gives each node a Hash. It leaves
	// out the entries of maps whose keys have no names.
	Named bool
	Nodes []Node
	InterfaceCache
	Tables

	met     Set
	memory  peek.Memory
	order   []keyed
	entries map[unsafe.Pointer]Entries
}

// A Node is an object, and how it was reached.
type Node struct {
	Object
	From    Place
	Keys    unsafe.Pointer // if it is values of a map, their keys
	Hash    uint64         // of the path
	Depth   int32
	Indexed bool // its values have indexes: it is a slice, an array or a channel's buffer
	Copy    bool // nothing can point to it: it is in a map or an interface
}

// A Place is a part of one of a node's values. With no Part it is the node as a whole.
type Place struct {
	Part    *Part
	Node    int32 // −1 before the first
	Element int32
}

// Start is the place from which the first nodes are reached.
var Start = Place{Node: -1}

type keyed struct {
	hash  uint64
	index int
}

// Reset empties the tour, and lets go of what it has visited.
func (t *Tour) Reset() {
	if len(t.Nodes) > 0 {
		clear(t.Nodes)
		t.Nodes = t.Nodes[:0]
		clear(t.entries)
		t.met.Reset()
	}
	t.Tables.Reset()
}

// Add queues a node, unless it is empty or has been met. It reports whether it did.
func (t *Tour) Add(n Node) bool {
	if n.Address == nil || n.Size() == 0 {
		return false
	}
	if _, isNew := t.met.Add(n.Object); !isNew {
		return false
	}
	t.push(n)
	return true
}

func (t *Tour) push(n Node) {
	if n.From.Node >= 0 {
		n.Depth = t.Nodes[n.From.Node].Depth + 1
	}
	if t.Named && n.From.Part != nil {
		n.Hash = t.HashOf(n.From)
	}
	t.Nodes = append(t.Nodes, n)
}

// HashOf returns a hash of the path to a place, in a tour that is named.
func (t *Tour) HashOf(at Place) uint64 {
	return Mix(Mix(t.Nodes[at.Node].Hash, uint64(at.Element)), at.Part.Hash)
}

// IsInSlice reports whether the path to a place leads through an element of a slice.
func (t *Tour) IsInSlice(at Place) bool {
	for n := &t.Nodes[at.Node]; n.From.Node >= 0; n = &t.Nodes[n.From.Node] {
		if n.Indexed && n.From.Part != nil && n.From.Part.Plan.Kind != reflect.Array {
			return true
		}
	}
	return false
}

// Address returns where a place is.
func (t *Tour) Address(at Place) unsafe.Pointer {
	n := &t.Nodes[at.Node]
	return unsafe.Add(n.Plan.Index(n.Address, int(at.Element)), at.Part.Offset)
}

// Next returns the node that a place leads to, for Add.
func (t *Tour) Next(at Place) Node {
	p, address := at.Part.Plan, t.Address(at)
	n := Node{From: at}
	if p.Kind == reflect.Interface {
		p, address = t.Open(address, p)
		if p == nil {
			return n
		}
		n.Copy = !p.IsReference()
	} else if !p.IsReference() {
		n.Copy = t.Nodes[at.Node].Copy
	}
	n.Object, n.Indexed = t.Target(address, p), p.Kind == reflect.Slice
	if p.Kind == reflect.Array && !at.Part.Shared {
		n.Object, n.Indexed = Object{address, p.Elem, p.Type.Len()}, true
	}
	return n
}

// Follow queues what a place leads to, unless that cannot be read as it is.
func (t *Tour) Follow(at Place) {
	p := at.Part.Plan
	if at.Part.StandIn == nil && (p.Unsavable == "" || at.Part.Shared) && p.Kind != reflect.UnsafePointer {
		t.Add(t.Next(at))
	}
}

// IsOutside reports whether a node is a handle or in memory that is not Go's.
func (t *Tour) IsOutside(n *Node) bool {
	if n.Count == Opaque || n.Copy {
		return false
	}
	byPointer := !n.Indexed && (n.From.Part == nil || n.From.Part.Plan.IsReference())
	return byPointer && n.From.Node >= 0 && (n.Plan.Handle || n.Plan.c) || !t.memory.IsGo(n.Address)
}

// Visit calls visit for each place in a node. For a map or a channel it queues the contents instead.
func (t *Tour) Visit(index int, visit func(Place)) {
	n := t.Nodes[index]
	switch {
	case n.Count != Opaque:
		for element := 0; element < n.Count && n.Plan.Visited != nil; element++ {
			for i := range n.Plan.Visited {
				visit(Place{&n.Plan.Visited[i], int32(index), int32(element)})
			}
		}
	case n.Plan.Kind == reflect.Map:
		t.addEntries(n, Place{Node: int32(index)})
	case n.Plan.Kind == reflect.Chan && !t.Named && peek.ErrChannels == nil:
		c := (*peek.Channel)(n.Address)
		for i := uint(0); c.HoldsState() && i < c.Length; i++ {
			t.push(Node{Object: Object{c.At(i, n.Plan.Elem.Size), n.Plan.Elem, 1}, From: Place{Node: int32(index), Element: int32(i)}, Copy: true})
		}
	}
}

// Entries returns the entries of a map. Unless the tour is named, they are the same copy each time.
func (t *Tour) Entries(o Object) Entries {
	entries, known := t.entries[o.Address]
	if !known {
		entries = t.Copy(o)
	}
	if !known && !t.Named {
		if t.entries == nil {
			t.entries = map[unsafe.Pointer]Entries{}
		}
		t.entries[o.Address] = entries
	}
	return entries
}

func (t *Tour) addEntries(n Node, from Place) {
	key, value := n.Plan.Key, n.Plan.Elem
	if key.Visited == nil && value.Visited == nil {
		return
	}
	entries := t.Entries(n.Object)
	if !t.Named {
		t.push(Node{Object: Object{entries.Keys, key, entries.Count}, From: from, Keys: entries.Keys, Copy: true})
		t.push(Node{Object: Object{entries.Values, value, entries.Count}, From: from, Keys: entries.Keys, Copy: true})
		return
	}
	t.order = t.order[:0]
	for i := range entries.Count {
		if k := key.At(key.Index(entries.Keys, i)); !HasNoName(k, true) {
			t.order = append(t.order, keyed{hashKey(n.Hash, k), i})
		}
	}
	slices.SortFunc(t.order, func(a, b keyed) int { return cmp.Compare(a.hash, b.hash) })
	for _, e := range t.order {
		t.push(Node{Object: Object{value.Index(entries.Values, e.index), value, 1}, From: from, Keys: key.Index(entries.Keys, e.index), Hash: e.hash, Copy: true})
	}
}

// hashKey adds a key that has a name to a hash.
func hashKey(sum uint64, key reflect.Value) uint64 {
	switch {
	case key.CanInt():
		return Mix(sum, uint64(key.Int()))
	case key.CanUint():
		return Mix(sum, key.Uint())
	case key.CanFloat():
		return Mix(sum, math.Float64bits(key.Float()))
	case key.Kind() == reflect.String:
		return MixText(sum, key.String())
	case key.Kind() == reflect.Struct, key.Kind() == reflect.Array:
		for i := range partCount(key) {
			sum = hashKey(sum, partOf(key, i))
		}
		return sum
	}
	return MixText(sum, KeyName(key, NameOf))
}

// Steps returns the steps from a place's node to the place, or to the node's value for one
// with no Part: each ".field", "[index]" or "[key]".
func (t *Tour) Steps(at Place) (steps []string) {
	switch n := &t.Nodes[at.Node]; {
	case n.Keys != nil:
		key := t.Nodes[n.From.Node].Plan.Key
		name := "…"
		if k := key.At(key.Index(n.Keys, int(at.Element))); !HasNoName(k, true) {
			name = KeyName(k, NameOf)
		}
		steps = append(steps, "["+name+"]")
	case n.Indexed, n.Plan.Kind == reflect.Chan && n.Count == Opaque:
		steps = append(steps, Index(int(at.Element)))
	}
	if at.Part != nil {
		steps = append(steps, strings.Fields(strings.NewReplacer(".", " .", "[", " [").Replace(at.Part.Name))...)
	}
	return steps
}

// Path returns the steps from a root to at, and that root's node. Steps before roughly
// the last most are replaced by "…".
func (t *Tour) Path(at Place, most int) (steps []string, first int) {
	for ; at.Node >= 0; at = t.Nodes[at.Node].From {
		if len(steps) < most {
			steps = append(t.Steps(at), steps...)
		} else if steps[0] != "…" {
			steps = slices.Insert(steps, 0, "…")
		}
		first = int(at.Node)
	}
	return steps, first
}

// Name returns the path to a place as Go would write it, or the end of a very long one.
func (t *Tour) Name(at Place) string {
	steps, first := t.Path(at, 32)
	if first > 0 {
		steps = slices.Insert(steps, 0, fmt.Sprint("ListState's ", t.Nodes[first].Plan.Type))
	}
	return cmp.Or(strings.TrimPrefix(strings.Join(steps, ""), "."), "the world")
}
