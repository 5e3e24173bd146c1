package vetrun

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Facts go only from a package to those that import it, so a library's
// Update(dt) cannot know that the game calls it at a fixed rate. Here all
// packages are in sight, and such calls are passed up as findings of this rule.
const callsRule = "calls"

func callsAnalyzer(shared *analysis.Analyzer, list bool) *analysis.Analyzer {
	a := &analysis.Analyzer{Name: callsRule, Doc: "list the calls that pass on a step, for steady vet", Requires: []*analysis.Analyzer{shared}, RunDespiteErrors: true}
	a.Flags.BoolVar(&list, "list", list, "list them")
	a.Run = func(pass *analysis.Pass) (any, error) {
		result, ok := pass.ResultOf[shared].(interface {
			Calls(func(call *ast.CallExpr, callee *types.Func, fixed bool, assumed *types.Func))
		})
		if ok && list {
			result.Calls(func(call *ast.CallExpr, callee *types.Func, fixed bool, assumed *types.Func) {
				name, step := callee.FullName(), "varying"
				if receiver := callee.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
					name = ")." + callee.Name() // any method of that name
				}
				if fixed {
					step = "fixed"
				} else if assumed != nil {
					step = assumed.FullName()
				}
				pass.Reportf(call.Pos(), "%s\t%s", name, step)
			})
		}
		return nil, nil //nolint:nilnil // an analyser with no result
	}
	return a
}

// dropFixedSteps takes out the calls, and what was found in a function that all
// of its callers give a fixed step.
func dropFixedSteps(findings []Finding) []Finding {
	steps := map[string][]string{}
	for _, f := range findings {
		if callee, step, ok := strings.Cut(f.Message, "\t"); ok && f.Rule == callsRule {
			steps[callee] = append(steps[callee], step)
		}
	}
	// Each function's callers are looked at once. One that is met again adds nothing.
	var varies func(name string, seen map[string]bool) bool
	sawFixed := false
	varies = func(name string, seen map[string]bool) bool {
		if sawFixed = sawFixed || name == "fixed"; name == "fixed" || seen[name] {
			return false
		}
		seen[name] = true
		given := steps[name]
		if i := strings.LastIndex(name, ")."); i >= 0 {
			given = slices.Concat(given, steps[name[i:]])
		}
		return len(given) == 0 || slices.ContainsFunc(given, func(step string) bool { return varies(step, seen) })
	}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		sawFixed = false
		return f.Rule == callsRule || f.assumed != "" && !varies(f.assumed, map[string]bool{}) && sawFixed
	})
}
