package loading

import (
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// newWorld is what a file may use of the world that it is loaded into. It is all found before
// that world is written.
type newWorld struct {
	tour    plan.Tour
	memory  peek.Memory
	shared  []sharedPlace // by the number of the path, less one
	keys    map[unsafe.Pointer]map[string]reflect.Value
	funcs   []foundFunc
	globals []plan.Object
}

type foundFunc struct {
	value unsafe.Pointer
	plan  *plan.Plan
	name  string
	line  int
}

func (l *loader) readNewWorld(world any, root plan.Object) error {
	l.resolvePaths(root)
	if len(l.file.Funcs) == 0 && len(l.file.Roots) == 1 {
		return l.err
	}
	var listed plan.Listed
	if err := listed.Ask(world); err != nil {
		return err
	}
	f, t := &l.fresh, &l.fresh.tour
	reached, met, next := map[unsafe.Pointer]bool{}, map[plan.Object]bool{}, 0
	visit := func(at plan.Place) {
		o := t.Next(at).Object
		reached[o.Address] = reached[o.Address] || at.Part.Plan.IsReference()
		switch standIn := at.Part.StandIn; {
		case o.Address == nil:
		case standIn != nil && standIn.Plan.Visited != nil:
			t.Add(plan.Node{Object: plan.Object{Address: standIn.Save(t.Address(at)), Plan: standIn.Plan, Count: 1}, From: at, Copy: true})
		case o.Plan.Kind == reflect.UnsafePointer && o.Count == plan.Opaque && listed.Has(o.Address):
			t.Add(plan.Node{Object: plan.Object{Address: o.Address, Plan: listed.At(o.Address), Count: 1}, From: at})
		case o.Plan.Kind != reflect.Func || o.Count != plan.Opaque:
			t.Follow(at)
		case !met[o] && !peek.InHeap(o.Address):
			name, line := plan.FuncName(o.Address)
			met[o], f.funcs = true, append(f.funcs, foundFunc{o.Address, o.Plan, name, line})
		}
	}
	for i, o := range append([]plan.Object{root}, listed.Objects...) {
		if i > 0 && (root.Holds(o.Address) || met[o] || reached[o.Address] && peek.InHeap(o.Address)) {
			continue
		}
		if i > 0 {
			met[o], f.globals = true, append(f.globals, o)
		}
		for t.Add(plan.Node{Object: o, From: plan.Start}); next < len(t.Nodes); next++ {
			if n := &t.Nodes[next]; !t.IsOutside(n) {
				t.Visit(next, visit)
			}
		}
	}
	t.Reset()
	return l.err
}
