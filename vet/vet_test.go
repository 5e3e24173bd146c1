package vet_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/vet"
)

// The cases want each finding under its rule's name, and no finding of any rule
// on the look-alikes beside them.
func TestEachRuleFindsItsMistakesAndNoLookAlike(t *testing.T) {
	rules := vet.Analyzers()
	check.NoError(t, analysis.Validate(rules))
	all := &analysis.Analyzer{Name: "all", Doc: "every rule", Requires: rules[0].Requires, Run: func(pass *analysis.Pass) (any, error) {
		for _, rule := range rules {
			named := *pass
			named.Report = func(d analysis.Diagnostic) { d.Message = rule.Name + ": " + d.Message; pass.Report(d) }
			if _, err := rule.Run(&named); err != nil {
				return nil, err
			}
		}
		return nil, nil //nolint:nilnil // an analyser with no result
	}}
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), all, "./...")
}
