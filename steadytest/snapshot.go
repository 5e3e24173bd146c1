package steadytest

import (
	"fmt"
	"hash/maphash"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const maxLeaves = 200_000

// A snapshot is a game's state, flattened to a list of scalar values with paths.
type snapshot []leaf

type leaf struct {
	path   *path
	kind   reflect.Kind // Float32, Float64, Int for any integer, or String for the rest
	number float64
	bits   uint64 // an integer's exact value, which number may have rounded
	text   string
	shape  bool // describes structure (a length, a nil or a type), not a value
}

// A path is a linked list, so that a long chain of pointers takes linear memory.
type path struct {
	parent *path
	step   string
	key    uint64 // hash of the whole path
}

var pathSeed = maphash.MakeSeed()

func (p *path) to(step string) *path {
	return &path{p, step, (p.key^p.key>>29)*0x9e3779b97f4a7c15 + maphash.String(pathSeed, step)}
}

func (p *path) String() string {
	var steps []string
	for ; p != nil; p = p.parent {
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	if name := strings.TrimPrefix(strings.Join(steps, ""), "."); name != "" {
		return name
	}
	return "the state"
}

func (l leaf) String() string {
	switch l.kind { //nolint:exhaustive // a leaf has few kinds
	case reflect.Invalid:
		return "absent"
	case reflect.Float32:
		return strconv.FormatFloat(l.number, 'g', -1, 32)
	case reflect.Float64:
		return strconv.FormatFloat(l.number, 'g', -1, 64)
	case reflect.Int:
		if l.number < 0 {
			return strconv.FormatInt(int64(l.bits), 10)
		}
		return strconv.FormatUint(l.bits, 10)
	}
	return l.text
}

func (l leaf) numeric() bool { return l.kind != reflect.Invalid && l.kind != reflect.String }

func (l leaf) equals(other leaf, tolerance float64) bool {
	a, b := l.number, other.number
	switch {
	case l.kind != other.kind || l.text != other.text:
		return false
	case l.bits == other.bits && (a == b || math.IsNaN(a) && math.IsNaN(b)):
		return true
	}
	return tolerance > 0 && !l.shape && !math.IsInf(a-b, 0) && math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}

// find returns the leaf at a path, or an absent one.
func (s snapshot) find(p *path) leaf {
	if i := slices.IndexFunc(s, func(l leaf) bool { return l.path.key == p.key }); i >= 0 {
		return s[i]
	}
	return leaf{path: p}
}

// differences returns the first few paths at which two snapshots differ. It
// stops where their structures differ, as the leaves after that do not pair up.
func (s snapshot) differences(other snapshot, tolerance float64) (paths []*path) {
	for i := range min(len(s), len(other)) {
		paired := s[i].path.key == other[i].path.key
		if paired && s[i].equals(other[i], tolerance) {
			continue
		}
		if !paired && other.find(s[i].path).kind != reflect.Invalid {
			return append(paths, other[i].path)
		}
		paths = append(paths, s[i].path)
		if !paired || s[i].shape || len(paths) == 16 {
			break
		}
	}
	return paths
}

// A walker flattens a value.
type walker struct {
	leaves    snapshot
	limit     int // of leaves
	tolerance float64
	seen      map[reference]*path
	outer     *walker  // of the whole state, if this one only sketches an entry of a map
	sets      []func() // each walks a map with pointers in its keys
}

type reference struct {
	address uintptr
	length  int
	of      reflect.Type
}

func take(state any, tolerance float64) (snapshot, error) {
	w := walker{limit: maxLeaves, tolerance: tolerance, seen: map[reference]*path{}}
	w.walk(reflect.ValueOf(state), new(path))
	for i := 0; i < len(w.sets); i++ { // last, so that the rest of the state tells equal keys apart
		w.sets[i]()
	}
	if len(w.leaves) > maxLeaves {
		return nil, fmt.Errorf("steadytest: the state has over %d values, at %.200s; set Observe to pick out the game's own", maxLeaves, w.leaves[maxLeaves].path)
	}
	return w.leaves, nil
}

func (w *walker) walk(v reflect.Value, at *path) {
	if !v.IsValid() || len(w.leaves) > w.limit || leftOut(v.Type()) {
		return
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		w.add(leaf{path: at, kind: reflect.Int, number: float64(v.Int()), bits: uint64(v.Int())})
	case v.CanUint():
		w.add(leaf{path: at, kind: reflect.Int, number: float64(v.Uint()), bits: v.Uint()})
	case v.CanFloat():
		w.add(leaf{path: at, kind: kind, number: v.Float()})
	case v.CanComplex():
		w.add(leaf{path: at.to(".real"), kind: reflect.Float64, number: real(v.Complex())})
		w.add(leaf{path: at.to(".imag"), kind: reflect.Float64, number: imag(v.Complex())})
	case kind == reflect.Bool:
		w.add(leaf{path: at, kind: reflect.String, text: strconv.FormatBool(v.Bool())})
	case kind == reflect.String:
		w.add(leaf{path: at, kind: reflect.String, text: strconv.Quote(v.String())})
	case kind == reflect.Struct:
		w.fields(v, at)
	case kind == reflect.Array:
		w.elements(v, at)
	case kind == reflect.Interface, kind == reflect.Pointer:
		w.indirect(v, at)
	case kind == reflect.Slice, kind == reflect.Map:
		w.collection(v, at)
	}
}

func (w *walker) add(l leaf) { w.leaves = append(w.leaves, l) }

func (w *walker) addShape(at *path, text string) {
	w.add(leaf{path: at, kind: reflect.String, text: text, shape: true})
}

func (w *walker) fields(v reflect.Value, at *path) {
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.Name != "_" && field.Tag.Get("steadytest") != "-" {
			w.walk(v.Field(i), at.to("."+field.Name))
		}
	}
}

func (w *walker) elements(v reflect.Value, at *path) {
	for i := 0; i < v.Len() && len(w.leaves) <= w.limit; i++ {
		w.walk(v.Index(i), at.to("["+strconv.Itoa(i)+"]"))
	}
}

func (w *walker) indirect(v reflect.Value, at *path) {
	switch {
	case v.IsNil():
		w.addShape(at.to(" (target)"), "nil")
	case v.Kind() == reflect.Interface:
		w.addShape(at.to(" (type)"), v.Elem().Type().String())
		w.walk(v.Elem(), at)
	case w.isNew(reference{v.Pointer(), 0, v.Type()}, at):
		w.addShape(at.to(" (target)"), "not nil")
		w.walk(v.Elem(), at)
	}
}

// isNew reports whether a reference is seen for the first time. If not, it adds a leaf
// that identifies the path where it was first seen.
func (w *walker) isNew(r reference, at *path) bool {
	first, ok := w.seen[r]
	if !ok && w.outer != nil {
		first, ok = w.outer.seen[r]
	}
	if ok {
		w.add(leaf{path: at.to(" (target)"), kind: reflect.String, text: "one met before", bits: first.key, shape: true})
		return false
	}
	w.seen[r] = at
	return true
}

func (w *walker) collection(v reflect.Value, at *path) {
	w.add(leaf{path: at.to(" (length)"), kind: reflect.Int, number: float64(v.Len()), bits: uint64(v.Len()), shape: true})
	switch {
	case v.Len() == 0 || !w.isNew(reference{v.Pointer(), v.Len(), v.Type()}, at):
	case v.Kind() == reflect.Slice:
		w.elements(v, at)
	case slices.ContainsFunc(v.MapKeys(), holdsPointer):
		w.sets = append(w.sets, func() { w.set(v, at) })
	default:
		w.entries(v, at)
	}
}

// leftOut reports whether a type is excluded from a game's state.
func leftOut(t reflect.Type) bool {
	name, _, _ := strings.Cut(t.Name(), "[")
	switch t.PkgPath() {
	case "sync":
		return true
	case "time":
		return name == "Location"
	case "github.com/steady-go/steady":
		return name == "Loop" || name == "Frame" || name == "Lane"
	case "github.com/steady-go/steady/input":
		return name == "Buffer"
	}
	return false
}
