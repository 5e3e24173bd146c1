package loading

import (
	"cmp"
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/steady-go/steady/internal/funcs"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// function returns a function of the file for a field. It is only ever one that the new world
// has, or one of steady's.
func (l *loader) function(number int, p *plan.Plan, at savefile.Mark, depth int) unsafe.Pointer {
	key := resolvedKey{number, p}
	if f := l.funcs[key]; f != nil || number < 0 || !l.spend(8+len(l.fresh.funcs), 16) {
		return f
	}
	saved := &l.file.Funcs[number]
	var byPath unsafe.Pointer
	if saved.Path > 0 {
		byPath = l.sharedValue(saved.Path, p)
	}
	f := byPath
	// A path says more than the number of a literal, or the one name of all forms of a generic function.
	if byPath == nil || saved.Name != "" && saved.Line == 0 && !strings.Contains(saved.Name, "[") {
		f = cmp.Or(l.ownFunction(saved, p, at, depth), l.functionNamed(saved, p), byPath)
	}
	if f == nil {
		l.fail(at, `is the function %s, which a new world does not have, or not just once; list it in a field tagged state:"shared"`, l.file.FuncName(number))
	}
	l.funcs[key] = f
	return f
}

var plainByName = sync.OnceValue(func() map[string][]any {
	all := map[string][]any{}
	for _, f := range funcs.Plain {
		name, _ := plan.FuncName(funcs.ValueOf(f))
		all[name] = append(all[name], f)
	}
	return all
})

func (l *loader) ownFunction(saved *savefile.Func, p *plan.Plan, at savefile.Mark, depth int) unsafe.Pointer {
	for _, f := range plainByName()[saved.Name] {
		if funcs.SameLayout(reflect.TypeOf(f), p.Type) {
			return funcs.ValueOf(f)
		}
	}
	for _, c := range funcs.Closures {
		if c.Name == saved.Name && funcs.SameLayout(c.Type, p.Type) && depth < savefile.MaxInner {
			var inner unsafe.Pointer
			if c.Inner != nil {
				inner = l.function(saved.Inner-1, p, at, depth+1)
			}
			return c.Make(inner, saved.Numbers)
		}
	}
	return nil
}

// functionNamed returns the one function of the new world with a name; failing that, the one that
// has moved to another package, or the literal at the same line, whose number inlining has changed.
func (l *loader) functionNamed(saved *savefile.Func, p *plan.Plan) unsafe.Pointer {
	withoutPackage := func(name string) string { return name[strings.Index(name, ".")+1:] }
	in := plan.WrittenIn(saved.Name)
	for _, matches := range []func(foundFunc) bool{
		func(f foundFunc) bool { return f.name == saved.Name },
		func(f foundFunc) bool { return withoutPackage(f.name) == withoutPackage(saved.Name) },
		func(f foundFunc) bool { return f.line > 0 && f.line == saved.Line && plan.WrittenIn(f.name) == in },
	} {
		var found foundFunc
		for _, f := range l.fresh.funcs {
			if !matches(f) || !f.plan.Alike(p) {
				continue
			}
			if found.value != nil && funcs.Code(found.value) != funcs.Code(f.value) {
				return nil
			}
			found = f
		}
		if found.value != nil {
			return found.value
		}
	}
	return nil
}
