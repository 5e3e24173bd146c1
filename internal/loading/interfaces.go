package loading

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A concreteType is the Go type as which a saved type is loaded into an interface.
type concreteType struct {
	binding *binding
	kind    unsafe.Pointer // the interface's first word
}

// A resolvedKey is a type or a function of the file, and the type of a field that holds it.
type resolvedKey struct {
	number int
	field  *plan.Plan
}

var anyPlan = plan.For[any]()

func (l *loader) inInterface(r *savefile.Reader, b *binding, to, initial unsafe.Pointer) {
	at, field := r.Mark(), b.plan
	saved, number := savefile.ConcreteType{Type: b.saved, ShapeHash: -1}, -1-b.saved.Number
	if b.conversion == inInterface {
		if number = r.ConcreteType(); number < 0 {
			return
		}
		saved = l.file.ConcreteTypes[number]
	}
	if saved.Type.Kind == savefile.Nothing { // it belongs to one machine, and was not saved
		l.value(r, &binding{saved: saved.Type, plan: field, conversion: keep, needsWork: field.Kind == reflect.Interface}, to, initial)
		return
	}
	if field.Kind == reflect.UnsafePointer {
		l.unsafePointer(r, l.concreteTypeOf(saved, resolvedKey{number, anyPlan}, at), to, at)
		return
	}
	d := l.concreteTypeOf(saved, resolvedKey{number, field}, at)
	if d == nil {
		return
	}
	p, words := d.binding.plan, (*peek.Interface)(to)
	var twinValue unsafe.Pointer
	if initial != nil && (*peek.Interface)(initial).Kind == d.kind {
		_, twinValue = l.fresh.tour.Open(initial, field)
	}
	switch {
	case p.Direct:
		words.Kind = d.kind
		l.value(r, d.binding, unsafe.Pointer(&words.Data), twinValue)
	case l.spend(1, p.Size):
		*words = peek.Interface{Kind: d.kind, Data: p.Make(1)}
		l.value(r, d.binding, words.Data, twinValue)
	}
}

func (l *loader) unsafePointer(r *savefile.Reader, d *concreteType, to unsafe.Pointer, at savefile.Mark) {
	switch {
	case d == nil:
	case d.binding.conversion != reference || d.binding.plan.Kind != reflect.Pointer:
		l.fail(at, "is an unsafe pointer that holds no pointer")
	case l.spend(2, unsafe.Sizeof(plan.Object{})):
		l.value(r, d.binding, to, nil)
		l.unsafes = append(l.unsafes, plan.Object{Address: to, Plan: d.binding.plan.Elem})
	}
}

func (l *loader) concreteTypeOf(saved savefile.ConcreteType, key resolvedKey, at savefile.Mark) *concreteType {
	if d := l.concreteTypes[key]; d != nil {
		return d
	}
	t, problem := findType(saved, key.field.Type)
	if t == nil {
		l.fail(at, "holds a %.100s, %s", saved.Type.Name, problem)
		return nil
	}
	p := plan.Of(t)
	if p.IsLeftAlone() || p.Unsavable != "" && p.StandIn == nil {
		l.fail(at, "holds a %s, which no save can have", plan.NameOf(t))
		return nil
	}
	if !l.spend(1, 512+p.Size) {
		return nil
	}
	if now := plan.NameOf(t); now != saved.Type.Name {
		l.change(&Change{Kind: Renamed, Field: "type " + now, Was: saved.Type.Name, Now: now})
	}
	holder := reflect.New(key.field.Type)
	holder.Elem().Set(reflect.Zero(t))
	l.concreteTypes[key] = &concreteType{l.bind(saved.Type, p), (*peek.Interface)(holder.UnsafePointer()).Kind}
	return l.concreteTypes[key]
}

// findType returns the one type of the program that a saved type can be, and that an interface can hold.
func findType(saved savefile.ConcreteType, in reflect.Type) (found reflect.Type, problem string) {
	name := saved.Type.Name
	fitting := func(types []reflect.Type, keep func(reflect.Type) bool) []reflect.Type {
		return slices.DeleteFunc(slices.Clone(types), func(t reflect.Type) bool {
			return t.Kind() == reflect.Interface || !t.Implements(in) || keep != nil && !keep(t)
		})
	}
	types := narrowSameNamed(fitting(plan.TypesNamed(name), nil), saved)
	if len(types) == 0 {
		moved, tagged := plan.TypesOnceNamed(name)
		types = fitting(tagged, nil)
		if len(types) == 0 {
			types = fitting(moved, func(t reflect.Type) bool {
				return plan.ShapeHash(t) == saved.ShapeHash || countCommonFields(saved.Type, t) > 0
			})
		}
	}
	if len(types) == 0 {
		types = fitting(plan.TypesWithShape(saved.ShapeHash), func(t reflect.Type) bool {
			samePackage := plan.PackageOf(plan.NameOf(t)) == plan.PackageOf(name)
			return !plan.IsStandard(plan.Declared(t)) && !slices.Contains(saved.SameShape, plan.NameOf(t)) &&
				(samePackage || in.NumMethod() > 0 && countCommonFields(saved.Type, t) > 0)
		})
	}
	tag := fmt.Sprintf("a field _ struct{} with the tag state:\"was=%.100s\"", strings.TrimLeft(plan.Bare(name), "*"))
	switch len(types) {
	case 0:
		return nil, "and this program has no such type that fits a " + in.String() + "; keep the type, or if it was renamed give the new one " + tag
	case 1:
		return types[0], ""
	}
	return nil, fmt.Sprintf("which may now be %v or %v; give the right one %s", types[0], types[1], tag)
}

// likeness returns how many fields a saved struct, or a pointer to one, has in common with a type.
func countCommonFields(saved *savefile.Type, t reflect.Type) (count int) {
	if saved.Kind == savefile.Pointer && t.Kind() == reflect.Pointer {
		saved, t = saved.Elem, t.Elem()
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if slices.ContainsFunc(saved.Fields, func(f savefile.Field) bool { return f.Name == t.Field(i).Name }) {
			count++
		}
	}
	return count
}

// narrowSameNamed narrows down types of one name, as those of two packages or two functions may be.
func narrowSameNamed(types []reflect.Type, saved savefile.ConcreteType) []reflect.Type {
	prefer := func(good func(reflect.Type) bool) {
		if slices.ContainsFunc(types, good) {
			types = slices.DeleteFunc(types, func(t reflect.Type) bool { return !good(t) })
		}
	}
	if len(types) < 2 {
		return types
	}
	prefer(func(t reflect.Type) bool { return plan.ShapeHash(t) == saved.ShapeHash })
	best := slices.MaxFunc(types, func(a, b reflect.Type) int {
		return cmp.Compare(countCommonFields(saved.Type, a), countCommonFields(saved.Type, b))
	})
	prefer(func(t reflect.Type) bool {
		return countCommonFields(saved.Type, t) == countCommonFields(saved.Type, best)
	})
	inPackage := func(t reflect.Type) bool {
		return plan.Declared(t) != nil && plan.Declared(t).PkgPath() == saved.Package
	}
	prefer(inPackage)
	if inPackage(types[0]) && saved.Place < len(types) {
		return types[saved.Place : saved.Place+1]
	}
	return types
}
