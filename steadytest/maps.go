package steadytest

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// sketchLeaves is how many values of an entry are used to put a set in order.
const sketchLeaves = 256

// entries walks a map with plain keys, in their order.
func (w *walker) entries(v reflect.Value, at *path) {
	byName := map[string]reflect.Value{}
	for key, value := range v.Seq2() {
		byName[keyName(key)] = value
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		w.addShape(at.to("["+name+"] (key)"), "present")
		w.walk(byName[name], at.to("["+name+"]"))
	}
}

func keyName(key reflect.Value) string {
	var parts []string
	switch key.Kind() {
	case reflect.String:
		return strconv.Quote(key.String())
	case reflect.Interface:
		if !key.IsNil() && key.Elem().Kind() != reflect.String {
			return key.Elem().Type().String() + "(" + keyName(key.Elem()) + ")"
		}
		return keyName(key.Elem())
	case reflect.Array:
		for _, element := range key.Seq2() {
			parts = append(parts, keyName(element))
		}
	case reflect.Struct:
		for _, field := range key.Fields() {
			parts = append(parts, keyName(field))
		}
	default:
		return fmt.Sprint(key)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

// holdsPointer reports whether a map's key depends on an address.
func holdsPointer(key reflect.Value) bool {
	switch key.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Interface:
		return holdsPointer(key.Elem())
	case reflect.Array:
		for _, element := range key.Seq2() {
			if holdsPointer(element) {
				return true
			}
		}
	case reflect.Struct:
		for _, field := range key.Fields() {
			if holdsPointer(field) {
				return true
			}
		}
	default:
	}
	return false
}

// set walks a map with pointers in its keys, in the order of what they point to.
// Numbers within the tolerance count as equal, so rounding does not change that order.
func (w *walker) set(v reflect.Value, at *path) {
	type entry struct {
		key, value reflect.Value
		sketch     snapshot
	}
	var entries []entry
	for key, value := range v.Seq2() {
		sketcher := walker{limit: sketchLeaves, seen: map[reference]*path{}, outer: w}
		sketcher.walk(key, new(path))
		sketcher.walk(value, new(path))
		entries = append(entries, entry{key, value, sketcher.leaves})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return slices.CompareFunc(a.sketch, b.sketch, func(a, b leaf) int {
			if a.equals(b, w.tolerance) {
				return 0
			}
			return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text), cmp.Compare(a.bits, b.bits))
		})
	})
	for i, e := range entries {
		name := "[#" + strconv.Itoa(i)
		w.walk(e.key, at.to(name+" key]"))
		w.walk(e.value, at.to(name+"]"))
	}
}
