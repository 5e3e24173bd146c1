package plan

import (
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/steady-go/steady/internal/peek"
)

// Looks returns a hash of what is left of a type when it is renamed: the names of a struct's
// fields, or the kind of anything else, and whether it is a pointer to that.
func Looks(t reflect.Type) int {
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

// TypesThatLook returns the program's declared types, or the pointers to them, with some Looks.
func TypesThatLook(looks int) []reflect.Type { return typesByLooks()[looks] }

var typesByLooks = sync.OnceValue(func() map[int][]reflect.Type {
	all := map[int][]reflect.Type{}
	for _, t := range peek.Types() {
		if Declared(t) != nil {
			all[Looks(t)] = append(all[Looks(t)], t)
		}
	}
	return all
})

// TypesOnceNamed returns the types that may have had a name in another package, and those that
// say that they had it, in the tag of a blank field.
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

// IsStandard reports whether a declared type is Go's own, which no update renames. A module's path
// need not have a dot, so the program is asked for its modules.
func IsStandard(t reflect.Type) bool {
	first, _, _ := strings.Cut(t.PkgPath(), "/")
	return !strings.Contains(first, ".") && !slices.Contains(ownFolders(), strings.TrimSuffix(first, "_test"))
}

var ownFolders = sync.OnceValue(func() []string {
	folders := []string{"main", "command-line-arguments"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			first, _, _ := strings.Cut(module.Path, "/")
			folders = append(folders, first)
		}
	}
	return folders
})
