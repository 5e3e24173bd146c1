package saving

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A queued is a block whose contents are yet to be written.
type queued struct {
	address unsafe.Pointer
	typ     *savedType
	count   int
}

func (s *saver) encode() {
	s.types, s.concreteTypes, s.texts = map[*plan.Plan]*savedType{}, map[*plan.Plan]int{}, map[string]int{}
	s.funcs, s.named, s.opaque = map[unsafe.Pointer]int{}, map[namedFunc]uintptr{}, map[unsafe.Pointer]int{}
	for _, o := range append([]plan.Object{s.root}, s.globals...) {
		// What is listed may lie within the world, or be listed twice.
		if b := s.blockAround(o); b.number == 0 && b.Count == 1 && b.Plan.Alike(o.Plan) {
			b.number = s.enqueue(o.Address, s.typeOf(o.Plan), 1) + 1
			s.header.Roots = append(s.header.Roots, s.typeOf(o.Plan).Type)
		}
	}
	for next := 0; (next < len(s.queue) || len(s.waiting) > 0) && s.err == nil && !s.isTooLarge(); {
		if next == len(s.queue) {
			first := s.waiting[0]
			s.waiting = s.waiting[1:]
			s.entries(first)
			continue
		}
		switch q := s.queue[next]; q.count {
		case 1:
			s.value(q.address, q.typ, false)
		case plan.Opaque:
			s.channel((*peek.Channel)(q.address), q.typ.elem)
		default:
			s.values(q.address, q.typ, q.count)
		}
		next++
	}
}

func (s *saver) isTooLarge() bool {
	return s.size > savefile.MaxSize || len(s.out) > savefile.MaxSize || s.count > savefile.MaxBlocks
}

func (s *saver) blockAround(o plan.Object) *block { return &s.blocks[s.blockOf[s.regions.Number(o)]] }

// enqueue returns the number of a new block.
func (s *saver) enqueue(address unsafe.Pointer, t *savedType, count int) int {
	if count == plan.Opaque && t.Kind == savefile.Map {
		s.waiting = append(s.waiting, queued{address, t, count})
	} else {
		s.queue = append(s.queue, queued{address, t, count})
		s.size += int64(max(t.plan.Size, 1)) * int64(max(count, 0))
	}
	s.count++
	return s.count - 1
}

func (s *saver) number(n int) { s.out = savefile.AppendNumber(s.out, n) }

// value writes a value, and reports false if it is zero. With clip, a slice ends at its length.
func (s *saver) value(place unsafe.Pointer, t *savedType, clip bool) bool {
	if t.standIn != nil {
		standIn := s.standIns[place]
		if standIn == nil || t.inner.plan.Visited == nil {
			standIn = t.standIn.Save(place)
		}
		s.size += int64(t.standIn.Cost(standIn))
		return s.value(standIn, t.inner, false)
	}
	var x uint64
	switch t.Kind {
	case savefile.Float64:
		return s.float(*(*uint64)(place), infinity64)
	case savefile.Float32:
		return s.float(uint64(*(*uint32)(place))<<32, infinity32)
	case savefile.Int:
		signed := readInt(place, t.plan.Size)
		x = uint64(signed<<1 ^ signed>>63)
	case savefile.Uint, savefile.Bool:
		x = uint64(readInt(place, t.plan.Size)) & (math.MaxUint64 >> (64 - 8*t.plan.Size))
	case savefile.Byte:
		s.out = append(s.out, *(*byte)(place))
		return *(*byte)(place) != 0
	case savefile.Complex:
		c := t.plan.At(place).Complex()
		hasReal, hasImaginary := s.float(math.Float64bits(real(c)), infinity64), s.float(math.Float64bits(imag(c)), infinity64)
		return hasReal || hasImaginary
	case savefile.String:
		return s.text(*(*string)(place))
	case savefile.Function:
		x = uint64(s.funcNumber(*plan.Word(place, 0), t.plan) + 1)
	case savefile.Pointer, savefile.Slice, savefile.Map, savefile.Channel:
		if o := s.plainTarget(place, t.plan); o.Address != nil && s.blockReference(o, t.elem) {
			return true
		}
		return s.reference(s.follow(place, t.plan, clip), t)
	case savefile.Nothing:
	default:
		return s.nested(place, t, clip)
	}
	s.out = binary.AppendUvarint(s.out, x)
	return x != 0
}

func readInt(place unsafe.Pointer, size uintptr) int64 {
	switch size {
	case 8:
		return *(*int64)(place)
	case 4:
		return int64(*(*int32)(place))
	case 2:
		return int64(*(*int16)(place))
	default:
		return int64(*(*int8)(place))
	}
}

// The bits of infinity, with those of a float32 in the upper half.
const infinity64, infinity32 = 0x7ff << 52, 0xff << 55

// float writes a float's bits, given those of infinity. The sign of a NaN depends on the processor.
func (s *saver) float(bits, infinity uint64) bool {
	if bits<<1 > infinity<<1 {
		bits &= math.MaxInt64
	}
	s.out = savefile.AppendFloat(s.out, bits)
	return bits != 0
}

func (s *saver) text(text string) bool {
	if len(text) < savefile.LongText {
		s.size += int64(len(text))
		s.out = append(append(s.out, byte(len(text))), text...)
		return text != ""
	}
	number, known := s.texts[text]
	if !known {
		number = len(s.header.Texts)
		s.texts[text], s.header.Texts = number, append(s.header.Texts, text)
		s.size += int64(len(text)) + 40
	}
	s.number(savefile.LongText + number)
	return true
}

func (s *saver) nested(place unsafe.Pointer, t *savedType, clip bool) (stored bool) {
	if s.depth == savefile.MaxDepth {
		s.err = fmt.Errorf("state: the world cannot be saved: values of type %s lie over %d deep within each other; link them by pointers", t.Name, savefile.MaxDepth)
	}
	if s.err != nil || s.isTooLarge() {
		return false
	}
	s.depth++
	switch t.Kind {
	case savefile.Struct:
		stored = s.fields(place, t)
	case savefile.Array:
		stored = s.values(place, t.elem, t.Len)
	case savefile.Unsafe:
		stored = s.unsafePointer(place, t.plan)
	default:
		stored = s.inInterface(place, t.plan, clip)
	}
	s.depth--
	return stored
}

// fields writes a bit for each field, and then those that are not zero.
func (s *saver) fields(place unsafe.Pointer, t *savedType) (stored bool) {
	start := len(s.out)
	for i := 0; i == 0 || i < len(t.fields); i += 8 {
		s.out = append(s.out, 0)
	}
	for i := range t.fields {
		f, before := &t.fields[i], len(s.out)
		field := unsafe.Add(place, f.offset)
		switch {
		case f.wide && *(*uint64)(field) == 0:
			continue
		case f.wide && f.typ.Kind == savefile.Float64:
			s.float(*(*uint64)(field), infinity64)
		case !s.value(field, f.typ, f.clip):
			s.out = s.out[:before]
			continue
		}
		s.out[start+i>>3] |= 1 << (i & 7)
		stored = true
	}
	return stored
}

// values writes how many values there are up to the last that is not zero, and those.
func (s *saver) values(first unsafe.Pointer, t *savedType, count int) bool {
	if t.Kind == savefile.Byte {
		data := bytes.TrimRight(plan.Bytes(first, 0, uintptr(count)), "\x00")
		s.number(len(data))
		s.out = append(s.out, data...)
		return len(data) > 0
	}
	start := len(s.out)
	stored, end := 0, start
	for i := 0; i < count && t.plan.Size > 0; i++ {
		if s.value(t.plan.Index(first, i), t, false) {
			stored, end = i+1, len(s.out)
		}
	}
	var scratch [binary.MaxVarintLen64]byte
	s.out = slices.Insert(s.out[:end], start, savefile.AppendNumber(scratch[:0], stored)...)
	return stored > 0
}

func (s *saver) inInterface(place unsafe.Pointer, of *plan.Plan, clip bool) bool {
	p, value := s.tour.Open(place, of)
	if p == nil || s.typeProblem(p) != "" {
		s.number(0)
		return false
	}
	s.number(s.concreteTypeNumber(p) + 1)
	if !p.Direct {
		s.size += int64(p.Size)
	}
	s.value(value, s.typeOf(p), clip)
	return true
}

func (s *saver) unsafePointer(place unsafe.Pointer, p *plan.Plan) bool {
	t := s.follow(place, p, false)
	if t.ownership == absent {
		s.number(0)
		return false
	}
	pointer := plan.Of(reflect.PointerTo(t.Plan.Type))
	s.number(s.concreteTypeNumber(pointer) + 1)
	return s.reference(t, s.typeOf(pointer))
}

func (s *saver) reference(to target, t *savedType) bool {
	switch {
	case to.ownership == shared:
		s.sharedReference(to, t)
		return true
	case to.ownership == absent:
		s.number(savefile.RefNil)
		return false
	case to.Count == plan.Opaque:
		s.opaqueReference(to.Address, t)
	case to.Size() == 0:
		s.number(savefile.RefNew)
		if to.Count > 0 {
			s.enqueue(to.Address, t.elem, to.Count)
		}
	case !s.blockReference(to.Object, t.elem):
		s.number(savefile.RefNil)
		return false
	}
	if t.Kind == savefile.Slice {
		s.number(to.length)
		s.number(to.Count - to.length)
	}
	return true
}

func (s *saver) opaqueReference(address unsafe.Pointer, t *savedType) {
	if number, known := s.opaque[address]; known {
		s.number(savefile.RefOld + 2*number)
		return
	}
	s.number(savefile.RefNew)
	s.opaque[address] = s.enqueue(address, t, plan.Opaque)
}

// blockReference reports false for what the survey has left out, past the length of a slice.
func (s *saver) blockReference(o plan.Object, elem *savedType) bool {
	region := s.regions.Number(o)
	if region < 0 {
		return false
	}
	b := &s.blocks[s.blockOf[region]]
	switch {
	case b.number == 0 && b.Object == o:
		s.number(savefile.RefNew)
		b.number = s.enqueue(b.Address, elem, b.Count) + 1
		return true
	case b.number == 0:
		t := s.typeOf(b.Plan)
		s.number(savefile.RefNewWithin)
		s.number(t.Number)
		s.number(b.Count)
		b.number = s.enqueue(b.Address, t, b.Count) + 1
	case b.Address == o.Address && b.Plan == o.Plan:
		s.number(savefile.RefOld + 2*(b.number-1))
		return true
	default:
		s.number(savefile.RefOld + 2*(b.number-1) + 1)
	}
	var steps []int
	element, _ := locate(b.Object, o, func(of *plan.Plan, index int) {
		if of.Kind == reflect.Struct {
			index = slices.IndexFunc(s.typeOf(of).fields, func(f savedField) bool { return f.Field == &of.Fields[index] })
		}
		steps = append(steps, index)
	})
	s.number(element)
	s.number(len(steps))
	for _, step := range steps {
		s.number(step)
	}
	return true
}

func (s *saver) channel(c *peek.Channel, elem *savedType) {
	var capacity, length uint
	if c.HoldsState() {
		capacity, length = c.Capacity, c.Length
	}
	s.size += savefile.OpaqueCost + 2*int64(capacity)*int64(max(elem.plan.Size, 1))
	s.number(int(capacity))
	s.number(int(min(c.Closed, 1)))
	s.number(int(length))
	for i := range length {
		s.value(c.At(i, elem.plan.Size), elem, false)
	}
}
