package state

import (
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/steady-go/steady/internal/fields"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// maxInline is the longest array whose elements are listed one by one in a layout.
const maxInline = 32

// A layout says how to save a value of one type. Offsets count from its start.
type layout struct {
	typ      reflect.Type
	size     uintptr
	spans    []span    // the bytes that are game state
	pointers []uintptr // the words among them that the garbage collector must see
	kept     []uintptr // those pointers whose targets no region keeps alive
	builders []uintptr // the bytes of each strings.Builder
	links    []link    // where the value leads
	whole    bool      // the spans are all of it
	direct   bool      // in an interface, the value is the data word itself
}

type span struct{ offset, size uintptr }

type linkKind uint8

const (
	toValue linkKind = iota // a pointer
	toSlice
	toArray // a long array inside the value
	toMap
	toChannel
	toInterface
	toUnknown // an unsafe.Pointer, or C memory
	toSync    // a sync.Map or a sync.Pool
)

// A link is a place in a value that leads to more game state.
type link struct {
	kind   linkKind
	offset uintptr
	typ    reflect.Type
	name   string // the path to it within the value

	// These are found on first use, as types may refer to each other.
	element, key atomic.Pointer[layout]
}

func (k *link) elementLayout() *layout {
	l := k.element.Load()
	if l == nil {
		l = layoutOf(k.typ.Elem())
		k.element.Store(l)
	}
	return l
}

func (k *link) keyLayout() *layout {
	l := k.key.Load()
	if l == nil {
		l = layoutOf(k.typ.Key())
		k.key.Store(l)
	}
	return l
}

var layouts sync.Map // by reflect.Type

func layoutOf(t reflect.Type) *layout {
	known, found := layouts.Load(t)
	if !found {
		l := &layout{typ: t, size: t.Size()}
		l.add(t, 0, "")
		l.whole = len(l.spans) == 1 && l.spans[0].size == l.size
		if t.Size() == wordSize && t.Kind() != reflect.Interface {
			zero := reflect.Zero(t).Interface()
			l.direct = (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
		}
		known, _ = layouts.LoadOrStore(t, l)
	}
	l, _ := known.(*layout)
	return l
}

// interfaceWords is an interface in memory.
type interfaceWords struct{ kind, data unsafe.Pointer }

// add adds a part of the value.
func (l *layout) add(t reflect.Type, offset uintptr, name string) {
	addLink := func(kind linkKind) { l.links = append(l.links, link{kind: kind, offset: offset, typ: t, name: name}) }
	switch {
	case holdsValues(t):
		addLink(toSync)
		return
	case t == reflect.TypeFor[sync.Once]():
		l.addStruct(t, offset, name)
		return
	case t == reflect.TypeFor[strings.Builder]():
		l.addBuilder(t, offset)
		return
	case fields.Ignored(t) || t.Size() == 0:
		return
	case t.Kind() == reflect.Struct:
		l.addStruct(t, offset, name)
		return
	case t.Kind() == reflect.Array:
		element := layoutOf(t.Elem())
		switch {
		case element.whole && element.pointers == nil:
			l.addSpan(offset, t.Size())
		case t.Len() > maxInline:
			addLink(toArray)
		default:
			for i := range t.Len() {
				l.add(t.Elem(), offset+uintptr(i)*element.size, name+index(i))
			}
		}
		return
	}
	l.addSpan(offset, t.Size())
	switch t.Kind() {
	case reflect.Pointer:
		switch {
		case holdsValues(t.Elem()):
			addLink(toSync)
		case fields.IsHandle(t.Elem()):
		case fields.IsC(t.Elem()):
			addLink(toUnknown)
		case t.Elem().Size() > 0:
			addLink(toValue)
			l.pointers = append(l.pointers, offset)
			return
		}
	case reflect.UnsafePointer:
		addLink(toUnknown)
	case reflect.Slice:
		addLink(toSlice)
	case reflect.Map:
		addLink(toMap)
	case reflect.Chan:
		addLink(toChannel)
	case reflect.Interface:
		addLink(toInterface)
		offset += wordSize
	case reflect.String, reflect.Func:
	default:
		return
	}
	l.pointers, l.kept = append(l.pointers, offset), append(l.kept, offset)
}

func (l *layout) addStruct(t reflect.Type, offset uintptr, name string) {
	end := offset // of the last field
	for f := range t.Fields() {
		l.addSpan(end, offset+f.Offset-end) // padding, so that neighbours make one span
		end = offset + f.Offset + f.Type.Size()
		if !fields.Skipped(f) {
			l.add(fields.TypeOf(t, f), offset+f.Offset, name+"."+f.Name)
		}
	}
	l.addSpan(end, offset+t.Size()-end)
}

func holdsValues(t reflect.Type) bool {
	return t == reflect.TypeFor[sync.Map]() || t == reflect.TypeFor[sync.Pool]()
}

// addBuilder adds a strings.Builder. Its bytes are those of the strings that it has
// given out, so they must never be written again.
func (l *layout) addBuilder(t reflect.Type, offset uintptr) {
	l.addSpan(offset, t.Size())
	for f := range t.Fields() {
		l.pointers, l.kept = append(l.pointers, offset+f.Offset), append(l.kept, offset+f.Offset)
		if f.Type.Kind() == reflect.Slice {
			l.builders = append(l.builders, offset+f.Offset)
		}
	}
}

func (l *layout) addSpan(offset, size uintptr) {
	last := len(l.spans) - 1
	switch {
	case size == 0:
	case last >= 0 && l.spans[last].offset+l.spans[last].size == offset:
		l.spans[last].size += size
	default:
		l.spans = append(l.spans, span{offset, size})
	}
}
