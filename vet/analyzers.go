package vet

import (
	_ "embed"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/steady-go/steady/vet/internal/code"
	"github.com/steady-go/steady/vet/internal/engines"
)

//go:embed rules.txt
var rulesText []byte

// Analyzers returns one analyser for each rule, for a multichecker, a vet tool or a golangci-lint
// module plugin: return them from BuildAnalyzers, with the load mode "typesinfo". Each sees one package alone,
// where [Check] follows calls into others. Its Doc is a line, and then an explanation with wrong and right code.
func Analyzers() []*analysis.Analyzer {
	explanations := map[string]string{}
	for _, file := range txtar.Parse(rulesText).Files {
		explanations[file.Name] = strings.TrimSpace(string(file.Data))
	}
	var list []*analysis.Analyzer
	for _, r := range rules() {
		list = append(list, &analysis.Analyzer{
			Name: r.name, Doc: "find " + r.doc + "\n\n" + explanations[r.name], Requires: []*analysis.Analyzer{shared},
			Run: func(pass *analysis.Pass) (any, error) {
				found, _ := pass.ResultOf[shared].([]Finding)
				for _, f := range found {
					if f.Rule == r.name {
						pass.Report(diagnosticOf(pass, f))
					}
				}
				return nil, nil //nolint:nilnil // an analyser with no result
			},
		})
	}
	return list
}

var shared = &analysis.Analyzer{Name: "steadyflow", Doc: "run all of steady's rules on a package", Run: analyse, ResultType: reflect.TypeFor[[]Finding]()}

func analyse(pass *analysis.Pass) (any, error) {
	if engines.Has(pass.Pkg.Path()) {
		return []Finding(nil), nil
	}
	parts := []*code.Package{{Types: pass.Pkg, Info: pass.TypesInfo, Files: pass.Files, Own: true, Named: true}}
	program, err := code.Build(pass.Fset, parts)
	if err != nil {
		return nil, err
	}
	return findingsIn(program, [][]*code.Package{parts}), nil
}

func diagnosticOf(pass *analysis.Pass, f Finding) analysis.Diagnostic {
	file := pass.Files[slices.IndexFunc(pass.Files, func(file *ast.File) bool { return pass.Fset.Position(file.Package).Filename == f.File })]
	tokens := pass.Fset.File(file.Package)
	d := analysis.Diagnostic{Pos: file.Name.Pos(), Message: f.Message + "; " + f.Advice}
	for n := range ast.Preorder(file) { // cgo may have moved it
		if at := tokens.Position(n.Pos()); at.Line == f.Line && at.Column == f.Column {
			d.Pos = n.Pos()
		}
	}
	if f.Code != "" {
		d.Message += "; write: " + f.Code
	}
	if len(f.Path) > 1 {
		d.Message += "; by way of " + strings.Join(f.Path, " → ")
	}
	if f.Fix != nil {
		fix := analysis.SuggestedFix{Message: f.Advice}
		for _, e := range f.Fix {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: tokens.Pos(e.Start), End: tokens.Pos(e.End), NewText: []byte(e.New)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}
