package state_test

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// An oracle compares two worlds with package reflect alone. Besides the values, it checks that
// their memory pairs up one to one, which covers shared, cyclic and inner pointers and slices
// that overlap.
type oracle struct {
	pairs [2]map[cell]unsafe.Pointer
	todo  []comparison
}

type cell struct {
	address unsafe.Pointer
	of      reflect.Type
}

type comparison struct {
	a, b reflect.Value
	path string
}

// sameWorlds returns the first difference, or "". It takes the values out of channels and puts them back.
func sameWorlds(a, b any) string {
	o := oracle{pairs: [2]map[cell]unsafe.Pointer{{}, {}}, todo: []comparison{{reflect.ValueOf(a), reflect.ValueOf(b), ""}}}
	var maps []comparison // last, when the objects that are their keys have been paired
	for len(o.todo)+len(maps) > 0 {
		var problem string
		var c comparison
		switch {
		case len(o.todo) == 0:
			c, maps = maps[0], maps[1:]
			problem = o.compareMaps(c)
		case o.todo[0].a.Kind() == reflect.Map:
			maps, o.todo = append(maps, o.todo[0]), o.todo[1:]
		default:
			c, o.todo = o.todo[0], o.todo[1:]
			problem = o.compare(c)
		}
		if problem != "" {
			return c.path + ": " + problem
		}
	}
	return ""
}

// pair reports whether two addresses are new, and whether they agree with those before.
func (o *oracle) pair(a, b unsafe.Pointer, of reflect.Type) (isNew, agrees bool) {
	forA, forB := o.pairs[0][cell{a, of}], o.pairs[1][cell{b, of}]
	o.pairs[0][cell{a, of}], o.pairs[1][cell{b, of}] = b, a
	return forA == nil, forA == nil && forB == nil || forA == b && forB == a
}

func (o *oracle) add(a, b reflect.Value, path string) {
	o.todo = append(o.todo, comparison{a, b, fmt.Sprintf("%.200s", path)})
}

func readable(v reflect.Value) reflect.Value {
	if !v.CanAddr() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}

// addressable returns a copy, in whose fields readable works.
func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (o *oracle) compare(c comparison) string {
	a, b := readable(c.a), readable(c.b)
	if a.Type() != b.Type() {
		return fmt.Sprint(a.Type(), " and ", b.Type())
	}
	if a.CanAddr() && a.Type().Size() > 0 {
		isNew, agrees := o.pair(unsafe.Pointer(a.UnsafeAddr()), unsafe.Pointer(b.UnsafeAddr()), a.Type())
		if !agrees {
			return "other memory is shared"
		}
		if !isNew {
			return ""
		}
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Chan, reflect.Func:
		if a.IsNil() || b.IsNil() {
			return differ(a.IsNil(), b.IsNil())
		}
		return o.compareTargets(a, b, c.path)
	case reflect.Struct:
		for i := range a.NumField() {
			o.add(readable(a.Field(i)), readable(b.Field(i)), c.path+"."+a.Type().Field(i).Name)
		}
	case reflect.Array:
		for i := range a.Len() {
			o.add(a.Index(i), b.Index(i), fmt.Sprint(c.path, "[", i, "]"))
		}
	case reflect.Float32, reflect.Float64:
		return differ(math.Float64bits(a.Float()), math.Float64bits(b.Float()))
	default:
		return differ(a.Interface(), b.Interface())
	}
	return ""
}

func differ[T comparable](a, b T) string {
	if a == b {
		return ""
	}
	return fmt.Sprint(a, " and ", b)
}

func (o *oracle) compareTargets(a, b reflect.Value, path string) string {
	switch a.Kind() {
	case reflect.Pointer:
		o.add(a.Elem(), b.Elem(), path)
	case reflect.Interface:
		o.add(addressable(a.Elem()), addressable(b.Elem()), path)
	case reflect.Func:
		return differ(a.Pointer(), b.Pointer())
	case reflect.Slice:
		for i := range min(a.Cap(), b.Cap()) {
			o.add(a.Slice(0, a.Cap()).Index(i), b.Slice(0, b.Cap()).Index(i), fmt.Sprint(path, "[", i, "]"))
		}
		return differ([2]int{a.Len(), a.Cap()}, [2]int{b.Len(), b.Cap()})
	default:
		isNew, agrees := o.pair(a.UnsafePointer(), b.UnsafePointer(), a.Type())
		for i := 0; isNew && a.Len() == b.Len() && i < a.Len(); i++ {
			x, _ := a.Recv()
			y, _ := b.Recv()
			a.Send(x)
			b.Send(y)
			o.add(addressable(x), addressable(y), path+" queued")
		}
		return differ([3]any{a.Len(), a.Cap(), true}, [3]any{b.Len(), b.Cap(), agrees})
	}
	return ""
}

// compareMaps needs each pointer in a key to have been met outside the map.
func (o *oracle) compareMaps(c comparison) string {
	a, b := readable(c.a), readable(c.b)
	if a.IsNil() || b.IsNil() || a.Len() != b.Len() {
		return differ([2]any{a.IsNil(), a.Len()}, [2]any{b.IsNil(), b.Len()})
	}
	isNew, agrees := o.pair(a.UnsafePointer(), b.UnsafePointer(), nil)
	if !isNew || !agrees {
		return differ(true, agrees)
	}
	for key, value := range a.Seq2() {
		if key.Kind() == reflect.Pointer {
			key = reflect.NewAt(key.Type().Elem(), o.pairs[0][cell{key.UnsafePointer(), key.Type().Elem()}])
		}
		if !b.MapIndex(key).IsValid() {
			return fmt.Sprint("no key ", key)
		}
		o.add(addressable(value), addressable(b.MapIndex(key)), fmt.Sprint(c.path, "[…]"))
	}
	return ""
}
