package saving

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// survey finds every region of memory that the world owns, and every field that cannot be saved.
func (s *saver) survey() {
	s.tour.Reset()
	s.regions.Reset()
	s.from, s.spare, s.globals, s.inSpare = s.from[:0], nil, nil, false
	s.covered, s.standIns, s.problems = map[runEnd]uintptr{}, map[unsafe.Pointer]unsafe.Pointer{}, map[problem]*example{}

	s.own(plan.Node{Object: s.root, From: plan.Start})
	next := s.visitFrom(0)
	for _, o := range s.listed.Objects {
		if s.regions.Number(o) < 0 || !peek.InHeap(o.Address) {
			s.globals = append(s.globals, o)
			s.own(plan.Node{Object: o, From: plan.Start})
			next = s.visitFrom(next)
		}
	}
	s.inSpare = true
	for i := 0; i < len(s.spare); i++ {
		s.addRun(s.spare[i])
		next = s.visitFrom(next)
	}
	s.inSpare = false
}

func (s *saver) visitFrom(next int) int {
	for ; next < len(s.tour.Nodes) && !s.sharing.Incomplete(); next++ {
		s.tour.Visit(next, s.visit)
	}
	return next
}

// own notes a region, and queues it if there is more to find in it.
func (s *saver) own(n plan.Node) {
	if s.addRegion(n.Object, n.From) && n.Plan.Visited != nil {
		s.tour.Add(n)
	}
}

func (s *saver) addRegion(o plan.Object, from plan.Place) (isNew bool) {
	if _, isNew = s.regions.Add(o); isNew {
		s.from = append(s.from, from)
	}
	return isNew
}

// A runEnd is where slices of one array end.
type runEnd struct {
	end  uintptr
	plan *plan.Plan
}

// addRun queues the elements of a slice, less those that another with the same end has queued.
func (s *saver) addRun(n plan.Node) {
	if n.Plan.Visited == nil || n.Count == 0 {
		return
	}
	start := uintptr(n.Address)
	key := runEnd{start + n.Size(), n.Plan}
	if from, known := s.covered[key]; known {
		n.Count = int((max(from, start) - start) / n.Plan.Size)
		start = min(start, from)
	}
	s.covered[key] = start
	s.tour.Add(n)
}

func (s *saver) visit(at plan.Place) {
	part, place := at.Part, s.tour.Address(at)
	p := part.Plan
	if part.Shared {
		known := s.sharing.Need(s.tour.Shares(place, p, s.tour.Nodes[at.Node].Copy))
		if !known && p.IsReference() {
			s.refuse(at, `is shared, but a new world could not find it by this path; list what it holds in a shared field nearer the top`)
		}
		if known && s.tour.IsInSlice(at) && !s.isListed(place, at) {
			s.refuse(at, `is shared, but only a slice's index would find it in a new world, where that is another's; list what it holds in a shared field outside the slice`)
		}
		if !known || !p.IsReference() {
			return
		}
	}
	switch {
	case part.StandIn != nil:
		s.visitStandIn(at, place, p, part.StandIn)
	case p.Kind == reflect.Interface:
		s.visitInterface(at, place, p)
	case p.IsReference():
		s.visitReference(at, place, p)
	case p.Unsavable == "":
		s.tour.Follow(at)
	case !p.At(place).IsZero():
		s.refuse(at, p.Unsavable)
	}
}

// isListed reports whether what a shared field holds has a path that stays the same as the game goes on.
func (s *saver) isListed(place unsafe.Pointer, at plan.Place) bool {
	p := at.Part.Plan
	if !p.IsReference() {
		return p.At(place).IsZero()
	}
	o := s.tour.Shares(place, p, false)
	if o.Address == nil {
		return true
	}
	location, _ := s.sharing.Find(o)
	n := &location.Tour().Nodes[location.Node]
	for n.From != plan.Start {
		n = &location.Tour().Nodes[n.From.Node]
	}
	first := slices.IndexFunc(s.sharing.SharedFields, func(a plan.SharedField) bool { return a.Object == n.Object })
	return first >= 0 && !s.sharing.Tour.IsInSlice(s.sharing.SharedFields[first].Place)
}

func (s *saver) visitStandIn(at plan.Place, place unsafe.Pointer, p *plan.Plan, standIn *plan.StandIn) {
	if p.IsType && *plan.Word(place, 0) != nil && !isInProgram(plan.TypeAt(*plan.Word(place, 0))) {
		s.refuse(at, "is a reflect.Type that was made at run time, so another process could not find it; keep its name instead")
	}
	if standIn.Plan.Visited != nil && s.standIns[place] == nil {
		s.standIns[place] = standIn.Save(place)
		s.tour.Add(plan.Node{Object: plan.Object{Address: s.standIns[place], Plan: standIn.Plan, Count: 1}, From: at, Copy: true})
	}
}

func isInProgram(t reflect.Type) bool { return slices.Contains(plan.TypesNamed(plan.NameOf(t)), t) }

// typeProblem says why a type cannot be saved in an interface.
func (s *saver) typeProblem(p *plan.Plan) string {
	text, known := s.known[p]
	switch {
	case known:
		return text
	case !isInProgram(p.Type):
		text = "holds a " + p.Type.String() + ", a type that was made at run time, so another process could not find it; use a declared type"
	case p.StandIn == nil:
		text = p.Unsavable
	}
	s.known[p] = text
	return text
}

func (s *saver) visitInterface(at plan.Place, place unsafe.Pointer, of *plan.Plan) {
	p, value := s.tour.Open(place, of)
	switch {
	case p == nil:
	case s.typeProblem(p) != "":
		s.refuse(at, s.typeProblem(p))
	case p.StandIn != nil:
		s.visitStandIn(at, value, p, p.StandIn)
	case p.IsReference():
		s.visitReference(at, value, p)
	case p.Visited != nil:
		s.tour.Add(s.tour.Next(at))
	}
}

func (s *saver) visitReference(at plan.Place, place unsafe.Pointer, p *plan.Plan) {
	if p.Kind == reflect.Func {
		if text := s.funcProblem(*plan.Word(place, 0), p, 0); text != "" {
			s.refuse(at, text)
		}
		return
	}
	if o := s.plainTarget(place, p); o.Address != nil {
		if s.addRegion(o, at) && o.Plan.Visited != nil {
			s.tour.Add(plan.Node{Object: o, From: at})
		}
		return
	}
	t := s.follow(place, p, isClipped(&at.Part.Tags))
	n := plan.Node{Object: t.Object, From: at, Indexed: p.Kind == reflect.Slice}
	switch {
	case t.problem != "":
		s.refuse(at, t.problem)
	case t.ownership != owned || t.Size() == 0:
	case t.Count == plan.Opaque:
		s.tour.Add(n)
	case p.Kind != reflect.Slice:
		s.own(n)
	default:
		s.addRegion(t.Object, at)
		if t.Count > t.length && t.Plan.Visited != nil {
			rest := n
			rest.Address, rest.Count = t.Plan.Index(t.Address, t.length), t.Count-t.length
			s.spare = append(s.spare, rest)
		}
		n.Count = t.length
		s.addRun(n)
	}
}

// plainTarget returns what a pointer leads to if that is plainly the world's own, as it mostly is.
func (s *saver) plainTarget(place unsafe.Pointer, p *plan.Plan) plan.Object {
	if p.Kind == reflect.Pointer && p.Owned != nil {
		if o := (plan.Object{Address: *plan.Word(place, 0), Plan: p.Elem, Count: 1}); o.Address != nil && s.memory.IsGo(o.Address) && !s.sharing.Has(o) {
			return o
		}
	}
	return plan.Object{}
}

// A target is what a reference leads to. A slice's Count is its capacity.
type target struct {
	plan.Object
	length    int
	ownership ownership
	problem   string // it is then saved as nil, or not at all
}

type ownership uint8

const (
	absent ownership = iota
	owned
	shared
)

// follow decides how a pointer, a slice, a map or a channel is saved.
func (s *saver) follow(place unsafe.Pointer, p *plan.Plan, clip bool) (t target) {
	t.Object = s.tour.Target(place, p)
	t.length = t.Count
	if t.Address == nil || p.IsLeftAlone() {
		return t
	}
	if p.Kind == reflect.UnsafePointer {
		t.Object = plan.Object{Address: t.Address, Plan: s.listed.At(t.Address), Count: 1}
		if t.Plan == nil {
			return target{problem: plan.Unknown}
		}
		if text := s.typeProblem(plan.Of(reflect.PointerTo(t.Plan.Type))); text != "" {
			return target{problem: text}
		}
	}
	if p.Kind == reflect.Slice && !clip {
		t.Count = (*peek.Slice)(place).Cap
	}
	if t.Size() > 0 && s.sharing.Has(t.found()) {
		t.ownership = shared
		return t
	}
	if t.problem = s.problemOf(t.Object, p); t.problem == "" {
		t.ownership = owned
	}
	return t
}

// isClipped reports whether a field's slice is saved only up to its length.
func isClipped(tags *plan.Tags) bool { return tags.DeadPastLength || tags.Shared }

// found returns the part of a target by which it is looked for in the shared data.
func (t target) found() plan.Object {
	if t.Count != plan.Opaque {
		t.Count = max(t.length, 1)
	}
	return t.Object
}

func (s *saver) problemOf(o plan.Object, p *plan.Plan) string {
	switch {
	case p.Kind == reflect.Chan && peek.ErrChannels != nil:
		return peek.ErrChannels.Error()
	case p.Kind == reflect.Chan:
		if c := (*peek.Channel)(o.Address); c.HoldsState() && c.HasWaiters() {
			return plan.Awaited
		}
	case p.Kind == reflect.Map:
	case p.Kind != reflect.Slice && o.Plan.Problem != "":
		return o.Plan.Problem
	case p.Kind != reflect.Slice && (o.Plan.Handle && !o.Plan.IsLock() || p.PointsToC()):
		return "is a *" + strings.TrimPrefix(plan.NameOf(o.Plan.Type), "*") +
			` that no shared field reaches; list it in a field tagged state:"shared", or tag this one state:"-"`
	case o.Size() > 0 && !s.memory.IsGo(o.Address) && !s.listed.Has(o.Address):
		return plan.Foreign
	}
	return ""
}
