package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkReread(trace *flow.Trace, report func(finding)) {
	for _, d := range trace.Drives {
		if d.Birth == nil || d.Birth.Reread == nil {
			continue
		}
		last := text(d.Birth.Reread.Lhs[0])
		report(finding{
			node: d.Birth.Reread, fix: last + " = now, with the same now that dt is measured to", edits: readOnce(trace, d.Birth),
			symptom: "the clock is read again here, so the time between the two reads is lost and the game runs slow",
		})
	}
}

// readOnce rewrites "dt := time.Since(last)" and "last = time.Now()" to read the clock
// once, unless the name now is taken.
func readOnce(trace *flow.Trace, birth *flow.Birth) []analysis.TextEdit {
	since, ok := birth.Expr.(*ast.CallExpr)
	if _, plain := birth.Stmt.(*ast.AssignStmt); !ok || !plain || text(since.Fun) != "time.Since" || len(birth.Reread.Rhs) != 1 || text(birth.Reread.Rhs[0]) != "time.Now()" {
		return nil
	}
	var inner *types.Scope
	for _, scope := range trace.Info.Scopes {
		if scope.Contains(birth.Stmt.Pos()) && (inner == nil || scope.Pos() > inner.Pos() || scope.Pos() == inner.Pos() && scope.End() < inner.End()) {
			inner = scope
		}
	}
	if _, taken := inner.LookupParent("now", token.NoPos); taken != nil || !inner.Contains(birth.Reread.Pos()) || birth.Stmt == birth.Reread {
		return nil
	}
	indent := strings.Repeat("\t", trace.Fset.Position(birth.Stmt.Pos()).Column-1)
	return []analysis.TextEdit{
		{Pos: birth.Stmt.Pos(), End: birth.Stmt.Pos(), NewText: []byte("now := time.Now()\n" + indent)},
		replace(since, "now.Sub("+text(since.Args[0])+")"), replace(birth.Reread.Rhs[0], "now"),
	}
}
