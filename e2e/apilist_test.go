package e2e

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/steady-go/steady/tool/check"
)

var notPublic = regexp.MustCompile(`/(internal|examples|cmd|tool)(/|$)`)

// listAPI returns a sorted line for each thing that a checkout exports, in the
// form of Go's own api folder. A break removes or changes a line.
func listAPI(t *testing.T, checkout string) (lines []string) {
	t.Helper()
	load := func(dir, pattern string, env ...string) {
		config := packages.Config{Mode: packages.NeedName, Dir: dir, Env: append(os.Environ(), env...)}
		all, err := packages.Load(&config, pattern)
		check.NoError(t, err)
		var public []string
		for _, p := range all {
			if !notPublic.MatchString(p.PkgPath) {
				public = append(public, p.PkgPath)
			}
		}
		config.Mode |= packages.NeedTypes
		loaded, err := packages.Load(&config, public...)
		check.NoError(t, err)
		check.Equal(t, "errors in "+dir, packages.PrintErrors(loaded), 0)
		for _, p := range loaded {
			lines = append(lines, listPackage(p.Types)...)
		}
	}
	load(checkout, "./...")
	adapters, err := filepath.Glob(checkout + "/engine/*/go.mod")
	check.NoError(t, err)
	for _, adapter := range adapters {
		load(filepath.Dir(adapter), "./...")
	}
	if len(adapters) > 0 {
		load(checkout, "./engine/...", "GOOS=js", "GOARCH=wasm")
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// A lister writes the lines of one package.
type lister struct {
	pkg   *types.Package
	lines []string
}

func listPackage(pkg *types.Package) []string {
	l := lister{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			l.add("const %s %s = %s", name, l.typeOf(object.Type()), object.Val().ExactString())
		case *types.Var:
			l.add("var %s %s", name, l.typeOf(object.Type()))
		case *types.Func:
			l.add("func %s%s%s", name, l.typeParams(object.Signature().TypeParams()), l.signature(object))
		case *types.TypeName:
			l.addType(object)
		}
	}
	return l.lines
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, "pkg "+strings.TrimPrefix(l.pkg.Path(), "github.com/steady-go/")+", "+fmt.Sprintf(format, args...))
}

func (l *lister) addType(object *types.TypeName) {
	name := object.Name()
	named, ok := object.Type().(*types.Named)
	if !ok {
		l.add("type %s = %s", name, l.typeOf(types.Unalias(object.Type())))
		return
	}
	declared := name + l.typeParams(named.TypeParams())
	switch under := named.Underlying().(type) {
	case *types.Struct:
		l.add("type %s struct", declared)
		if types.Comparable(named) {
			l.add("type %s struct, comparable", name)
		}
		l.addFields(name, under)
	case *types.Interface: // on one line, as a new method breaks its implementations
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+l.signature(method))
		}
		if !under.IsMethodSet() {
			methods = []string{l.typeOf(under)}
		}
		l.add("type %s interface { %s }", declared, strings.Join(methods, "; "))
		return
	default:
		l.add("type %s %s", declared, l.typeOf(under))
	}
	onValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if fn, ok := method.Obj().(*types.Func); ok && fn.Exported() {
			receiver := "*" + name
			if onValue.Lookup(l.pkg, fn.Name()) != nil {
				receiver = name
			}
			l.add("method (%s) %s%s", receiver, fn.Name(), l.signature(fn))
		}
	}
}

func (l *lister) addFields(name string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			l.add("type %s struct, embedded %s", name, l.typeOf(field.Type()))
		case field.Exported():
			l.add("type %s struct, %s", name, strings.TrimSpace(field.Name()+" "+l.typeOf(field.Type())+" "+s.Tag(i)))
		case field.Embedded() && isStruct:
			l.addFields(name, inner)
		}
	}
}

func (l *lister) typeParams(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	var params []string
	for param := range list.TypeParams() {
		params = append(params, param.Obj().Name()+" "+l.typeOf(param.Constraint()))
	}
	return "[" + strings.Join(params, ", ") + "]"
}

func (l *lister) signature(fn *types.Func) string {
	return strings.TrimPrefix(l.typeOf(fn.Signature()), "func")
}

func (l *lister) typeOf(t types.Type) string {
	return types.TypeString(unnamed(t), func(p *types.Package) string {
		if p == l.pkg {
			return ""
		}
		return p.Name()
	})
}

// unnamed removes the names of a function's parameters, which are no part of its API.
func unnamed(t types.Type) types.Type {
	fn, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(fn.Params()), strip(fn.Results()), fn.Variadic())
}
