package loading

import (
	"reflect"
	"slices"
	"sort"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A redirector fixes the pointers in added fields. Such a field takes the new world's
// value, which may point to objects that the load has replaced, as a new camera points
// to the player. It must point to the loaded ones instead. Objects in between are
// copied before they are changed, because they may be globals.
type redirector struct {
	*loader
	tour     plan.Tour
	replaced []replacement // by address
	reaching map[plan.Object]bool
	copies   map[plan.Object]unsafe.Pointer
	todo     []func()
}

type replacement struct {
	plan.Object
	by unsafe.Pointer
}

func (l *loader) redirectAddedFields() {
	if len(l.addedFields) == 0 {
		return
	}
	c := redirector{loader: l, reaching: map[plan.Object]bool{}, copies: map[plan.Object]unsafe.Pointer{}}
	for i, b := range l.blocks[len(l.file.Roots):] {
		if count := int(b.initialCount); b.initial != nil {
			if l.file.Blocks[len(l.file.Roots)+i].Count == savefile.Opaque {
				count = plan.Opaque
			}
			c.replaced = append(c.replaced, replacement{plan.Object{Address: b.initial, Plan: b.binding.plan, Count: count}, b.address})
		}
	}
	slices.SortStableFunc(c.replaced, func(a, b replacement) int { return plan.Outermost(a.Object, b.Object) })
	c.markReaching()
	for _, o := range l.addedFields {
		c.redirect(o)
	}
	for i := 0; i < len(c.todo); i++ {
		c.todo[i]()
	}
	l.addedFields = nil
}

// loadedFor returns the loaded object in the place of one of the new world's, or nil.
func (c *redirector) loadedFor(o plan.Object) unsafe.Pointer {
	after := sort.Search(len(c.replaced), func(i int) bool { return uintptr(c.replaced[i].Address) > uintptr(o.Address) })
	for i := after - 1; i >= max(after-4, 0); i-- {
		r, offset := c.replaced[i], uintptr(o.Address)-uintptr(c.replaced[i].Address)
		if r.Holds(o.Address) && offset+o.Size() <= r.Size() && (r.Count == plan.Opaque) == (o.Count == plan.Opaque) {
			return unsafe.Add(r.by, offset)
		}
	}
	return nil
}

// markReaching marks each object from which a replaced one can be reached.
func (c *redirector) markReaching() {
	t := &c.tour
	holders, found := map[plan.Object][]plan.Object{}, []plan.Object(nil)
	for _, o := range c.addedFields {
		t.Add(plan.Node{Object: o, From: plan.Start})
	}
	for i := 0; i < len(t.Nodes); i++ {
		n := t.Nodes[i]
		if n.Keys != nil {
			holders[n.Object] = append(holders[n.Object], t.Nodes[n.From.Node].Object)
		}
		if t.IsOutside(&n) {
			continue
		}
		t.Visit(i, func(at plan.Place) {
			switch next := t.Next(at).Object; {
			case at.Part.Shared || next.Address == nil || next.Size() == 0 || at.Part.Plan.IsReference() && c.world.Holds(next.Address):
			case at.Part.Plan.IsReference() && c.loadedFor(next) != nil:
				found = append(found, n.Object)
			default:
				holders[next] = append(holders[next], n.Object)
				t.Follow(at)
			}
		})
	}
	for i := 0; i < len(found); i++ {
		if !c.reaching[found[i]] {
			c.reaching[found[i]], found = true, append(found, holders[found[i]]...)
		}
	}
}

// redirect changes the references in values that are the loaded world's own.
func (c *redirector) redirect(o plan.Object) {
	for i := range o.Count {
		for _, part := range o.Plan.Visited {
			place, p := unsafe.Add(o.Plan.Index(o.Address, i), part.Offset), part.Plan
			switch {
			case part.Shared || part.StandIn != nil || p.Unsavable != "":
			case p.Kind == reflect.Array:
				c.redirect(plan.Object{Address: place, Plan: p.Elem, Count: p.Type.Len()})
			case p.Kind == reflect.Interface:
				c.redirectInterface(place, p)
			case p.Kind == reflect.Pointer, p.Kind == reflect.Slice, p.Kind == reflect.Map:
				c.redirectReference(place, p)
			}
		}
	}
}

func (c *redirector) redirectInterface(place unsafe.Pointer, of *plan.Plan) {
	p, value := c.tour.Open(place, of)
	if p == nil || p.Visited == nil {
		return
	}
	if !p.Direct {
		box := p.Make(1)
		p.At(box).Set(p.At(value))
		value, (*peek.Interface)(place).Data = box, box
	}
	c.redirect(plan.Object{Address: value, Plan: p, Count: 1})
}

func (c *redirector) redirectReference(place unsafe.Pointer, p *plan.Plan) {
	o := c.tour.Target(place, p)
	if o.Address == nil || o.Size() == 0 {
		return
	}
	to := c.loadedFor(o)
	if to == nil && c.reaching[o] {
		to = c.copyOf(o)
	}
	if to != nil {
		point(place, p, to, o.Count, o.Count)
	}
}

func (c *redirector) copyOf(o plan.Object) unsafe.Pointer {
	if to := c.copies[o]; to != nil {
		return to
	}
	clone := func(p *plan.Plan, from unsafe.Pointer, count int) plan.Object {
		to := p.Make(count)
		reflect.Copy(reflect.SliceAt(p.Type, to, count), reflect.SliceAt(p.Type, from, count))
		return plan.Object{Address: to, Plan: p, Count: count}
	}
	if o.Count != plan.Opaque {
		copied := clone(o.Plan, o.Address, o.Count)
		c.copies[o], c.todo = copied.Address, append(c.todo, func() { c.redirect(copied) })
		return copied.Address
	}
	f, entries := &pendingContents{target: reflect.MakeMap(o.Plan.Type), plan: o.Plan}, c.tour.Entries(o)
	keys, values := clone(o.Plan.Key, entries.Keys, entries.Count), clone(o.Plan.Elem, entries.Values, entries.Count)
	f.keys, f.values, c.copies[o] = keys.Address, values.Address, f.target.UnsafePointer()
	c.todo = append(c.todo, func() {
		c.redirect(keys)
		c.redirect(values)
		for i := range entries.Count {
			f.target.SetMapIndex(f.key(i), f.value(i))
		}
	})
	return c.copies[o]
}
