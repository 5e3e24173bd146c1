package fields

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// target returns what a pointer, a slice, a map or a channel leads to, or nothing.
func target(v reflect.Value, p *plan.Plan) plan.Object {
	switch p.Kind {
	case reflect.Pointer:
		return plan.Object{Address: v.UnsafePointer(), Plan: p.Elem, Count: 1}
	case reflect.Slice:
		return plan.Object{Address: v.UnsafePointer(), Plan: p.Elem, Count: v.Len()}
	case reflect.Map, reflect.Chan:
		return plan.Object{Address: v.UnsafePointer(), Plan: p, Count: plan.Opaque}
	default:
		return plan.Object{}
	}
}

// need notes a shared field, and reports whether to walk it.
func (w *walker) need(v reflect.Value, p *plan.Plan) bool {
	if v.CanAddr() {
		return w.sharing.Need(w.sharing.Tour.Shares(unsafe.Pointer(v.UnsafeAddr()), p, false)) && p.IsReference()
	}
	if p.Kind == reflect.Interface && !v.IsNil() {
		return w.sharing.Need(target(v.Elem(), plan.Of(v.Elem().Type())))
	}
	return p.IsReference() && w.sharing.Need(target(v, p))
}

func (w *walker) location(v reflect.Value, p *plan.Plan) (location plan.SharedLocation, found bool) {
	if len(w.sharing.SharedFields) > 0 {
		if o := target(v, p); o.Address != nil && o.Size() > 0 {
			return w.sharing.Find(o)
		}
	}
	return location, false
}

func (w *walker) isShared(v reflect.Value, p *plan.Plan) bool {
	_, found := w.location(v, p)
	return found
}

// shared reports whether v leads to shared data, and if so adds its path.
func (w *walker) shared(v reflect.Value, p *plan.Plan, at *Path) bool {
	location, found := w.location(v, p)
	if !found {
		return false
	}
	if p.Kind == reflect.Slice {
		w.add(Field{Path: at.to(" (length)"), Kind: Length, Bits: uint64(v.Len())})
	}
	f := Field{Path: at.to(" (target)"), Kind: Note, Bits: location.Hash() | 1}
	if at != nil {
		f.Text = "the shared " + w.sharing.Name(location)
	}
	w.add(f)
	return true
}

// isForeign reports whether v leads out of Go's memory, where it may have been freed, and the
// world does not vouch for it.
func (w *walker) isForeign(v reflect.Value) bool {
	return !w.AsInReplay2 && !w.memory.IsGo(v.UnsafePointer()) && !slices.ContainsFunc(w.listed, func(pointer any) bool {
		listed := reflect.ValueOf(pointer)
		return listed.Kind() == reflect.Pointer && listed.UnsafePointer() == v.UnsafePointer()
	})
}
