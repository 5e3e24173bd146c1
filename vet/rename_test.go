package vet_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet"
)

// These cases read a clock or run an engine's loop, so no name is needed to find dt.
var wholePrograms = []string{"./across/...", "./branches", "./clocks", "./counts", "./intick", "./paths", "./plain", "./replays", "./stock", "./synced", "./vec"}

func TestRenamingEveryIdentifierChangesNoFinding(t *testing.T) {
	t.Parallel()
	// The second set of names would mislead whatever went by names.
	for _, prefix := range []string{"N", "Update"} {
		dir := copyOfCases(t)
		list := func(pkgs []*packages.Package) (lines []string) {
			for _, f := range findingsIn(t, pkgs) {
				lines = append(lines, fmt.Sprint(filepath.Base(f.File), " ", f.Rule, " ", statementAt(pkgs, f)))
			}
			return lines
		}
		pkgs := load(t, dir, wholePrograms...)
		before, names := list(pkgs), rename(t, pkgs, prefix)
		if len(before) < 50 || names < 100 {
			t.Fatalf("only %d findings and %d names", len(before), names)
		}
		check.Equal(t, "findings", strings.Join(list(load(t, dir, wholePrograms...)), "\n"), strings.Join(before, "\n"))
	}
}

// rename gives a new name to all that the packages declare, and returns how many names there were.
func rename(t *testing.T, pkgs []*packages.Package, prefix string) int {
	t.Helper()
	fixed := []string{"_", "Update", "Draw", "Layout"} // by Go and by Ebitengine
	names := map[string]string{}
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			for n := range ast.Preorder(file) {
				id, ok := n.(*ast.Ident)
				if !ok || slices.Contains(fixed, id.Name) {
					continue
				}
				obj := pkg.TypesInfo.ObjectOf(id)
				if _, isImport := obj.(*types.PkgName); obj == nil || isImport || obj.Pkg() == nil || !strings.HasPrefix(obj.Pkg().Path(), "game/") {
					continue
				}
				if names[id.Name] == "" {
					names[id.Name] = fmt.Sprint(prefix, len(names))
				}
				id.Name = names[id.Name]
			}
			var source bytes.Buffer
			check.NoError(t, format.Node(&source, pkg.Fset, file))
			check.NoError(t, os.WriteFile(pkg.Fset.File(file.Package).Name(), source.Bytes(), 0o666))
		}
	}
	return len(names)
}

// statementAt returns how many statements of its file begin up to a finding. Unlike
// its line, that stays the same when longer names make gofmt break a line.
func statementAt(pkgs []*packages.Package, f vet.Finding) (count int) {
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			for n := range ast.Preorder(file) {
				at := pkg.Fset.Position(n.Pos())
				if _, ok := n.(ast.Stmt); ok && at.Filename == f.File && (at.Line < f.Line || at.Line == f.Line && at.Column <= f.Column) {
					count++
				}
			}
		}
	}
	return count
}
