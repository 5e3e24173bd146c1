// Package funcs names function values, and lists steady's own, which a saved world may use
// though a new one lacks them: the eases and the lerps.
package funcs

import (
	"reflect"
	"unsafe"
)

// A Value is a function value: the address of its code's address and of what it captures.
type Value = unsafe.Pointer

// ValueOf returns the value of f, which must be a function.
func ValueOf(f any) Value { return (*[2]unsafe.Pointer)(unsafe.Pointer(&f))[1] }

// Code returns the address of a function's code.
func Code(f Value) uintptr { return *(*uintptr)(f) }

// As returns a function as one of another type, whose parameters and results differ only in their names.
func As[To, From any](f From) To { return *(*To)(unsafe.Pointer(&f)) }

// Plain are steady's functions that capture nothing. A generic one is there for float32 and for float64.
var Plain []any

// A Closure is one of steady's functions that capture some numbers, or another function.
type Closure struct {
	Name  string
	Type  reflect.Type
	Inner reflect.Type // of the function that it captures, or nil
	Code  uintptr

	receiver reflect.Type
	build    func(receiver unsafe.Pointer) Value
}

// Closures are all of those.
var Closures []*Closure

// AddClosure lists a closure. method must return a method value of its argument, whose layout in
// memory is fixed, unlike a function literal's. R is an array of floats, or a function.
func AddClosure[R, F any](name string, method func(R) F) {
	build := func(receiver unsafe.Pointer) Value { return ValueOf(method(*(*R)(receiver))) }
	c := &Closure{Name: name, Type: reflect.TypeFor[F](), receiver: reflect.TypeFor[R](), build: build}
	c.Code = Code(build(unsafe.Pointer(new(R))))
	if c.receiver.Kind() == reflect.Func {
		c.Inner = c.receiver
	}
	Closures = append(Closures, c)
}

// Open returns what a closure with c's Code has captured.
func (c *Closure) Open(f Value) (inner Value, numbers []float64) {
	receiver := unsafe.Add(f, unsafe.Sizeof(f))
	if c.Inner != nil {
		return *(*Value)(receiver), nil
	}
	for _, x := range reflect.NewAt(c.receiver, receiver).Elem().Seq2() {
		numbers = append(numbers, x.Float())
	}
	return nil, numbers
}

// Make returns a closure that has captured these, or nil if there are not as many numbers as it needs.
func (c *Closure) Make(inner Value, numbers []float64) Value {
	if c.Inner != nil {
		return c.build(unsafe.Pointer(&inner))
	}
	receiver := reflect.New(c.receiver)
	if len(numbers) != c.receiver.Len() {
		return nil
	}
	for i, x := range numbers {
		receiver.Elem().Index(i).SetFloat(x)
	}
	return c.build(receiver.UnsafePointer())
}

// SameLayout reports whether a function of steady's can be called as one of another type: they
// take and give the same floats, in the same arrays and structs.
func SameLayout(ours, other reflect.Type) bool {
	if ours.Kind() != other.Kind() || ours.Size() != other.Size() {
		return false
	}
	same := true
	switch ours.Kind() {
	case reflect.Func:
		same = ours.NumIn() == other.NumIn() && other.NumOut() == 1 && SameLayout(ours.Out(0), other.Out(0))
		for i := 0; same && i < ours.NumIn(); i++ {
			same = SameLayout(ours.In(i), other.In(i))
		}
	case reflect.Struct:
		same = ours.NumField() == other.NumField()
		for i := 0; same && i < ours.NumField(); i++ {
			same = SameLayout(ours.Field(i).Type, other.Field(i).Type)
		}
	case reflect.Array:
		same = SameLayout(ours.Elem(), other.Elem())
	default:
	}
	return same
}
