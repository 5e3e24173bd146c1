package vet

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/steady-go/steady/vet/internal/code"
	"github.com/steady-go/steady/vet/internal/engines"
)

// Check returns the mistakes in some packages, in the order of their files and lines.
//
// Load the packages with at least [packages.LoadSyntax] and [packages.NeedModule]. Calls are followed into each imported
// package that has its syntax too, except engines. The rules about dt stay within the module, and those about ticks go
// anywhere. [Follows] says which packages are worth loading. A mistake that a tick reaches there is reported at the call.
func Check(pkgs []*packages.Package) ([]Finding, error) {
	var sources []*code.Package
	sourceOf, imported := map[*packages.Package]*code.Package{}, map[*packages.Package]bool{}
	isOwn := func(pkg *packages.Package) bool {
		return slices.ContainsFunc(pkgs, func(named *packages.Package) bool {
			return pkg == named || pkg.Module != nil && named.Module != nil && (pkg.Module.Main || pkg.Module.Path == named.Module.Path)
		})
	}
	for pkg := range packages.Postorder(pkgs) {
		if pkg.TypesInfo != nil && len(pkg.Syntax) > 0 && pkg.Module != nil && !engines.Has(pkg.PkgPath) || len(pkg.Syntax) > 0 && pkg.PkgPath == "command-line-arguments" {
			sourceOf[pkg] = &code.Package{Types: pkg.Types, Info: pkg.TypesInfo, Files: pkg.Syntax, Own: isOwn(pkg), Named: slices.Contains(pkgs, pkg)}
			sources = append(sources, sourceOf[pkg])
			for _, other := range pkg.Imports {
				imported[other] = imported[other] || sourceOf[pkg].Own
			}
		}
	}
	if sources == nil {
		return nil, nil
	}
	program, err := code.Build(pkgs[0].Fset, sources)
	if err != nil {
		return nil, err
	}
	var games [][]*code.Package
	for _, top := range pkgs {
		if imported[top] || sourceOf[top] == nil { // it is analysed as a part of each game that uses it
			continue
		}
		var parts []*code.Package
		isPart := func(pkg *packages.Package) bool { return sourceOf[pkg] != nil && sourceOf[pkg].Own }
		packages.Visit([]*packages.Package{top}, isPart, func(pkg *packages.Package) {
			if isPart(pkg) {
				parts = append(parts, sourceOf[pkg])
			}
		})
		games = append(games, parts)
	}
	return findingsIn(program, games), nil
}

// Follows returns the paths of the packages whose syntax [Check] can use: these, the rest of their module that they import, and
// the dependencies of those that use steady. They need [packages.NeedName], NeedImports, NeedDeps and NeedModule.
func Follows(pkgs []*packages.Package) (paths []string) {
	seen := map[*packages.Package]bool{}
	var follow func(pkg *packages.Package, hasTicks bool)
	follow = func(pkg *packages.Package, hasTicks bool) {
		isOwn := slices.Contains(pkgs, pkg) || pkg.Module != nil && pkg.Module.Main
		hadTicks, wasSeen := seen[pkg]
		hasTicks = hasTicks || isOwn && pkg.Imports[engines.Steady] != nil
		if wasSeen && (hadTicks || !hasTicks) || engines.Has(pkg.PkgPath) || !isOwn && (!hasTicks || pkg.Module == nil || isEngineSupport(pkg.PkgPath)) {
			return
		}
		if seen[pkg] = hasTicks; !wasSeen {
			paths = append(paths, pkg.PkgPath)
		}
		for _, other := range pkg.Imports {
			follow(other, hasTicks)
		}
	}
	for _, pkg := range pkgs {
		follow(pkg, false)
	}
	slices.Sort(paths)
	return paths
}

// isEngineSupport knows what comes with Go or with an engine, and has no part in a game's rules.
func isEngineSupport(path string) bool {
	return slices.ContainsFunc([]string{"golang.org/x/", "github.com/ebitengine/", "github.com/go-gl/gl/", "github.com/go-text/"}, func(prefix string) bool {
		return strings.HasPrefix(path, prefix) && !strings.HasPrefix(path, "golang.org/x/exp/")
	})
}
