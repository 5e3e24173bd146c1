// Package fields reads any Go value as a list of plain values, each with its
// path. It never sees an address, a capacity or the order of a map, so the list
// is the same on every processor.
package fields

import (
	"math"
	"reflect"
	"sync"
	"time"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// maxDepth limits the recursion. What lies deeper is walked afterward.
const maxDepth = 200

// Options say how to list a world's fields.
type Options struct {
	Limit      int     // stop after about this many; 0 for no limit
	Tolerance  float64 // within which numbers do not decide the order of a set
	NoChannels bool
	// AsInReplay2 gives the hash that replays of format 2 hold. It knows no shared fields and
	// no libraries, takes a reflect.Type for nil, and has import paths in the names of types.
	AsInReplay2 bool

	pack bool // list a slice of plain values as one field
}

// List returns the fields of a world.
func List(world any, o Options) []Field {
	w := walker{common: new(common)}
	w.run(world, o, true)
	return w.fields
}

// Hash returns a hash of the fields of a world. Their names do not count.
// Replays store it, so it must never change.
func Hash(world any, o Options) uint64 {
	w, ok := spareWalkers.Get().(*walker)
	if !ok {
		w = &walker{common: new(common)}
	}
	w.run(world, o, false)
	sum := w.sum
	w.reset(Options{}, false)
	spareWalkers.Put(w)
	return sum
}

// spareWalkers let a game hash every tick of a world that has no map, and allocate nothing.
var spareWalkers sync.Pool

// common is what all the walkers of one world use.
type common struct {
	world   any
	listed  []any
	sharing plan.Sharing
	memory  peek.Memory
	packed  map[object]*packed
}

func (w *walker) reset(o Options, listing bool) {
	clear(w.met)
	*w = walker{Options: o, listing: listing, met: w.met, common: w.common}
	w.packed = nil
}

func (w *walker) run(world any, o Options, listing bool) {
	w.world = world
	if lister, ok := world.(plan.Lister); ok {
		lister.ListState(func(pointer any) { w.listed = append(w.listed, pointer) })
	}
	var top plan.Object
	if !o.AsInReplay2 {
		top = w.sharing.Tour.Target(unsafe.Pointer(&w.world), plan.For[any]())
	}
	for again := w.sharing.Begin(top); again; again = w.sharing.Widen() {
		w.reset(o, listing)
		w.walkWorld()
	}
	w.sharing.Reset()
	w.world, w.listed = nil, nil
}

// A walker goes through a value in a fixed order.
type walker struct {
	Options
	*common
	listing bool
	fields  []Field
	count   int
	sum     uint64

	met   map[object]meeting
	depth int
	later []func() // what was too deep
	sets  []func() // see sets.go

	outer   *walker // of the whole world, if this one only samples a part of it
	digest  *digest // if this one walks one object of a digest
	partial bool    // a sample left something out
}

// An object is what a pointer, a slice, a map or a channel refers to.
type object struct {
	address unsafe.Pointer
	length  int
	of      reflect.Type
}

// A meeting is where an object was first found.
type meeting struct {
	number uint64
	at     *Path
}

func (w *walker) walkWorld() {
	var root *Path
	if w.listing {
		root = new(Path)
	}
	w.value(reflect.ValueOf(w.world), root)
	for i, pointer := range w.listed {
		w.value(reflect.ValueOf(pointer), root.to(".ListState").index(i))
	}
	w.finishSets()
}

func (w *walker) finishSets() {
	w.finish()
	for _, walkSet := range w.sets {
		walkSet()
	}
}

func (w *walker) finish() {
	for i := 0; i < len(w.later); i++ {
		w.later[i]()
	}
	w.later = nil
}

func (w *walker) full() bool { return w.Limit > 0 && w.count > w.Limit }

func (w *walker) add(f Field) {
	w.count++
	if w.listing {
		w.fields = append(w.fields, f)
	}
	w.sum = plan.Mix(w.sum+uint64(f.Kind), f.Bits)
	if f.Text != "" && f.Bits == 0 { // with a number, a note's text is only a name
		w.sum = plan.MixText(w.sum, f.Text)
	}
}

func (w *walker) note(at *Path, text string) { w.add(Field{Path: at, Kind: Note, Text: text}) }

func (w *walker) float(at *Path, kind Kind, x float64) {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	w.add(Field{Path: at, Kind: kind, Bits: math.Float64bits(x)})
}

func (w *walker) value(v reflect.Value, at *Path) {
	if v.IsValid() {
		w.walk(v, plan.Of(v.Type()), at)
	}
}

func (w *walker) walk(v reflect.Value, p *plan.Plan, at *Path) {
	if w.full() || w.shared(v, p, at) || p.Unhashed() {
		return
	}
	if p.IsNarrowDigits && !w.AsInReplay2 {
		v, p = reflect.ValueOf(plan.WideDigits(v)), plan.For[[]uint64]()
	}
	switch v.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		w.add(Field{Path: at, Kind: Int, Bits: uint64(v.Int())})
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		w.add(Field{Path: at, Kind: Uint, Bits: v.Uint()})
	case reflect.Float32:
		w.float(at, Float32, v.Float())
	case reflect.Float64:
		w.float(at, Float64, v.Float())
	case reflect.Complex64, reflect.Complex128:
		w.float(at.to(".real"), Float64, real(v.Complex()))
		w.float(at.to(".imag"), Float64, imag(v.Complex()))
	case reflect.Bool:
		f := Field{Path: at, Kind: Bool}
		if v.Bool() {
			f.Bits = 1
		}
		w.add(f)
	case reflect.String:
		w.add(Field{Path: at, Kind: String, Text: v.String()})
	case reflect.Struct:
		w.members(v, p, at)
	case reflect.Array:
		w.elements(v, at)
	case reflect.Interface:
		w.interfaces(v, at)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan:
		w.reference(v, p, at)
	default: // functions, and addresses: uintptr and unsafe.Pointer
	}
}

func (w *walker) members(v reflect.Value, p *plan.Plan, at *Path) {
	if p.IsTime && v.Field(0).Uint()>>63 == 1 { // it has a monotonic reading, which is this process's alone
		const secondsTo1885 = 59453308800
		wall := v.Field(0).Uint()
		v = reflect.ValueOf(time.Unix(time.Time{}.Unix()+secondsTo1885+int64(wall<<1>>31), int64(wall&(1<<30-1))))
	}
	for i := range p.Fields {
		f, field := &p.Fields[i], v.Field(i)
		tags := &f.Tags
		if w.AsInReplay2 {
			tags = &f.Declared
		}
		switch {
		case tags.Skip || tags.NoHash:
		case tags.Shared && !w.AsInReplay2 && !w.need(field, f.Plan):
		case tags.Unordered && !tags.Shared:
			w.unordered(field, at.field(f.Name))
		case f.DeclaredPlan.Kind != field.Kind(): // what an atomic.Pointer holds
			pointer := field.UnsafePointer()
			w.walk(f.Plan.At(unsafe.Pointer(&pointer)), f.Plan, at)
		default:
			w.walk(field, f.DeclaredPlan, at.field(f.Name))
		}
	}
	if p.Hidden != nil && v.CanAddr() && !w.AsInReplay2 {
		w.hidden(v, p, at)
	}
}

func (w *walker) hidden(v reflect.Value, p *plan.Plan, at *Path) {
	count := 0
	p.Hidden(unsafe.Pointer(v.UnsafeAddr()), func(o plan.Object) {
		w.value(reflect.NewAt(o.Plan.Type, o.Address), at.index(count))
		count++
	})
}

func (w *walker) elements(v reflect.Value, at *Path) {
	p := plan.Of(v.Type().Elem())
	for i := 0; i < v.Len() && !w.full(); i++ {
		w.walk(v.Index(i), p, at.index(i))
	}
}

func (w *walker) nameOf(t reflect.Type) string {
	if w.AsInReplay2 {
		return t.String()
	}
	return plan.NameOf(t)
}

func (w *walker) interfaces(v reflect.Value, at *Path) {
	if v.IsNil() {
		w.note(at.to(" (type)"), "nil")
		return
	}
	inner := v.Elem()
	p := plan.Of(inner.Type())
	switch {
	case p.IsType && !w.AsInReplay2 && !inner.IsNil():
		w.note(at.to(" (type)"), "the type "+plan.NameOf(plan.TypeIn(inner)))
	case p.Unhashed() && !w.isShared(inner, p): // it counts as nil: a server has no image where a client has one
		w.note(at.to(" (type)"), "nil")
	default:
		w.note(at.to(" (type)"), w.nameOf(p.Type))
		w.nested(inner, at, (*walker).value)
	}
}

// nested calls walk now, or later if the recursion is deep.
func (w *walker) nested(v reflect.Value, at *Path, walk func(*walker, reflect.Value, *Path)) {
	if w.depth == maxDepth {
		w.later = append(w.later, func() { walk(w, v, at) })
		return
	}
	w.depth++
	walk(w, v, at)
	w.depth--
}

// reference walks what v refers to, unless that has been met before.
func (w *walker) reference(v reflect.Value, p *plan.Plan, at *Path) {
	kind := v.Kind()
	switch {
	case kind == reflect.Chan && w.NoChannels:
		return
	case kind != reflect.Pointer:
		w.add(Field{Path: at.to(" (length)"), Kind: Length, Bits: uint64(v.Len())})
		if v.Len() == 0 {
			return
		}
	case v.IsNil():
		w.note(at.to(" (target)"), "nil")
		return
	}
	if (kind == reflect.Pointer || kind == reflect.Slice) && w.isForeign(v) {
		return
	}
	// Whether two of these share memory is an accident.
	plain := kind == reflect.Slice && p.Elem.Flat || kind == reflect.Pointer && p.Elem.Size == 0
	if plain && kind == reflect.Slice && w.pack && w.outer == nil {
		w.addPacked(v, at)
		return
	}
	if !plain && !w.meet(v, at) {
		return
	}
	if kind == reflect.Pointer {
		w.note(at.to(" (target)"), "not nil")
	}
	w.nested(v, at, (*walker).contents)
}

func objectOf(v reflect.Value) object {
	o := object{address: v.UnsafePointer(), of: v.Type()}
	if v.Kind() == reflect.Slice {
		o.length = v.Len()
	}
	return o
}

// meet reports whether the object is this walker's to walk. If not, it adds a
// field that stands for it.
func (w *walker) meet(v reflect.Value, at *Path) bool {
	o := objectOf(v)
	for owner, level := w, uint64(1); owner != nil; owner, level = owner.outer, level+1 {
		if first, ok := owner.met[o]; ok {
			f := Field{Path: at.to(" (target)"), Kind: Note, Bits: first.number<<8 | level}
			if at != nil {
				f.Text = "the same as " + first.at.String()
			}
			w.add(f)
			return false
		}
	}
	if w.digest != nil {
		w.add(Field{Kind: Digest, Bits: w.digest.refer(v)})
		return false
	}
	if w.met == nil {
		w.met = map[object]meeting{}
	}
	w.met[o] = meeting{uint64(len(w.met)), at}
	return true
}

func (w *walker) contents(v reflect.Value, at *Path) {
	switch v.Kind() {
	case reflect.Pointer:
		w.value(v.Elem(), at.behind())
	case reflect.Slice:
		w.elements(v, at)
	case reflect.Map:
		w.entries(v, at)
	default:
		if peek.ErrChannels != nil { // Hash and Diff return no error, and a wrong result would be worse
			panic("state: a field of type " + v.Type().String() + " " + peek.ErrChannels.Error())
		}
		c, element := (*peek.Channel)(v.UnsafePointer()), plan.Of(v.Type().Elem())
		for i := range c.Length {
			w.value(element.At(c.At(i, element.Size)), at.index(int(i)))
		}
	}
}
