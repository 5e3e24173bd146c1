package vetrun

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analysis facts flow only from a package to its importers, so a library's Update(dt)
// cannot know that the game calls it at a fixed rate. The command sees all packages,
// so this pseudo-rule reports such calls to it as findings.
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

// dropFixedSteps removes the findings of callsRule, and those in functions whose
// callers all pass a fixed step.
func dropFixedSteps(findings []Finding) []Finding {
	steps := map[string][]string{}
	for _, f := range findings {
		if callee, step, ok := strings.Cut(f.Message, "\t"); ok && f.Rule == callsRule {
			steps[callee] = append(steps[callee], step)
		}
	}
	// varies reports whether any caller passes a varying step. seen breaks cycles.
	var varies func(name string, seen map[string]bool) bool
	sawFixed := false
	varies = func(name string, seen map[string]bool) bool {
		if name == "fixed" {
			sawFixed = true
			return false
		}
		if seen[name] {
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
