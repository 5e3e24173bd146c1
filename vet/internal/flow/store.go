package flow

import (
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/steady-go/steady/vet/internal/code"
)

// store is an assignment. State that has been stepped is a new atom afterward, so that each step shows alone.
func (w *walker) store(c *call, at point, p *Place, value source) {
	lasts, stepped := p.outlasts(w.Frame) && w.site.Node.Node != nil && !strings.HasPrefix(p.Name, "jump$"), map[string]Value{}
	w.leaves(nil, p.Type, lasts, func(path []part, t types.Type) {
		leaf, v := w.below(p, path, t), value(path, t)
		if w.noteValue(leaf, v); lasts && w.record(leaf, v) {
			stepped[leaf.Key] = w.state(leaf)
		}
	})
	c.write(at, p, func(path []part, t types.Type) Value {
		if v, ok := stepped[w.below(p, path, t).Key]; ok {
			return v
		}
		v := value(path, t)
		if lasts {
			v.mark = unmarked
		}
		return v
	})
}

// keepCopy is for a copy of a list's element that is appended to the next list. What has stepped the copy has stepped the element.
func (w *walker) keepCopy(p *Place, value source) {
	guards := w.Guards
	defer func() { w.Guards = guards }()
	w.leaves(nil, p.Type, true, func(path []part, t types.Type) {
		v := value(path, t)
		w.Guards = guards
		if n := len(v.Sum); n > 0 && v.Sum[n-1].Site != nil { // what counts is when it is stepped, and not when it is kept
			step := v.Sum[n-1].Site
			w.Guards = step.call.blocks[step.at.block.Index].guards
		}
		for _, original := range v.Sum.Places() {
			if keep, _ := v.Sum.split(original); len(keep) > 0 && original.InList && original.Kind.IsQuantity() && original.IsLike(w.below(p, path, t)) {
				w.record(original, v)
			}
		}
	})
}

// isVariable reports whether a value is that of a local variable, and no literal.
func isVariable(v ssa.Value) bool {
	load, ok := v.(*ssa.UnOp)
	if !ok {
		return false
	}
	local, ok := load.X.(*ssa.Alloc)
	return ok && local.Comment != "complit"
}

// record adds an assignment to the trace, and reports whether it has stepped its place.
func (w *walker) record(p *Place, v Value) bool {
	u := &Update{Setting: w.Setting, Site: w.site, Target: p, Step: v.Sum}
	switch {
	case v.truth != nil:
		if u.describeBool(v.truth); v.truth == w.Frame.initials[p.Key].truth {
			return false
		}
	case p.Kind.IsQuantity():
		if u.describeNumber(v); u.Adds() && len(u.Step) == 0 {
			return false
		}
	case v.mark == grown && slices.ContainsFunc(v.Sum.Places(), p.Is):
		u.Change = Appends
	case v.mark == grown:
		u.Change = Derives
	case v.mark == shrunk:
		u.Change = Derives
		w.remove(p)
	}
	if w.act(); u.endsGuards() {
		w.end()
	}
	for _, guard := range w.Guards { // a frame that is too long is skipped
		if c := guard.Compare; c != nil && c.IsBelow() && u.Change == Steps && u.Step.Has(Timed) {
			capDt(c.Left)
		}
	}
	w.trace.Updates, w.Frame.Updates = append(w.trace.Updates, u), append(w.Frame.Updates, u)
	return p.Kind.IsQuantity() && (u.Change != Sets || w.Frame.Rate == InTick && v.Sum.Has(Blended))
}

// remove notes that something is taken out of a slice or a map, and so will not
// be tested again.
func (w *walker) remove(list *Place) {
	if n := len(w.Guards); n > 0 && (w.Guards[n-1].Bounds || w.Guards[n-1:].Test(list)) {
		w.end()
	}
}

func (u *Update) describeBool(t *truth) {
	u.Constant = t.known != maybe
	switch {
	case t.known == always:
		u.Step = Constant(1)
	case len(t.yes) == 1 && t.yes[0].isOff && u.Target.Is(t.yes[0].Subjects[0]):
		u.Change = Toggles
	}
}

func (u *Update) describeNumber(v Value) {
	u.Keep, u.Step = v.Sum.split(u.Target)
	u.Wrapped = v.mark == wrapped
	switch {
	case len(u.Keep) > 0:
		u.Change = Steps
	case slices.ContainsFunc(u.Step.Places(), u.Target.Is):
		u.Change = Derives
	}
}

// endsGuards reports whether the update makes a condition that it runs under false:
// it clears a flag, resets a timer, wraps around an edge or bounces off one.
func (u *Update) endsGuards() bool {
	if len(u.Guards) == 0 {
		return false
	}
	switch kind := u.Target.Kind; {
	case u.Change == Toggles, u.Constant:
		return u.Guards.Test(u.Target)
	case kind == code.Bool || u.Change == Derives && kind == code.Reference:
		return false
	case u.Change == Sets:
		return u.Guards.Test(u.Target)
	case u.Change == Steps && len(u.Keep) == 1 && u.Keep[0].Coef < 0:
		return u.Guards[len(u.Guards)-1].Bounds
	}
	return u.Adds() && slices.ContainsFunc(u.Guards, u.leaves)
}

// leaves reports whether one step takes the target well clear of what a guard tests.
func (u *Update) leaves(guard *Guard) bool {
	c, ok := guard.Compare.Of(u.Target)
	if !ok || len(u.Step) == 0 || u.Step.Has(Timed) {
		return false
	}
	step, limit := u.Step.Number(), c.Right.Number()
	switch {
	case c.Op == token.EQL:
		return true
	case c.IsAbove() != (u.Step[0].Coef < 0), u.isAloneUnderButton():
		return false
	case len(c.Right) == 0: // x < 0 wraps by a turn or by a screen's width
		return c.Op == token.LSS && !(step < 2*math.Pi-0.01) || c.Op == token.LEQ && !(step <= 0)
	case math.IsNaN(step) || math.IsNaN(limit):
		return slices.ContainsFunc(u.Step, func(t Term) bool { return len(t.Atoms) > 0 && c.Right.like(t) >= 0 })
	}
	return math.Abs(step) >= math.Abs(limit)/2 && (limit > 0) == c.IsAbove()
}

// isAloneUnderButton reports whether an update is the only one of its target that a
// held button runs. It is then what the button does, and corrects no other step.
func (u *Update) isAloneUnderButton() bool {
	i := slices.IndexFunc(u.Guards, func(g *Guard) bool { return g.Kind == Held })
	return i >= 0 && !slices.ContainsFunc(u.Frame.Updates, func(other *Update) bool {
		return other.Change == Steps && other.Target.Is(u.Target) && slices.Contains(other.Guards, u.Guards[i])
	})
}

// turnsAround reports whether an update gives a new speed to something that its last guard finds at an edge, or changes
// the speed of something that has hit another.
func (u *Update) turnsAround() bool {
	n := len(u.Guards)
	return n > 0 && u.Guards[n-1].Bounds && (u.Change == Sets && len(u.Step) > 0 || u.Guards[n-1].Compare == nil && u.Change != Sets) && slices.ContainsFunc(u.Frame.Updates, func(move *Update) bool {
		return move.Adds() && u.Guards[n-1:].Test(move.Target) && slices.ContainsFunc(move.Step.Places(), u.Target.IsLike)
	})
}
