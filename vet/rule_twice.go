package vet

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkTwice(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		step := u.Step()
		// dt² is correct for an acceleration: next to a term in dt, or in Verlet
		// integration.
		squared := step.OfPower(2)
		if len(squared) == 0 || len(squared) != len(step) || slices.ContainsFunc(squared, func(t flow.Term) bool {
			return !flow.Speeds.Name(u.Target) && (t.Halved || slices.ContainsFunc(t.Atoms, flow.Forces.Name))
		}) {
			continue
		}
		once, _ := squared.Factor(isDt)
		if once == nil || flow.Counters.Name(u.Target) {
			continue
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, fix: fmt.Sprintf("%s += %s, and tune it again", text(u.Left), once),
			symptom: "dt is applied twice on the way to " + text(u.Left) + ", so it changes more slowly at a higher frame rate",
		})
	}
}
