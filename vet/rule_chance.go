package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"math"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkChance(trace *flow.Trace, report func(finding)) {
	for _, test := range trace.Tests {
		roll, bound, op := test.Left, test.Right, test.Expr.Op
		call, isCall := rollOf(trace, test.Expr.X)
		if test.Rate != flow.PerFrame || test.Guard.Kind != flow.Always || !roll.Taint().Random || roll.Taint().Varies || bound.Taint().Varies || bound.Taint().Random {
			continue
		}
		sides := 1.0
		if isCall && flow.IsInteger(trace.Info.TypeOf(call)) {
			if len(call.Args) == 0 {
				continue
			}
			sides, _ = constant.Float64Val(constant.ToFloat(cmp.Or(trace.Info.Types[call.Args[len(call.Args)-1]].Value, constant.MakeInt64(100))))
		} else if !isCall && flow.IsInteger(trace.Info.TypeOf(test.Expr.X)) {
			continue
		}
		chance := math.NaN()
		switch op { //nolint:exhaustive // the others are no chance
		case token.LSS, token.LEQ:
			chance = bound.Number() / sides
		case token.GTR, token.GEQ:
			chance = 1 - bound.Number()/sides
		case token.EQL:
			chance = 1 / sides
		}
		// An even chance picks a side, and is no rare event.
		rate := fmt.Sprintf("%.3g", 60*chance)
		if math.IsNaN(chance) && op == token.LSS && bound.Any(flow.Words{"chance", "probability", "prob"}.Name) {
			rate = "60*" + bound.Grouped()
		} else if !(chance > 0 && chance <= 0.2) {
			continue
		}
		report(finding{
			Setting: test.Setting, node: test.Expr, symptom: "this chance is rolled in each frame, so it comes up more often at a higher frame rate",
			fix: fmt.Sprintf("rand.Float64() < 1-math.Exp(-%s*%s), if it was tuned at 60 fps", rate, dtOf(test.Setting)),
		})
	}
}

// rollOf returns e as a call, inside any conversion.
func rollOf(trace *flow.Trace, e ast.Expr) (*ast.CallExpr, bool) {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if ok && trace.Info.Types[call.Fun].IsType() {
		return rollOf(trace, call.Args[0])
	}
	return call, ok
}
