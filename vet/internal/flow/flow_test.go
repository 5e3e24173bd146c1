package flow_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet/internal/code"
	"github.com/steady-go/steady/vet/internal/flow"
)

var imports = sync.OnceValue(importer.Default)

func analyze(t *testing.T, source string) *flow.Trace {
	t.Helper()
	name, fset := filepath.Join(t.TempDir(), "main.go"), token.NewFileSet()
	check.NoError(t, os.WriteFile(name, []byte(`package main; import ("math"; "time"); var _ = math.Pi; `+source), 0o666))
	file, err := parser.ParseFile(fset, name, nil, 0)
	check.NoError(t, err)
	pkg := &code.Package{Files: []*ast.File{file}, Own: true, Named: true, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}}
	pkg.Types, err = (&types.Config{Importer: imports()}).Check("main", fset, pkg.Files, pkg.Info)
	check.NoError(t, err)
	program, err := code.Build(fset, []*code.Package{pkg})
	check.NoError(t, err)
	return flow.Analyze(program, program.Packages)
}

// lastUpdateOfX runs some statements in a loop whose dt, in seconds, is s.
func lastUpdateOfX(t *testing.T, statements, declarations string) *flow.Update {
	t.Helper()
	trace := analyze(t, `
		var x, y, z, kept float64
		var on bool
		func main() {
			then := time.Now()
			for {
				now := time.Now()
				d := now.Sub(then)
				s := d.Seconds()
				then = now
				z += 7 * s
				`+statements+`
			}
		}
		`+declarations)
	var last *flow.Update
	for _, u := range trace.Updates {
		if u.Target.Name == "x" && u.Frame.Rate == flow.PerFrame {
			last = u
		}
	}
	if last == nil {
		t.Fatalf("%s: no frame changes x", statements)
	}
	return last
}

// polynomial writes a sum with dt and the names of its state.
func polynomial(s flow.Sum) string {
	var terms []string
	for _, term := range s {
		text := fmt.Sprintf("%.6g", term.Coef)
		for _, a := range term.Atoms {
			if a.Place != nil && !a.IsDt {
				text += "·" + a.Place.Name
			}
		}
		terms = append(terms, text+strings.Repeat("·dt", term.Power()))
	}
	return strings.Join(terms, " + ")
}

func TestAnUpdateIsAShareOfTheOldValueAndAStep(t *testing.T) {
	for _, c := range []struct{ statements, declarations, keep, step string }{
		{"x += 2", "", "1", "2"},
		{"x = (x + y) / 4", "", "0.25", "0.25·y"},
		{"x += (y - x) * 3 * s", "", "1 + -3·dt", "3·y·dt"},
		{"x += y*s + s*s/2", "", "1", "1·y·dt + 0.5·dt·dt"},
		{"x += float64(d) / 1e6", "", "1", "1000·dt"},
		{"x += kept; kept = s * 1000", "", "1", "1000·dt"},
		{"x = twice(x, s)", "func twice(a, b float64) float64 { return a + 2*b }", "1", "2·dt"},
		{"f := func(by float64) { x -= by * y }; f(s)", "", "1", "-1·y·dt"},
		{"m := map[int]box{}; m[0] = box{inner{s}}; x += m[0].get()", "type inner struct{ v float64 }\ntype box struct{ inner }\nfunc (i inner) get() float64 { return i.v }", "1", "1·dt"},
		{"p := &x; *p *= 0.5", "", "0.5", ""},
	} {
		u := lastUpdateOfX(t, c.statements, c.declarations)
		check.Equal(t, c.statements+": what is kept", polynomial(u.Keep), c.keep)
		check.Equal(t, c.statements+": the step", polynomial(u.Step), c.step)
	}
}

func TestACapIsSeenInEachForm(t *testing.T) {
	for statements, want := range map[string]bool{
		"x += s":                               false,
		"x += max(s, 0.001)":                   false,
		"x += min(s, 0.1)":                     true,
		"x += math.Min(0.1, s*1000)":           true,
		"if s > 0.1 { s = 0.1 }; x += s":       true,
		"if s > 0.1 { continue }; x += s":      true,
		"x += min(d, time.Second/4).Seconds()": true,
	} {
		check.Equal(t, statements, lastUpdateOfX(t, statements, "").Step.Traits().Birth.Capped, want)
	}
}

func TestAConditionLastsUnlessWhatItRunsEndsIt(t *testing.T) {
	for statements, want := range map[string]bool{
		"if on { x++ }":                            true,
		"if x < 400 { x++ }":                       true,
		"if !on { continue }; x++":                 true,
		"if on { on = false; x++ }":                false,
		"if x > 640 { x -= 640 }":                  false,
		"if y += s; y > 1 { y--; x++ }":            false,
		"for y += s; y >= 0.01; y -= 0.01 { x++ }": false,
		"if x < 0 { y = -y; x += 3 }":              false,
	} {
		check.Equal(t, statements, lastUpdateOfX(t, statements, "").Guards.Repeat(), want)
	}
}

func TestRecursionAndHugeSumsEnd(t *testing.T) {
	u := lastUpdateOfX(t, "v := y + kept;"+strings.Repeat("v = (v + y) * (v + kept);", 200)+"x += again(v) * s",
		"func again(v float64) float64 { return again(v) + again(v*2) }")
	check.Equal(t, "terms with one dt", len(u.Step.OfPower(1)), len(u.Step))
	check.Equal(t, "what is kept", polynomial(u.Keep), "1")
}
