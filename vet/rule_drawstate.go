package vet

import (
	"github.com/steady-go/steady/vet/internal/flow"
)

func checkDrawState(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		// What is worked out anew in each Draw is a cache, and what sums up frames is a meter.
		taint := u.New.Taint()
		isState := (flow.Tallies.Name(u.Target) || isMotion(&u)) && !flow.Counters.Name(u.Target)
		if u.Rate != flow.InDraw || u.Fresh || !u.New.Any(u.Target.Is) || !isState || taint.Meter != nil || u.Guard.Kind == flow.Sometimes ||
			(taint.Clock != nil || taint.Varies) && !flow.Places.Name(u.Target) && !flow.Speeds.Name(u.Target) {
			continue
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, mend: "the same line in Update",
			sees: "Draw runs once for each refresh, so " + text(u.Left) + " changes faster on a faster screen",
		})
	}
}
