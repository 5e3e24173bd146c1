// Package plan works out, once for each type, what of a value is game state and where
// it lies in memory. Snapshots, hashes, differences, saving and loading all follow it.
package plan

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
)

// A Plan describes one type. It never changes, and there is one for each type.
type Plan struct {
	Type      reflect.Type
	Kind      reflect.Kind
	Size      uintptr
	Elem, Key *Plan
	Fields    []Field // of a struct, all of them

	// Local is a value that belongs to one machine, such as a lock or a loop. It is left alone.
	Local bool
	// Handle is a type to which a pointer is kept but not followed, such as a file.
	Handle bool
	// Problem says why a value cannot be in a snapshot, and Unsavable why it cannot be in a
	// save unless it is zero. Each is the rest of a sentence that begins with a field.
	Problem, Unsavable string

	Flat   bool // it refers to nothing but strings and functions
	Direct bool // in an interface, the value is the data word itself

	Layout
	Custom
}

// A Field is a field of a struct.
type Field struct {
	Name   string
	Offset uintptr
	Plan   *Plan
	Tags
	StandIn *StandIn // for this field alone
	// These are as in the source, without what steady knows of a library's fields.
	Declared     Tags
	DeclaredPlan *Plan
}

// Tags are the words of a field's state tag.
type Tags struct {
	Skip      bool // "-"
	NoHash    bool
	Unordered bool
	Shared    bool
	New       bool
	Was       []string
	// DeadPastLength is a library's slice that leaves removed things past its length.
	DeadPastLength bool
}

// parseTags returns the tags, and the first word that is not a tag.
func parseTags(text string) (tags Tags, unknown string) {
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		old, renamed := strings.CutPrefix(word, "was=")
		switch {
		case word == "-":
			tags.Skip = true
		case word == "nohash":
			tags.NoHash = true
		case word == "unordered":
			tags.Unordered = true
		case word == "shared":
			tags.Shared = true
		case word == "new":
			tags.New = true
		case renamed && old != "":
			tags.Was = append(tags.Was, old)
		case unknown == "":
			unknown = word
		}
	}
	return tags, unknown
}

var (
	plans    sync.Map // by reflect.Type
	planning sync.Mutex
)

// Of returns the plan of a type.
func Of(t reflect.Type) *Plan {
	known, _ := plans.Load(t)
	if p, ok := known.(*Plan); ok {
		return p
	}
	planning.Lock()
	defer planning.Unlock()
	pl := planner{}
	p := pl.plan(t)
	for _, p := range pl { // types may refer to each other, so they are laid out when all are there
		p.layOut()
	}
	for t, p := range pl {
		plans.Store(t, p)
	}
	return p
}

// For returns the plan of T.
func For[T any]() *Plan { return Of(reflect.TypeFor[T]()) }

// A planner holds the plans that are being made.
type planner map[reflect.Type]*Plan

func (pl planner) plan(t reflect.Type) *Plan {
	known, _ := plans.Load(t)
	if p, ok := known.(*Plan); ok {
		return p
	}
	if p := pl[t]; p != nil {
		return p
	}
	p := &Plan{Type: t, Kind: t.Kind(), Size: t.Size()}
	pl[t] = p
	p.classify()
	switch p.Kind {
	case reflect.Map:
		p.Key, p.Elem = pl.plan(t.Key()), pl.plan(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		p.Elem = pl.plan(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			p.Fields = append(p.Fields, pl.field(p, f))
		}
	default:
	}
	if p.Size == WordSize && p.Kind != reflect.Interface && !isC(t) {
		zero := reflect.Zero(t).Interface()
		p.Direct = (*peek.Interface)(unsafe.Pointer(&zero)).Data == nil
	}
	pl.customize(p)
	return p
}

func (pl planner) field(owner *Plan, f reflect.StructField) Field {
	t := f.Type
	if t.Kind() == reflect.UnsafePointer && is(owner.Type, "sync/atomic", "Pointer") {
		t = owner.Type.Field(0).Type.Elem() // it is a [0]*T
	}
	tags, unknown := parseTags(f.Tag.Get("state"))
	if unknown != "" && owner.Unsavable == "" {
		owner.Unsavable = "has the tag state:\"" + unknown + "\" on its field " + f.Name + "; use -, shared, nohash, unordered, new or was=name"
	}
	tags.Skip = tags.Skip || f.Name == "_"
	tags.Unordered = tags.Unordered && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array)
	return Field{Name: f.Name, Offset: f.Offset, Plan: pl.plan(t), Tags: tags, Declared: tags, DeclaredPlan: pl.plan(t)}
}

// Field returns the field with this name or, failing that, with this was= tag.
func (p *Plan) Field(name string) *Field {
	var renamed *Field
	for i := range p.Fields {
		f := &p.Fields[i]
		if f.Name == name {
			return f
		}
		for _, old := range f.Was {
			if old == name && f.Name != "_" {
				renamed = f
			}
		}
	}
	return renamed
}

// At returns the value at an address, which may be set even if it is not exported.
func (p *Plan) At(address unsafe.Pointer) reflect.Value { return reflect.NewAt(p.Type, address).Elem() }

// Make returns new memory for count values.
func (p *Plan) Make(count int) unsafe.Pointer {
	if count == 1 {
		return reflect.New(p.Type).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(p.Type), count, count).UnsafePointer()
}

// Index returns the address of element i of the array that starts at first.
func (p *Plan) Index(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.Size)
}

// Alike reports whether Go lets memory of one type be used as the other.
func (p *Plan) Alike(other *Plan) bool {
	return p == other || p.Size == other.Size && p.Kind == other.Kind && reflect.PointerTo(p.Type).ConvertibleTo(reflect.PointerTo(other.Type))
}

// IsReference reports whether a value only leads to its contents.
func (p *Plan) IsReference() bool {
	switch p.Kind {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface, reflect.UnsafePointer:
		return true
	default:
		return false
	}
}

// Inside returns the field or the element of a struct or an array that holds an offset:
// its index, its plan, and the offset within it. The plan is nil if there is none.
func (p *Plan) Inside(offset uintptr) (index int, part *Plan, rest uintptr) {
	if p.Kind == reflect.Array && p.Elem.Size > 0 {
		return int(offset / p.Elem.Size), p.Elem, offset % p.Elem.Size
	}
	for i := range p.Fields {
		if f := &p.Fields[i]; offset >= f.Offset && offset-f.Offset < f.Plan.Size {
			return i, f.Plan, offset - f.Offset
		}
	}
	return 0, nil, 0
}

// An InterfaceCache finds the plan of the concrete type in an interface, and caches it.
// The zero value is ready.
type InterfaceCache struct {
	plans    map[unsafe.Pointer]*Plan // by the first word of an interface
	lastKind unsafe.Pointer
	last     *Plan
}

// Open returns the plan and the address of the value in the interface at a place, or nil.
func (d *InterfaceCache) Open(place unsafe.Pointer, of *Plan) (*Plan, unsafe.Pointer) {
	words := (*peek.Interface)(place)
	if words.Kind == nil {
		return nil, nil
	}
	if words.Kind != d.lastKind {
		d.lastKind, d.last = words.Kind, d.plans[words.Kind]
	}
	if d.last == nil {
		if d.plans == nil {
			d.plans = map[unsafe.Pointer]*Plan{}
		}
		d.last = Of(of.At(place).Elem().Type())
		d.plans[words.Kind] = d.last
	}
	if d.last.Direct {
		return d.last, unsafe.Pointer(&words.Data)
	}
	return d.last, words.Data
}

// WordSize is the size of a pointer.
const WordSize = unsafe.Sizeof(uintptr(0))

// Word returns the pointer that is stored at an offset from an address.
func Word(address unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(address, offset))
}

// Bytes returns memory from an offset on.
func Bytes(address unsafe.Pointer, offset, size uintptr) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(address, offset)), size)
}
