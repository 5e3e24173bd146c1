package vetrun

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// inProcess analyses packages from source, as far as their types are known.
func inProcess(ctx context.Context, o Options) (findings []Finding, partial []string, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, nil, errors.New("vet needs the go command; install Go, and put it on the PATH")
	}
	roots, partial, err := load(ctx, o)
	if err != nil { // with no C compiler, Go leaves out an engine's files altogether
		var again error
		roots, partial, again = load(ctx, o, "CGO_ENABLED=1")
		if again != nil {
			return nil, nil, err
		}
	}
	graph, err := checker.Analyze(analyzers(true), roots, nil)
	if err != nil {
		return nil, nil, err
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, nil, fmt.Errorf("%s: %w", action.Package.PkgPath, action.Err)
		}
		fset := action.Package.Fset
		for _, d := range action.Diagnostics {
			var related []string
			for _, r := range d.Related {
				related = append(related, r.Message)
			}
			var edits []edit
			for _, fix := range d.SuggestedFixes {
				for _, e := range fix.TextEdits {
					file := fset.File(e.Pos)
					edits = append(edits, edit{file.Name(), file.Offset(e.Pos), file.Offset(e.End), string(e.NewText)})
				}
			}
			f, at := newFinding(action.Analyzer.Name, d.Message, related, edits), fset.Position(d.Pos)
			f.File, f.Line, f.Column = at.Filename, at.Line, at.Column
			findings = append(findings, f)
		}
	}
	return findings, partial, nil
}

func load(ctx context.Context, o Options, env ...string) (roots []*packages.Package, partial []string, err error) {
	config := packages.Config{Context: ctx, Mode: packages.LoadAllSyntax | packages.NeedModule, BuildFlags: o.flags(), Env: append(os.Environ(), env...)}
	roots, err = packages.Load(&config, o.Patterns...)
	if err != nil {
		return nil, nil, fmt.Errorf("the packages could not be loaded: %w", err)
	}
	if len(roots) == 0 {
		return nil, nil, fmt.Errorf("%s matches no packages; run this in a game's module", strings.Join(o.Patterns, " "))
	}
	partial, err = cgoFailures(roots)
	return roots, partial, err
}

// cgoFailures returns the packages whose C code could not be compiled. It ignores the
// errors that follow from those, and returns any other.
func cgoFailures(roots []*packages.Package) (partial []string, err error) {
	excused := map[*packages.Package]bool{}
	for pkg := range packages.Postorder(roots) {
		if slices.ContainsFunc(pkg.Errors, func(e packages.Error) bool { return strings.Contains(e.Msg, "could not import C") }) {
			excused[pkg], partial = true, append(partial, pkg.PkgPath)
		}
		for _, imported := range pkg.Imports {
			excused[pkg] = excused[pkg] || excused[imported]
		}
		// The type checker's own errors say more than the build's.
		for _, e := range slices.Backward(pkg.Errors) {
			if !excused[pkg] || e.Kind == packages.ParseError {
				if e.Pos == "" || e.Pos == "-" {
					return nil, errors.New(e.Msg)
				}
				err = e
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return partial, nil
}
