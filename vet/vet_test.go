package vet_test

import (
	"fmt"
	"go/ast"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet"
)

// The cases want each finding under its rule's name, and no finding of any rule
// on the look-alikes beside them.
func TestEachRuleFindsItsMistakesAndNoLookAlike(t *testing.T) {
	t.Parallel()
	pkgs, wanted := load(t, "testdata", "./...", "github.com/library"), map[string][]string{}
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			for _, group := range file.Comments {
				wants := slices.DeleteFunc(slices.Clone(group.List), func(c *ast.Comment) bool { return !strings.HasPrefix(c.Text, "// want ") })
				for _, comment := range wants {
					at := pkg.Fset.Position(comment.Pos())
					for _, quoted := range regexp.MustCompile("`([^`]*)`").FindAllStringSubmatch(comment.Text, -1) {
						key := fmt.Sprint(filepath.Base(at.Filename), ":", at.Line)
						wanted[key] = append(wanted[key], quoted[1])
					}
				}
			}
		}
	}
	check.Equal(t, "there are cases", len(wanted) > 100, true)
	for _, f := range findingsIn(t, slices.DeleteFunc(pkgs, isLibrary)) {
		key := fmt.Sprint(filepath.Base(f.File), ":", f.Line)
		text := fmt.Sprint(f.Rule, ": ", f.Message, "; ", f.Advice, strings.Join(f.Path, " → "))
		if f.Code != "" {
			text += "; write: " + f.Code
		}
		if i := slices.IndexFunc(wanted[key], func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }); i >= 0 {
			wanted[key] = slices.Delete(wanted[key], i, i+1)
		} else {
			t.Errorf("%s: not wanted: %s", key, text)
		}
	}
	for key, patterns := range wanted {
		if len(patterns) > 0 {
			t.Errorf("%s: not found: %s", key, patterns)
		}
	}
}

func TestAnalyzersFindAndFixTheSameInOnePackage(t *testing.T) {
	t.Parallel()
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
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), all, "./timers", "./clocks", "./branches", "./replays")
}
