package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// Tables hold copies of the entries of maps, which have no addresses of their own. Once
// warm they allocate nothing. The zero value is ready.
type Tables struct {
	tables  map[*Plan]*table
	cursor  reflect.MapIter
	scratch unsafe.Pointer
	used    bool
}

// A table has the entries of all maps of one type.
type table struct {
	keys, values reflect.Value // slices, of which the first used are in use
	used         int
}

// Entries are the keys and the values of one map, each side by side, in no order.
type Entries struct {
	Keys, Values unsafe.Pointer
	Count        int
}

// Reset lets go of all copies.
func (m *Tables) Reset() {
	if !m.used {
		return
	}
	for _, t := range m.tables {
		if t.used > 0 {
			t.keys.Clear()
			t.values.Clear()
			t.used = 0
		}
	}
	m.scratch, m.used = nil, false
}

// Len returns the number of a map's entries.
func (m *Tables) Len(o Object) int {
	m.used = true
	return o.Map(&m.scratch).Len()
}

// Copy returns the entries of a map. They are valid until Reset.
func (m *Tables) Copy(o Object) Entries {
	count := m.Len(o)
	if count == 0 {
		return Entries{}
	}
	t := m.tableOf(o.Plan)
	first := t.used
	if short := first + count - t.keys.Len(); short > 0 {
		for _, slice := range []reflect.Value{t.keys, t.values} {
			slice.Grow(short)
			slice.SetLen(first + count)
		}
	}
	for m.cursor.Reset(o.Map(&m.scratch)); m.cursor.Next(); t.used++ {
		t.keys.Index(t.used).SetIterKey(&m.cursor)
		t.values.Index(t.used).SetIterValue(&m.cursor)
	}
	m.cursor.Reset(reflect.Value{})
	return Entries{o.Plan.Key.Index(t.keys.UnsafePointer(), first), o.Plan.Elem.Index(t.values.UnsafePointer(), first), count}
}

func (m *Tables) tableOf(p *Plan) *table {
	t := m.tables[p]
	if t == nil {
		if m.tables == nil {
			m.tables = map[*Plan]*table{}
		}
		t = &table{keys: reflect.New(reflect.SliceOf(p.Key.Type)).Elem(), values: reflect.New(reflect.SliceOf(p.Elem.Type)).Elem()}
		m.tables[p] = t
	}
	return t
}

// CompareKeys orders two keys of a map by their values. Addresses have no order.
func CompareKeys(a, b reflect.Value) int {
	switch kind := a.Kind(); {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case kind == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case kind == reflect.Array, kind == reflect.Struct:
		for i := range partCount(a) {
			if order := CompareKeys(partOf(a, i), partOf(b, i)); order != 0 {
				return order
			}
		}
		return 0
	}
	return cmp.Compare(KeyName(a, NameOf), KeyName(b, NameOf))
}

// partCount and partOf give the fields or elements of a key, or the value in an interface.
func partCount(key reflect.Value) int {
	switch kind := key.Kind(); {
	case kind == reflect.Array:
		return key.Len()
	case kind == reflect.Struct:
		return key.NumField()
	case kind == reflect.Interface && !key.IsNil():
		return 1
	}
	return 0
}

func partOf(key reflect.Value, i int) reflect.Value {
	switch key.Kind() {
	case reflect.Array:
		return key.Index(i)
	case reflect.Struct:
		return key.Field(i)
	default:
		return key.Elem()
	}
}

// HasNoName reports whether a key holds an address or a NaN, so that its value does not tell
// it from others. A reflect.Type has a name, unless typesCount is false.
func HasNoName(key reflect.Value, typesCount bool) bool {
	switch key.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		return !typesCount || TypeIn(key) == nil
	case reflect.Array, reflect.Struct, reflect.Interface:
		for i := range partCount(key) {
			if HasNoName(partOf(key, i), typesCount) {
				return true
			}
		}
		return false
	default:
		return !key.Equal(key) //nolint:gocritic // true of a NaN
	}
}

// TypeIn returns the type that v stands for, if v is what a reflect.Type holds.
func TypeIn(v reflect.Value) reflect.Type {
	if v.Type() != reflect.TypeOf(v.Type()) || v.IsNil() {
		return nil
	}
	return TypeAt(v.UnsafePointer())
}

// TypeAt returns the type whose record is at an address.
func TypeAt(address unsafe.Pointer) reflect.Type {
	t := reflect.TypeFor[int]()
	*Word(unsafe.Pointer(&t), WordSize) = address
	return t
}

// KeyName prints a key. It calls no method of the key's, which could print two alike.
func KeyName(key reflect.Value, nameOf func(reflect.Type) string) string {
	switch kind := key.Kind(); {
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	case key.CanFloat():
		return fmt.Sprint(key.Float())
	case key.CanComplex():
		return fmt.Sprint(key.Complex())
	case kind == reflect.Bool:
		return strconv.FormatBool(key.Bool())
	case kind == reflect.String:
		return strconv.Quote(key.String())
	case kind == reflect.Interface && key.IsNil():
		return "nil"
	case kind == reflect.Interface && TypeIn(key.Elem()) != nil:
		return "type " + nameOf(TypeIn(key.Elem()))
	case kind == reflect.Interface:
		return nameOf(key.Elem().Type()) + "(" + KeyName(key.Elem(), nameOf) + ")"
	}
	var parts []string
	for i := range partCount(key) {
		parts = append(parts, KeyName(partOf(key, i), nameOf))
	}
	return "{" + strings.Join(parts, " ") + "}"
}
