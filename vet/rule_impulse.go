package vet

import (
	"fmt"
	"strings"

	"github.com/steady-go/steady/vet/internal/flow"
)

const weakPress = "a press happens once, so times dt its impulse is weaker at a higher frame rate"

func checkImpulse(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		keeps, adds := u.Split()
		timed, op := adds.OfPower(1), "+="
		if keeps == nil {
			op = "="
		}
		what, symptom := timed.Where(func(t flow.Term) bool { return flow.Value{t}.Taint().Mouse }),
			"a mouse movement is a distance already, so times dt it turns less at a higher frame rate"
		if len(what) == 0 && u.Guard.Kind == flow.Pressed && (timed.PureDt() == nil || flow.Speeds.Name(u.Target)) {
			what, symptom = timed, weakPress
		}
		if len(what) == 0 {
			continue
		}
		size, _ := what.Factor(isDt)
		if size == nil {
			size = what
		}
		report(finding{Setting: u.Setting, node: u.Stmt, symptom: symptom, fix: fmt.Sprintf("%s %s %s / 60, with no dt, if it was tuned at 60 fps", text(u.Left), op, size.Grouped())})
	}
	for _, call := range trace.Calls {
		for i, arg := range call.Args {
			if call.Guard.Kind == flow.Pressed && strings.Contains(call.Name, "Impulse") && len(arg.OfPower(1)) > 0 {
				report(finding{
					Setting: call.Setting, node: call.Expr, fix: text(call.Expr.Args[i]) + " with no dt",
					symptom: weakPress,
				})
			}
		}
	}
}
