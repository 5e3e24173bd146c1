package fields

import (
	"math"
	"reflect"
	"sync"
	"unsafe"
)

// maxDepth limits the recursion. What lies deeper is walked afterward.
const maxDepth = 200

// Options say how to list a world's fields.
type Options struct {
	Limit      int     // stop after about this many; 0 for no limit
	Tolerance  float64 // within which numbers do not decide the order of a set
	NoChannels bool
}

// List returns the fields of a world.
func List(world any, o Options) []Field {
	w := walker{Options: o, listing: true}
	w.world(world, new(Path))
	return w.fields
}

// Hash returns a hash of the fields of a world. Their names do not count.
// Replays store it, so it must never change.
func Hash(world any) uint64 {
	w, ok := spareWalkers.Get().(*walker)
	if !ok {
		w = new(walker)
	}
	w.world(world, nil)
	sum, met := w.sum, w.met
	clear(met)
	*w = walker{met: met}
	spareWalkers.Put(w)
	return sum
}

// spareWalkers let netplay hash every tick of a world that has no map, and allocate nothing.
var spareWalkers sync.Pool

// A walker goes through a value in a fixed order.
type walker struct {
	Options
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

func (w *walker) world(world any, root *Path) {
	w.value(reflect.ValueOf(world), root)
	for i, pointer := range Listed(world) {
		w.value(reflect.ValueOf(pointer), root.to(".ListState").index(i))
	}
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
	w.sum = mix(w.sum+uint64(f.Kind), f.Bits)
	if f.Text != "" && f.Bits == 0 { // with a number, a note's text is only a name
		w.sum = mixText(w.sum, f.Text)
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
		w.walk(v, infoOf(v.Type()), at)
	}
}

func (w *walker) walk(v reflect.Value, info *typeInfo, at *Path) {
	if info.skipped || w.full() {
		return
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
		w.members(v, info, at)
	case reflect.Array:
		w.elements(v, at)
	case reflect.Interface:
		w.dynamic(v, at)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan:
		w.reference(v, at)
	default: // functions, and addresses: uintptr and unsafe.Pointer
	}
}

func (w *walker) members(v reflect.Value, info *typeInfo, at *Path) {
	for i := range info.members {
		m := &info.members[i]
		field := v.Field(m.index)
		switch {
		case m.unordered:
			w.unordered(field, at.to(m.step))
		case m.retyped != nil:
			w.walk(retype(field, m.retyped), m.info, at)
		default:
			w.walk(field, m.info, at.to(m.step))
		}
	}
}

func (w *walker) elements(v reflect.Value, at *Path) {
	info := infoOf(v.Type().Elem())
	for i := 0; i < v.Len() && !w.full(); i++ {
		w.walk(v.Index(i), info, at.index(i))
	}
}

func (w *walker) dynamic(v reflect.Value, at *Path) {
	// A handle counts as nil: a server has no image where a client has one.
	if v.IsNil() || infoOf(v.Elem().Type()).skipped {
		w.note(at.to(" (type)"), "nil")
		return
	}
	w.note(at.to(" (type)"), v.Elem().Type().String())
	w.nested(v.Elem(), at, (*walker).value)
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
func (w *walker) reference(v reflect.Value, at *Path) {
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
	// Whether two of these share memory is an accident.
	plain := kind == reflect.Slice && infoOf(v.Type().Elem()).flat || kind == reflect.Pointer && v.Type().Elem().Size() == 0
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
		for i, element := range queued(v) {
			w.value(element, at.index(i))
		}
	}
}
