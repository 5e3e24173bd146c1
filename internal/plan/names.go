package plan

import (
	"path"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/steady-go/steady/internal/peek"
)

var names sync.Map // by reflect.Type

// NameOf returns a type's name as its package would print it, such as "*main.Store[main.Pos]".
// Go's own has import paths in the type arguments, which differ between a program and its
// test, and after a module is renamed.
func NameOf(t reflect.Type) string {
	known, _ := names.Load(t)
	name, ok := known.(string)
	if !ok {
		name = t.String()
		if before, arguments, generic := strings.Cut(name, "["); generic {
			name = before + "[" + qualified.ReplaceAllStringFunc(arguments, Unqualify)
		}
		names.Store(t, name)
	}
	return name
}

// qualified matches an import path and a name. A type within a function has a number too.
var qualified = regexp.MustCompile(`[\pL\pN_][\pL\pN_./%~+-]*\.[\pL\pN_]+(·\d+)?`)

// Unqualify puts the package's name in place of the import path at the start of a symbol.
func Unqualify(symbol string) string {
	symbol, _, _ = strings.Cut(symbol, "·")
	folder := strings.LastIndex(symbol, "/") + 1
	last, rest, _ := strings.Cut(symbol[folder:], ".")
	importPath := symbol[:folder] + strings.ReplaceAll(last, "%2e", ".")
	name, known := packageNames()[importPath]
	if !known {
		name = path.Base(importPath)
	}
	return name + "." + rest
}

// packageNames has the name of each package that has a type, by its import path.
var packageNames = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, t := range peek.Types() {
		if t.PkgPath() != "" {
			all[t.PkgPath()], _, _ = strings.Cut(t.String(), ".")
		}
	}
	return all
})

// Bare returns a name from NameOf with no packages in it.
func Bare(name string) string { return packagePrefix.ReplaceAllString(name, "") }

var packagePrefix = regexp.MustCompile(`[\pL\pN_]+\.`)

// TypesNamed returns the program's types that have a name, in the linker's order.
func TypesNamed(name string) []reflect.Type {
	types := typesByName()[name]
	if target, isPointer := strings.CutPrefix(name, "*"); isPointer && types == nil {
		for _, t := range typesByName()[target] { // only reflection has made a pointer to it
			types = append(types, reflect.PointerTo(t))
		}
	}
	return types
}

var typesByName = sync.OnceValue(func() map[string][]reflect.Type {
	all := map[string][]reflect.Type{}
	for _, t := range peek.Types() {
		all[NameOf(t)] = append(all[NameOf(t)], t)
	}
	return all
})
