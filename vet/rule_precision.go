package vet

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkPrecision(trace *flow.Trace, report func(finding)) {
	totals := flow.Words{"time", "total", "elapsed", "clock", "uptime", "seconds", "t"}
	for _, u := range trace.Updates {
		// Skip a total that is also assigned elsewhere: it is reset before it grows large.
		step := u.Step()
		if basic, ok := u.Type.Underlying().(*types.Basic); !ok || basic.Kind() != types.Float32 || step.PureDt() == nil || step[0].Coef < 0 ||
			!totals.Name(u.Target) || trace.Writes[u.Target.Object] != 1 || u.Guard.Kind != flow.Always || isCompared(trace, &u) {
			continue
		}
		report(finding{
			Setting: u.Setting, node: u.Stmt, fix: fmt.Sprintf("%s += float64(%s), on a float64", text(u.Left), step),
			symptom: text(u.Left) + " sums all time in a float32, so after hours what follows it stutters, and after days it stops",
		})
	}
}

// isCompared reports whether a time is held against a limit, as a thing's age is.
func isCompared(trace *flow.Trace, u *flow.Update) bool {
	return slices.ContainsFunc(trace.Tests, func(test flow.Test) bool {
		return test.Left.Any(func(a *flow.Atom) bool { return a.Object == u.Target.Object })
	})
}
