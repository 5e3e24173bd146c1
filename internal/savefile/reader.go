package savefile

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A File is a save whose layout has been checked: every value can be read, and every
// reference leads to a value.
type File struct {
	Header
	Blocks []Block
	data   []byte
	parsed bool
}

// A Block is an object of the world: some values side by side, a map or a channel. Blocks are
// numbered as they are first referred to. Their contents come in that order, except that a
// map waits until no other block does.
type Block struct {
	Type  *Type // of the values, or of the map or the channel
	Count int32 // or Opaque
	start int32 // of its contents
	next  int32 // the number of the first block that they add

	// It is named for a reference in an earlier block: the first that is not to its inside, if there is one.
	parent, from  int32
	slice, around bool
}

// Opaque is the Count of a map or a channel.
const Opaque = -1

// The codes of a reference. From RefOld on, each block has two: one for its start, and one
// that is followed by steps.
const (
	RefNil = iota
	RefNew
	RefShared
	RefNewWithin
	RefOld
)

// A Ref is a pointer, a slice, a map or a channel.
type Ref struct {
	Block   int   // or −1
	Path    int   // of shared data, plus one
	Element int   // of the block, or for a shared slice, of the slice at the path
	Steps   []int // from there, each a field or an element; valid until the next Ref
	Len     int
	Cap     int  // for a shared slice, 1 if it is all that there was
	Empty   bool // a slice with no capacity that is not nil
}

// Read reads one save and no byte more.
func Read(from io.Reader) (*File, error) {
	payload, err := ReadPayload(from)
	if err != nil {
		return nil, err
	}
	f := &File{data: payload}
	r := &Reader{file: f, data: payload}
	(&headerReader{Reader: r}).read(&f.Header)
	for _, t := range f.Roots {
		r.addBlock(t, 1)
	}
	var maps []int
	for next := 0; r.err == nil && (next < len(f.Blocks) || len(maps) > 0); {
		switch {
		case next == len(f.Blocks):
			r.checkBlock(maps[0])
			maps = maps[1:]
		case f.Blocks[next].IsMap():
			maps = append(maps, next)
			next++
		default:
			r.checkBlock(next)
			next++
		}
	}
	if r.left() > 0 {
		r.Fail("there is data after the world")
	}
	f.parsed = true
	return f, r.err
}

// IsMap reports whether a block is a map.
func (b *Block) IsMap() bool { return b.Count == Opaque && b.Type.Kind == Map }

// A Reader reads values. After an error it returns zeros.
type Reader struct {
	file  *File
	data  []byte
	at    int
	block int
	next  int // the number of the next new block
	depth int
	steps []int
	err   error
}

// Open returns a reader of a block's contents.
func (f *File) Open(block int) Reader {
	b := &f.Blocks[block]
	return Reader{file: f, data: f.data, at: int(b.start), block: block, next: int(b.next)}
}

// A Mark is a place in a file.
type Mark struct{ block, at, next int32 }

// Mark returns where the reader is.
func (r *Reader) Mark() Mark { return Mark{int32(r.block), int32(r.at), int32(r.next)} }

// Resume returns a reader from a mark on.
func (f *File) Resume(m Mark) Reader {
	return Reader{file: f, data: f.data, at: int(m.at), block: int(m.block), next: int(m.next)}
}

// Fail ends the reading.
func (r *Reader) Fail(why string) {
	if r.err == nil {
		r.err = damaged(fmt.Sprintf("%s, at byte %d", why, frameSize+r.at))
	}
	r.at = len(r.data)
}

func (r *Reader) left() int { return len(r.data) - r.at }

// Uint reads an unsigned number.
func (r *Reader) Uint() uint64 {
	if r.at < len(r.data) && r.data[r.at] < 0x80 {
		r.at++
		return uint64(r.data[r.at-1])
	}
	return r.longUint()
}

func (r *Reader) longUint() uint64 {
	x, size := binary.Uvarint(r.data[r.at:])
	if size <= 0 {
		r.Fail("a number is cut off")
		return 0
	}
	r.at += size
	return x
}

// Int reads a signed number.
func (r *Reader) Int() int64 {
	x := r.Uint()
	return int64(x>>1) ^ -int64(x&1)
}

// Number reads a count or an index, up to a limit.
func (r *Reader) Number(most int) int {
	x := r.Uint()
	if most < 0 || x > uint64(most) {
		r.Fail("a count or an index is out of range")
		return 0
	}
	return int(x)
}

// Bytes returns the next bytes of the file, or nil.
func (r *Reader) Bytes(n int) []byte {
	if n > r.left() {
		r.Fail("some bytes are cut off")
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

// Float reads the bits of a float. Those of a float32 are the upper half.
func (r *Reader) Float() (x uint64) {
	if rest := r.data[r.at:]; len(rest) > 8 && rest[0] <= 8 { // as all are but the file's last
		r.at += 1 + int(rest[0])
		return binary.BigEndian.Uint64(rest[1:]) &^ (math.MaxUint64 >> (8 * rest[0]))
	}
	for i, b := range r.Bytes(r.Number(8)) {
		x |= uint64(b) << (56 - 8*i)
	}
	return x
}

// Text reads a string. A long one takes no more memory.
func (r *Reader) Text() string {
	short, long := r.text()
	if long < 0 {
		return string(short)
	}
	return r.file.Texts[long]
}

func (r *Reader) text() (short []byte, long int) {
	code := r.Number(LongText + len(r.file.Texts) - 1)
	if code < LongText {
		return r.Bytes(code), -1
	}
	return nil, code - LongText
}

// Present says which fields of a struct are stored; the others are zero.
type Present []byte

// Has reports whether a field is stored.
func (p Present) Has(field int) bool { return field>>3 < len(p) && p[field>>3]>>(field&7)&1 == 1 }

// All yields the index of each field that is stored.
func (p Present) All(fields int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, set := range p {
			for ; set != 0; set &= set - 1 {
				if field := 8*i + bits.TrailingZeros8(set); field >= fields || !yield(field) {
					return
				}
			}
		}
	}
}

// Present reads the start of a struct.
func (r *Reader) Present(t *Type) Present { return r.Bytes(max((len(t.Fields)+7)/8, 1)) }

// Stored reads how many elements of an array are stored; the rest are zero.
func (r *Reader) Stored(count int) int { return r.Number(min(count, r.left())) }

// ConcreteType reads the start of an interface: the number of its type, or −1 for nil.
func (r *Reader) ConcreteType() int { return r.Number(len(r.file.ConcreteTypes)) - 1 }

// Func reads the number of a function, or −1 for nil.
func (r *Reader) Func() int { return r.Number(len(r.file.Funcs)) - 1 }

// Channel reads the start of a channel's contents.
func (r *Reader) Channel() (capacity int, closed bool) { return r.Number(MaxSize), r.Number(1) == 1 }

var noType = new(Type)

func (r *Reader) typeNumber() *Type {
	if n := r.Number(len(r.file.Types) - 1); r.err == nil {
		return r.file.Types[n]
	}
	return noType
}

func (r *Reader) addBlock(t *Type, count int) int {
	if f := r.file; !f.parsed {
		if len(f.Blocks) == MaxBlocks {
			r.Fail("it has too many objects")
			return 0
		}
		if len(f.Blocks) == cap(f.Blocks) {
			f.Blocks = slices.Grow(f.Blocks, min(3*len(f.Blocks), MaxBlocks-len(f.Blocks))) // append would take many small steps
		}
		f.Blocks = append(f.Blocks, Block{Type: t, Count: int32(count), around: true, parent: -1})
	}
	r.next++
	return r.next - 1
}

// NewPointer reads a pointer if it is to a new block of its own, as most are, and returns that block or −1.
func (r *Reader) NewPointer(t *Type) int {
	if t.Kind != Pointer || r.at == len(r.data) || r.data[r.at] != RefNew {
		return -1
	}
	r.at++
	block := r.addBlock(t.Elem, 1)
	if !r.file.parsed && r.err == nil {
		b := &r.file.Blocks[block]
		b.parent, b.from, b.around = int32(r.block), int32(r.at-1), false
	}
	return block
}

// Ref reads a reference of a type.
func (r *Reader) Ref(t *Type) (ref Ref) {
	from := r.at
	code := r.Number(RefOld + 2*r.next - 1)
	ref.Block = -1
	switch {
	case code == RefNil:
		return ref
	case code == RefShared:
		ref.Path = r.Number(len(r.file.Paths)-1) + 1
		if t.Kind == Slice {
			ref.Element = r.Number(MaxSize)
		}
	case code == RefNewWithin:
		ref.Block = r.addBlock(r.typeNumber(), r.Number(MaxSize))
	case code >= RefOld:
		ref.Block = (code - RefOld) / 2
	}
	if code == RefNewWithin || code > RefOld && code%2 == 1 {
		r.readSteps(&ref)
	}
	if t.Kind == Slice {
		ref.Len = r.Number(MaxSize)
		ref.Cap = r.Number(MaxSize)
		if ref.Path == 0 {
			ref.Cap += ref.Len
		}
	}
	switch {
	case code != RefNew:
		r.checkRef(&ref, t)
	case t.Kind == Pointer:
		ref.Block = r.addBlock(t.Elem, 1)
	case t.Kind != Slice:
		ref.Block = r.addBlock(t, Opaque)
	case ref.Cap == 0:
		ref.Empty = true
	default:
		ref.Block = r.addBlock(t.Elem, ref.Cap)
	}
	if r.err != nil {
		return Ref{Block: -1}
	}
	if !r.file.parsed && ref.Block > r.block && ref.Block >= len(r.file.Roots) {
		b := &r.file.Blocks[ref.Block]
		if inside := ref.Element > 0 || len(ref.Steps) > 0 || b.Count > 1 && t.Kind == Pointer; b.parent < 0 || b.around && !inside {
			b.parent, b.from, b.slice, b.around = int32(r.block), int32(from), t.Kind == Slice, inside
		}
	}
	return ref
}

func (r *Reader) readSteps(ref *Ref) {
	ref.Element, r.steps = r.Number(MaxSize), r.steps[:0]
	for range r.Number(MaxDepth) {
		r.steps = append(r.steps, r.Number(MaxSize))
	}
	ref.Steps = r.steps
}

// checkRef checks that a reference stays within its block.
func (r *Reader) checkRef(ref *Ref, of *Type) {
	if r.file.parsed || r.err != nil || ref.Block < 0 {
		return
	}
	b := &r.file.Blocks[ref.Block]
	if b.Count == Opaque || of.Kind == Map || of.Kind == Channel {
		if b.Count != Opaque || b.Type.Kind != of.Kind || ref.Element > 0 || ref.Steps != nil {
			r.Fail("a reference is of the wrong kind")
		}
		return
	}
	t, room := b.Type, int(b.Count)-ref.Element
	for _, step := range ref.Steps {
		switch {
		case room > 0 && t.Kind == Array:
			t, room = t.Elem, t.Len-step
		case room > 0 && step < len(t.Fields):
			t, room = t.Fields[step].Type, 1
		default:
			room = 0
		}
	}
	if room < max(ref.Cap, 1) {
		r.Fail("a reference leads out of its object")
	}
}

func (r *Reader) checkBlock(number int) {
	b := &r.file.Blocks[number]
	r.block, b.start, b.next = number, int32(r.at), int32(r.next)
	switch t := b.Type; {
	case b.Count == 1:
		r.Skip(t)
	case b.Count != Opaque:
		r.skipValues(t, int(b.Count))
	case t.Kind == Map:
		for n := r.Stored(MaxSize); n > 0 && r.err == nil; n-- {
			r.Skip(t.Key)
			r.Skip(t.Elem)
		}
	default:
		capacity, _ := r.Channel()
		r.skipValues(t.Elem, capacity)
	}
}

func (r *Reader) skipValues(t *Type, count int) {
	stored := r.Stored(count)
	if t.Kind == Byte {
		r.Bytes(stored)
		return
	}
	for ; stored > 0 && r.err == nil; stored-- {
		r.Skip(t)
	}
}

// Skip reads a value. Each takes at least one byte.
func (r *Reader) Skip(t *Type) {
	switch t.Kind {
	case Nothing:
		r.Number(0)
	case Bool:
		r.Number(1)
	case Int, Uint:
		r.Uint()
	case Byte:
		r.Bytes(1)
	case Float32, Float64:
		r.Float()
	case Complex:
		r.Float()
		r.Float()
	case String:
		r.text()
	case Pointer, Slice, Map, Channel:
		if r.NewPointer(t) < 0 {
			r.Ref(t)
		}
	case Function:
		r.Func()
	default:
		r.skipNested(t)
	}
}

func (r *Reader) skipNested(t *Type) {
	if r.depth == MaxDepth {
		r.Fail("its values lie too deep within each other")
		return
	}
	r.depth++
	switch t.Kind {
	case Struct:
		for i := range r.Present(t).All(len(t.Fields)) {
			if field := t.Fields[i].Type; field.Kind == Float64 {
				r.Float()
			} else {
				r.Skip(field)
			}
		}
	case Array:
		r.skipValues(t.Elem, t.Len)
	default:
		if d := r.ConcreteType(); d >= 0 {
			r.Skip(r.file.ConcreteTypes[d].Type)
		}
	}
	r.depth--
}

// SkipZero reads a value, and reports whether it is zero.
func (r *Reader) SkipZero(t *Type) bool {
	start := r.at
	r.Skip(t)
	return !slices.ContainsFunc(r.data[start:r.at], func(b byte) bool { return b != 0 })
}
