package vet

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkEuler(trace *flow.Trace, report func(finding)) {
	// A frame's steps of each speed. Those of a whole vector count for its axes,
	// and those of any axis, kept under ".*", for the whole.
	kicks := map[slot][]flow.Value{}
	for _, u := range trace.Updates {
		if step := u.Step().OfPower(1); len(step) > 0 && u.Guard.Kind != flow.Pressed && step.PureDt() == nil {
			for _, key := range []string{u.Target.Key, ownerOf(u.Target) + ".*"} {
				kicks[slot{u.Frame, key}] = append(kicks[slot{u.Frame, key}], step)
			}
		}
	}
	for _, u := range trace.Updates {
		kicksOf := func(a *flow.Atom) []flow.Value {
			if a.Key == "" || a.Is(u.Target) || a.IsDt {
				return nil
			}
			return slices.Concat(kicks[slot{u.Frame, a.Key}], kicks[slot{u.Frame, ownerOf(a)}], kicks[slot{u.Frame, a.Key + ".*"}])
		}
		step := u.Step()
		moves := step.OfPower(1).Where(func(t flow.Term) bool {
			return slices.ContainsFunc(t.Atoms, func(a *flow.Atom) bool { return kicksOf(a) != nil })
		})
		if len(moves) != 1 { // two are the mean of the speeds before and after
			continue
		}
		v := moves[0].Atoms[slices.IndexFunc(moves[0].Atoms, func(a *flow.Atom) bool { return kicksOf(a) != nil })]
		if !flow.Speeds.Name(v) && !flow.Places.Name(u.Target) || flow.Places.Name(v) && !flow.Speeds.Name(v) || isMidpoint(step, kicksOf(v)) {
			continue
		}
		accel, _ := kicksOf(v)[0].Factor(isDt)
		if accel == nil {
			accel = flow.Value{{Coef: 1, Atoms: []*flow.Atom{{Text: "a"}}}}
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt,
			symptom: fmt.Sprintf("%s and %s are both stepped by dt, so a jump's height and a run's length depend on the frame rate", text(u.Left), v.Text),
			fix:     fmt.Sprintf("%s += (%s + 0.5*%s*%[4]s) * %[4]s, before %[2]s changes", text(u.Left), v.Text, accel.Grouped(), dtOf(u.Setting)),
		})
	}
}

// isMidpoint recognises the exact integrators: half of the velocity change is in the
// position step, or half is applied on each side of it.
func isMidpoint(step flow.Value, kicks []flow.Value) bool {
	for i, kick := range kicks {
		if kick[0].Halved && slices.ContainsFunc(kicks[i+1:], func(later flow.Value) bool { return later[0].Halved }) {
			return true
		}
	}
	squared := step.OfPower(2)
	return len(squared) > 0 && !(len(squared) == 1 && squared[0].Coef == kicks[0][0].Coef && !squared[0].Halved)
}
