package vet

import (
	"github.com/steady-go/steady/vet/internal/flow"
)

func checkDrawState(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		// What is worked out anew in each Draw is a cache, and what sums up frames is a meter.
		if u.Rate != flow.InDraw || u.Fresh || u.Guard.Kind == flow.Sometimes || flow.Counters.Name(u.Target) || !movesOn(&u) {
			continue
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, mend: "the same line in Update",
			sees: "Draw runs once for each refresh, so " + text(u.Left) + " changes faster on a faster screen",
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
	return (flow.Tallies.Name(u.Target) || isMotion(u)) && isFixedStep(u, step)
}
