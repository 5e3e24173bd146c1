package plan

import (
	"fmt"
	"reflect"
	"unsafe"
)

// World returns what a world points to.
func World(world any) (Object, error) {
	root := reflect.ValueOf(world)
	if root.Kind() != reflect.Pointer || root.IsNil() {
		return Object{}, fmt.Errorf("state: the world is a %T; it must be a pointer that is not nil", world)
	}
	return Object{root.UnsafePointer(), Of(root.Type().Elem()), 1}, nil
}

// A Lister names the game state that cannot be reached from a world's fields.
type Lister interface {
	ListState(add func(pointer any))
}

// Listed is what a world lists. Once warm it allocates nothing. The zero value is ready.
type Listed struct {
	Objects []Object // in order

	plans map[unsafe.Pointer]*Plan
	add   func(any)
	wrong any // something that is not a pointer
}

// Ask asks a world, if it is a [Lister].
func (l *Listed) Ask(world any) error {
	l.Reset()
	lister, ok := world.(Lister)
	if !ok {
		return nil
	}
	if l.add == nil {
		l.add, l.plans = l.addOne, map[unsafe.Pointer]*Plan{}
	}
	lister.ListState(l.add)
	if l.wrong != nil {
		return fmt.Errorf("state: ListState gave a %T; give a typed pointer, such as *Position", l.wrong)
	}
	return nil
}

func (l *Listed) addOne(pointer any) {
	v := reflect.ValueOf(pointer)
	switch {
	case v.Kind() != reflect.Pointer:
		l.wrong = pointer
	case !v.IsNil():
		o := Object{v.UnsafePointer(), Of(v.Type().Elem()), 1}
		l.Objects, l.plans[o.Address] = append(l.Objects, o), o.Plan
	}
}

// At returns the plan of what is listed at an address, or nil.
func (l *Listed) At(address unsafe.Pointer) *Plan { return l.plans[address] }

// Has reports whether something is listed at an address.
func (l *Listed) Has(address unsafe.Pointer) bool { return l.plans[address] != nil }

// Reset lets go of the world.
func (l *Listed) Reset() {
	if len(l.Objects) > 0 {
		clear(l.Objects)
		clear(l.plans)
	}
	l.Objects, l.wrong = l.Objects[:0], nil
}
