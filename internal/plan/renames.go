package plan

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/steady-go/steady/internal/peek"
)

// ShapeHash returns a hash of what a rename leaves unchanged in a type: the names of a
// struct's fields, or the kind of any other type, and whether t is a pointer to it.
func ShapeHash(t reflect.Type) int {
	var words []string
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		words, t = append(words, "*"), t.Elem()
	}
	words = append(words, "a "+t.Kind().String())
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if name := t.Field(i).Name; name != "_" {
			words = append(words, name)
		}
	}
	slices.Sort(words)
	return int(MixText(0, strings.Join(words, ",")) >> 36)
}

// Declared returns the type that t is or points to, if that has a name in a package, or nil.
func Declared(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if t.PkgPath() == "" {
		return nil
	}
	return t
}

// TypesWithShape returns the program's declared types, and pointers to them, whose
// [ShapeHash] is shape.
func TypesWithShape(shape int) []reflect.Type { return typesByShape()[shape] }

var typesByShape = sync.OnceValue(func() map[int][]reflect.Type {
	all := map[int][]reflect.Type{}
	for _, t := range peek.Types() {
		if Declared(t) != nil {
			all[ShapeHash(t)] = append(all[ShapeHash(t)], t)
		}
	}
	return all
})

// TypesOnceNamed returns the candidates for a saved type that the program no longer
// has: types of that name in another package, and types with a blank field tagged
// was=name.
func TypesOnceNamed(name string) (moved, tagged []reflect.Type) {
	return typesByBareName()[Bare(name)], typesByBareName()["was="+Bare(name)]
}

var typesByBareName = sync.OnceValue(func() map[string][]reflect.Type {
	all := map[string][]reflect.Type{}
	for _, t := range peek.Types() {
		name, declared := Bare(NameOf(t)), Declared(t)
		all[name] = append(all[name], t)
		for i := 0; declared != nil && declared.Kind() == reflect.Struct && i < declared.NumField(); i++ {
			tags, _ := parseTags(declared.Field(i).Tag.Get("state"))
			for k := 0; declared.Field(i).Name == "_" && k < len(tags.Was); k++ {
				old := "was=" + name[:len(name)-len(strings.TrimLeft(name, "*"))] + Bare(tags.Was[k])
				all[old] = append(all[old], t)
			}
		}
	}
	return all
})

// PackageOf returns the name of the package in a type's name.
func PackageOf(name string) string {
	name, _, _ = strings.Cut(strings.TrimLeft(name, "*"), ".")
	return name
}
