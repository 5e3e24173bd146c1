package vet

import (
	"go/ast"
	"go/constant"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkRemainder(trace *flow.Trace, report func(finding)) {
	counts := map[slot]float64{} // up or down
	for _, u := range trace.Updates {
		if step := u.Step(); step.PureDt() != nil {
			counts[slot{u.Frame, u.Target.Key}] = step[0].Coef
		}
	}
	for _, u := range trace.Updates {
		direction, g := counts[slot{u.Frame, u.Target.Key}], u.Guard
		if direction == 0 || u.If == nil || g.Kind != flow.Bounded || !g.Subject.Is(u.Target) || !repeats(trace, &u) {
			continue
		}
		test, isTest := ast.Unparen(u.If.Cond).(*ast.BinaryExpr)
		reset, isReset := u.Stmt.(*ast.AssignStmt)
		if !isTest || !isReset || text(test.X) != text(u.Left) || reset.Tok != token.ASSIGN || len(reset.Lhs) != 1 {
			continue
		}
		var fix string
		var period ast.Expr
		switch {
		case direction > 0 && !g.Below && u.New == nil && g.Limit != nil:
			fix, period = text(u.Left)+" -= ", test.Y
		case direction < 0 && g.Below && g.Limit == nil && u.New != nil && !u.New.Any(u.Target.Is) && !u.New.Taint().Random:
			fix, period = text(u.Left)+" += ", reset.Rhs[0]
		default:
			continue
		}
		f := finding{
			Setting: u.Setting, node: u.Stmt, fix: fix + text(period),
			symptom: "resetting " + text(u.Left) + " loses the time by which it ran over, so it fires less often at a lower frame rate",
		}
		// Fix automatically only if the period is a constant; any other needs review.
		if trace.Info.Types[period].Value != nil {
			f.edits = []analysis.TextEdit{replace(u.Stmt, f.fix)}
		}
		report(f)
	}
}

// repeats reports whether the timer is a repeating one, not a one-shot or a window for
// counting frames.
func repeats(trace *flow.Trace, u *flow.Update) bool {
	for _, stmt := range u.If.Body.List {
		if stmt == u.Stmt {
			continue
		}
		for n := range ast.Preorder(stmt) {
			if e, ok := n.(ast.Expr); ok && text(e) == text(u.Left) {
				return false
			}
		}
		if s, ok := stmt.(*ast.AssignStmt); ok && s.Tok == token.ASSIGN {
			if value := trace.Info.Types[s.Rhs[0]].Value; value != nil && (value.Kind() == constant.Bool || flow.Counters.In(text(s.Lhs[0])) || flow.Words{"state", "mode", "phase"}.In(text(s.Lhs[0]))) {
				return false
			}
		}
	}
	return true
}
