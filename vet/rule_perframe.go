package vet

import (
	"fmt"
	"math"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkPerFrame(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		step := u.Step()
		if u.Rate != flow.PerFrame || u.Fresh || !isMotion(&u) || !isFixedStep(&u, step) || !runsOn(&u, step) {
			continue
		}
		op := "+="
		if step[0].Coef < 0 {
			op, step = "-=", flow.Value(nil).Minus(step)
		}
		fix := fmt.Sprintf("%s %s %s * 60 * %s, if it was tuned at 60 fps", text(u.Left), op, step.Grouped(), dtOf(u.Setting))
		if flow.IsInteger(u.Type) {
			fix += ", on a float"
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, fix: fix,
			symptom: text(u.Left) + " changes by a fixed amount in each frame, so it goes faster at a higher frame rate",
		})
	}
}

// isMotion reports whether an update is a movement or a countdown, not a frame
// counter.
func isMotion(u *flow.Update) bool {
	if flow.IsInteger(u.Type) || math.Abs(u.Step().Number()) == 1 {
		return (flow.Places.Name(u.Target) || flow.Speeds.Name(u.Target) || flow.Countdowns.Name(u.Target)) && !flow.Counters.Name(u.Target)
	}
	return !flow.Counters.Name(u.Target) && !flow.Scores.Name(u.Target)
}

// isFixedStep reports whether a step is a constant or a speed, with no dt in it.
func isFixedStep(u *flow.Update, step flow.Value) bool {
	if taint := step.Taint(); len(step) == 0 || taint.Varies || taint.Mouse || taint.Sporadic || taint.Random || taint.Clock != nil {
		return false
	}
	// A ball's own dx is its speed. Another's may be how far the mouse went.
	ownStep := func(a *flow.Atom) bool {
		return flow.Words{"dx", "dy", "dz"}.Name(a) && ownerOf(a) != "" && ownerOf(a) == ownerOf(u.Target)
	}
	return !slices.ContainsFunc(step, func(t flow.Term) bool {
		along := math.Abs(t.Coef) != 1 || slices.ContainsFunc(t.Atoms, func(a *flow.Atom) bool { return a.Constant })
		along = along && !slices.ContainsFunc(t.Atoms, func(a *flow.Atom) bool { return !a.Constant && !flow.Directions.Name(a) })
		return !along && !t.IsRate() && !(flow.Value{t}).Constant() && !slices.ContainsFunc(t.Atoms, ownStep)
	})
}

// runsOn reports whether an update happens in frame after frame: always, or on
// the way to a limit. A wrap at an edge does not.
func runsOn(u *flow.Update, step flow.Value) bool {
	switch g := u.Guard; {
	case g.Kind == flow.Always:
		return true
	case g.Kind != flow.Bounded || !g.Subject.Is(u.Target) || len(step) != 1:
		return false
	case g.Below:
		return step[0].Coef > 0 && g.Limit != nil && !(g.Limit.Number() < 0) && len(step.Plus(g.Limit)) > 0
	default:
		return step[0].Coef < 0 && g.Limit == nil
	}
}
