package plan

import (
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxInline is the longest array whose elements are listed one by one in a layout.
const maxInline = 32

// A Layout lists the parts of a value, however deep they lie in its structs and short
// arrays, so that a walk is a plain loop. Offsets count from the value's start.
type Layout struct {
	// For snapshots.
	Spans         []Span    // the bytes that are game state
	Whole         bool      // the spans are all of it
	Plain         bool      // and a copy of them is all that a snapshot needs
	Pointers      []uintptr // the words among them that the garbage collector must see
	Kept          []uintptr // those pointers that are not plain ones to more game state
	Builders      []uintptr // the bytes of each strings.Builder
	Owned         []Owned   // its plain pointers to more game state, which most links are
	Links         []Part    // where else it leads
	HasReferences bool      // it has Owned or Links
	// AsWorld is this plan for the world itself, whose shared fields are not even copied.
	// Elsewhere they are, as a value may move.
	AsWorld *Plan

	// For hashes.
	Numbers []Number
	Packed  int    // the bytes that the numbers take, on any processor
	Dense   bool   // and they take the same here, with nothing between them
	Hashed  []Part // all else that is hashed

	// For tours: each reference, and whatever cannot be saved as it is.
	Visited []Part

	IsTime, IsType bool // a time.Time, and what is in a reflect.Type
	IsNarrowDigits bool // of a big number on a 32-bit processor; see [WideDigits]
	sync, c        bool
	laidOut        bool
}

// A Span is some bytes of a value.
type Span struct{ Offset, Size uintptr }

// A Part is a place in a value that needs more than a copy: a reference, a long array, a
// field that is shared.
type Part struct {
	Offset   uintptr
	MayBeNil bool // it leads nowhere if its first word is zero
	Plan     *Plan
	Name     string // the path to it within the value
	Hash     uint64 // of the name
	Tags
	StandIn *StandIn
}

// An Owned is a plain pointer, with what a snapshot needs of it close together.
type Owned struct {
	Offset uintptr
	Target *Plan
	Part   *Part
}

// A Number is a number or a bool in a value.
type Number struct {
	Offset uintptr
	Kind   NumberKind
}

// A NumberKind says how to read a number. An int or a uint counts as 64 bits everywhere.
type NumberKind uint8

// The kinds of number.
const (
	Bits64 NumberKind = iota
	Float64
	Bits32
	Float32
	Bits16
	Bits8
	NarrowInt  // an int of 32 bits
	NarrowUint // a uint of 32 bits
)

// Width returns the bytes that a number takes in a hash.
func (k NumberKind) Width() int { return [...]int{8, 8, 4, 4, 2, 1, 8, 8}[k] }

func (p *Plan) layOut() {
	if p.laidOut {
		return
	}
	p.laidOut, p.Flat = true, !p.IsReference() || p.Kind == reflect.Func
	p.IsNarrowDigits = bits.UintSize == 32 && isDigits(p.Type)
	p.IsTime, p.IsType = p.Type == reflect.TypeFor[time.Time](), p.Type == reflect.TypeOf(reflect.TypeFor[int]())
	if p.Kind == reflect.Array {
		p.Elem.layOut()
		p.Flat = p.Elem.Flat
	}
	for _, f := range p.Fields {
		f.Plan.layOut()
		p.Flat = p.Flat && f.Plan.Flat
	}
	whole := Part{Plan: p}
	p.addCopied(whole, false)
	p.Whole = len(p.Spans) == 1 && p.Spans[0].Size == p.Size
	p.HasReferences = p.Owned != nil || p.Links != nil
	p.addHashed(whole)
	p.Dense = uintptr(p.Packed) == p.Size && !slices.ContainsFunc(p.Numbers, func(n Number) bool { return n.Kind >= NarrowInt })
	p.addVisited(whole)

	p.AsWorld = p
	for _, link := range p.Links {
		if link.Shared && !link.Plan.IsReference() {
			p.AsWorld = &Plan{Type: p.Type, Size: p.Size}
			p.AsWorld.addCopied(whole, true)
			break
		}
	}
	p.Plain = p.Whole && p.Kept == nil && p.AsWorld == p
}

// each calls add for the fields of a struct or the elements of an array.
func (part Part) each(add func(Part)) {
	p := part.Plan
	inner := func(offset uintptr, of *Plan, step string) Part {
		name := part.Name + step
		return Part{Offset: part.Offset + offset, Plan: of, Name: name, Hash: MixText(0, name)}
	}
	for _, f := range p.Fields {
		field := inner(f.Offset, f.Plan, "."+f.Name)
		field.Tags, field.StandIn = f.Tags, f.StandIn
		add(field)
	}
	for i := 0; p.Kind == reflect.Array && i < p.Type.Len(); i++ {
		add(inner(uintptr(i)*p.Elem.Size, p.Elem, Index(i)))
	}
}

// Index returns the step of a path to an element.
func Index(i int) string { return "[" + strconv.Itoa(i) + "]" }

func (part Part) isLongArray() bool {
	return part.Plan.Kind == reflect.Array && part.Plan.Type.Len() > maxInline
}

func (part Part) isIgnored() bool { return part.Skip || part.Plan.Local || part.Plan.Size == 0 }

func (l *Layout) addCopied(part Part, isWorld bool) {
	p := part.Plan
	if part.isIgnored() {
		return
	}
	if part.Shared || p.Problem != "" || p.Hidden != nil {
		l.Links = append(l.Links, part)
	}
	switch {
	case p.Problem != "", part.Shared && isWorld && !p.IsReference():
	case part.Shared: // its own bytes, and nothing that it leads to
		l.addBytes(p, part.Offset)
	case p.Type == reflect.TypeFor[strings.Builder]():
		// Its bytes are those of the strings that it has given out, so they must never be written again.
		l.addBytes(p, part.Offset)
		l.Builders = append(l.Builders, part.Offset+p.Field("buf").Offset)
	case p.Kind == reflect.Array && p.Elem.Whole && p.Elem.Pointers == nil && !p.Elem.HasReferences:
		l.addSpan(part.Offset, p.Size)
	case part.isLongArray():
		l.Links = append(l.Links, part)
	case p.Kind == reflect.Struct, p.Kind == reflect.Array:
		end := part.Offset // of the last field
		part.each(func(inner Part) {
			l.addSpan(end, inner.Offset-end) // padding, so that neighbours make one span
			end = inner.Offset + inner.Plan.Size
			l.addCopied(inner, isWorld)
		})
		l.addSpan(end, part.Offset+p.Size-end)
	default:
		l.addReference(part)
	}
}

func (l *Layout) addReference(part Part) {
	p := part.Plan
	isPointer := p.Kind == reflect.Pointer
	part.MayBeNil = p.IsReference()
	l.addBytes(p, part.Offset)
	switch {
	case isPointer && (p.Elem.c || p.Elem.Problem != ""), !isPointer && p.IsReference() && p.Kind != reflect.Func:
		l.Links = append(l.Links, part)
	case isPointer && !p.Elem.Handle && p.Elem.Size > 0:
		l.Owned, l.Kept = append(l.Owned, Owned{part.Offset, p.Elem, &part}), l.Kept[:len(l.Kept)-1]
	}
}

// addBytes adds all of a value's own bytes.
func (l *Layout) addBytes(p *Plan, offset uintptr) {
	l.addSpan(offset, p.Size)
	l.addPointers(p, offset)
}

func (l *Layout) addPointers(p *Plan, offset uintptr) {
	switch {
	case p.Kind == reflect.Array && (!p.Elem.Flat || p.Elem.Pointers != nil || !p.Elem.Whole):
		for i := range uintptr(p.Type.Len()) {
			l.addPointers(p.Elem, offset+i*p.Elem.Size)
		}
	case p.Kind == reflect.Struct:
		for _, f := range p.Fields {
			l.addPointers(f.Plan, offset+f.Offset)
		}
	case p.IsReference(), p.Kind == reflect.String:
		if p.Kind == reflect.Interface {
			offset += WordSize
		}
		l.Pointers, l.Kept = append(l.Pointers, offset), append(l.Kept, offset)
	}
}

func (l *Layout) addSpan(offset, size uintptr) {
	last := len(l.Spans) - 1
	switch {
	case size == 0:
	case last >= 0 && l.Spans[last].Offset+l.Spans[last].Size == offset:
		l.Spans[last].Size += size
	default:
		l.Spans = append(l.Spans, Span{offset, size})
	}
}

func (l *Layout) addHashed(part Part) {
	p := part.Plan
	if part.isIgnored() || part.NoHash || p.sync {
		return
	}
	if p.Hidden != nil {
		l.Hashed = append(l.Hashed, part)
	}
	switch p.Kind {
	case reflect.Uintptr, reflect.UnsafePointer:
		return
	case reflect.Struct, reflect.Array:
		if !part.Shared && !part.Unordered && !p.IsTime && !part.isLongArray() {
			part.each(l.addHashed)
			return
		}
	default:
		if !part.Shared && !p.IsReference() && p.Kind != reflect.String {
			l.addNumber(p, part.Offset)
			return
		}
	}
	l.Hashed = append(l.Hashed, part)
}

func (l *Layout) addNumber(p *Plan, offset uintptr) {
	kinds := []NumberKind{map[uintptr]NumberKind{1: Bits8, 2: Bits16, 4: Bits32, 8: Bits64}[p.Size]}
	switch {
	case p.Kind == reflect.Float64:
		kinds[0] = Float64
	case p.Kind == reflect.Float32:
		kinds[0] = Float32
	case p.Kind == reflect.Complex128:
		kinds = []NumberKind{Float64, Float64}
	case p.Kind == reflect.Complex64:
		kinds = []NumberKind{Float32, Float32}
	case p.Kind == reflect.Int && p.Size == 4:
		kinds[0] = NarrowInt
	case p.Kind == reflect.Uint && p.Size == 4:
		kinds[0] = NarrowUint
	}
	for i, kind := range kinds {
		l.Numbers, l.Packed = append(l.Numbers, Number{offset + uintptr(i*kind.Width()), kind}), l.Packed+kind.Width()
	}
}

func (l *Layout) addVisited(part Part) {
	p := part.Plan
	if part.StandIn == nil {
		part.StandIn = p.StandIn
	}
	switch {
	case part.Skip || p.Local:
	case part.Shared, part.StandIn != nil, p.Unsavable != "", p.IsReference():
		l.Visited = append(l.Visited, part)
	case p.Kind == reflect.Array && p.Elem.Visited == nil:
	case part.isLongArray():
		l.Visited = append(l.Visited, part)
	default:
		part.each(l.addVisited)
	}
}
