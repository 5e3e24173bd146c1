package vet_test

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet"
)

// copyOfCases returns a folder with the cases, which a test may change.
func copyOfCases(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	check.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	return dir
}

// load returns packages that must compile.
func load(t *testing.T, dir string, patterns ...string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax | packages.NeedModule}, patterns...)
	check.NoError(t, err)
	for _, pkg := range pkgs {
		for _, err := range pkg.Errors {
			t.Fatal(err)
		}
	}
	return pkgs
}

func findingsIn(t *testing.T, pkgs []*packages.Package) []vet.Finding {
	t.Helper()
	findings, err := vet.Check(pkgs)
	check.NoError(t, err)
	return findings
}

// isLibrary knows the dependency of the cases, which is loaded as source and is not asked about.
func isLibrary(pkg *packages.Package) bool { return pkg.PkgPath == "github.com/library" }
