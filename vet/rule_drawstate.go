package vet

import (
	"github.com/steady-go/steady/vet/internal/flow"
)

func checkDrawState(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		// Skip caches, which are recomputed in each Draw, and frame counters.
		if u.Rate != flow.InDraw || u.Fresh || u.Guard.Kind == flow.Sometimes || flow.Counters.Name(u.Target) || !movesOn(&u) {
			continue
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, fix: "the same line in Update",
			symptom: "Draw runs once for each refresh, so " + text(u.Left) + " changes faster on a faster screen",
		})
	}
}

// movesOn reports whether an update takes the game a step further. One that
// builds a transform or a layout from its arguments does not.
func movesOn(u *flow.Update) bool {
	step := u.Step()
	if _, decays := decayOf(u); decays {
		return true
	}
	if len(step) > 0 && step.AllOfPower(1) {
		return flow.Places.Name(u.Target) || flow.Speeds.Name(u.Target)
	}
	return (flow.Scores.Name(u.Target) || isMotion(u)) && isFixedStep(u, step)
}
