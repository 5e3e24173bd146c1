package savefile

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendNumber appends a number that is not negative.
func AppendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

// AppendFloat appends the bytes of a float from the highest to the last that is not zero,
// after their count. Round numbers are short.
func AppendFloat(b []byte, x uint64) []byte {
	count := 8 - bits.TrailingZeros64(x)/8
	b = binary.BigEndian.AppendUint64(append(b, byte(count)), x)
	return b[:len(b)-8+count]
}

func appendText[T string | []byte](b []byte, text T) []byte {
	return append(AppendNumber(b, len(text)), text...)
}

// Append appends the header.
func (h *Header) Append(b []byte) []byte {
	b = AppendNumber(appendText(b, h.Note), len(h.Types))
	for _, t := range h.Types {
		b = t.append(b)
	}
	b = AppendNumber(b, len(h.ConcreteTypes))
	for _, d := range h.ConcreteTypes {
		b = AppendNumber(AppendNumber(appendText(AppendNumber(AppendNumber(b, d.Type.Number), d.ShapeHash), d.Package), d.Place), len(d.SameShape))
		for _, other := range d.SameShape {
			b = appendText(b, other)
		}
	}
	b = AppendNumber(b, len(h.Paths))
	for _, p := range h.Paths {
		b = AppendNumber(appendText(AppendNumber(b, p.Parent), p.Step), p.Alias)
	}
	b = AppendNumber(b, len(h.Funcs))
	for _, f := range h.Funcs {
		b = appendText(b, f.Name)
		for _, n := range [...]int{f.Line, f.Path, f.Inner, len(f.Numbers)} {
			b = AppendNumber(b, n)
		}
		for _, x := range f.Numbers {
			b = AppendFloat(b, math.Float64bits(x))
		}
	}
	b = AppendNumber(b, len(h.Texts))
	for _, text := range h.Texts {
		b = appendText(b, text)
	}
	b = AppendNumber(b, len(h.Roots))
	for _, t := range h.Roots {
		b = AppendNumber(b, t.Number)
	}
	return b
}

func (t *Type) append(b []byte) []byte {
	b = appendText(append(b, byte(t.Kind)), t.Name)
	switch t.Kind {
	case Struct:
		b = AppendNumber(b, len(t.Fields))
		for _, f := range t.Fields {
			code := 2 * f.Type.Number
			if f.Shared {
				code++
			}
			b = AppendNumber(appendText(b, f.Name), code)
		}
	case Array:
		b = AppendNumber(AppendNumber(b, t.Elem.Number), t.Len)
	case Map:
		b = AppendNumber(AppendNumber(b, t.Elem.Number), t.Key.Number)
	case Pointer, Slice, Channel:
		b = AppendNumber(b, t.Elem.Number)
	default:
	}
	return b
}

// MaxName is the most bytes in a name, and maxFields the most fields in a struct.
const MaxName, maxFields = 1 << 16, 1 << 12

// headerReader counts all that a header lists, which is bounded as a whole.
type headerReader struct {
	*Reader
	listed int
}

func (r *headerReader) count() int {
	n := r.Number(min(r.left(), MaxNames-r.listed))
	r.listed += n
	return n
}

// name returns a text that may be printed.
func (r *headerReader) name() string {
	name := string(r.Bytes(r.Number(MaxName)))
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsGraphic(c) }) {
		r.Fail("a name is not text")
		return ""
	}
	return name
}

func (r *headerReader) read(h *Header) {
	h.Note = r.Bytes(r.Number(r.left()))
	h.Types = make([]*Type, r.count())
	for i := range h.Types {
		h.Types[i] = &Type{Number: i}
	}
	for _, t := range h.Types {
		r.readType(t)
	}
	h.ConcreteTypes = make([]ConcreteType, r.count())
	for i := range h.ConcreteTypes {
		d := &h.ConcreteTypes[i]
		d.Type, d.ShapeHash = r.typeNumber(), r.Number(math.MaxInt32)
		d.Package, d.Place, d.SameShape = r.name(), r.Number(MaxNames), make([]string, r.count())
		for k := range d.SameShape {
			d.SameShape[k] = r.name()
		}
	}
	h.Paths = make([]Path, r.count())
	for i := range h.Paths {
		h.Paths[i] = Path{r.Number(i), r.name(), r.Number(i)}
	}
	h.Funcs = make([]Func, r.count())
	for i := range h.Funcs {
		f := &h.Funcs[i]
		*f = Func{r.name(), r.Number(math.MaxInt32), r.Number(len(h.Paths)), r.Number(i), make([]float64, r.Number(4))}
		for k := range f.Numbers {
			f.Numbers[k] = math.Float64frombits(r.Float())
		}
	}
	h.Texts = make([]string, r.Number(min(r.left()/LongText, MaxBlocks)))
	for i := range h.Texts {
		h.Texts[i] = string(r.Bytes(r.Number(r.left())))
	}
	h.Roots = make([]*Type, r.count())
	for i := range h.Roots {
		h.Roots[i] = r.typeNumber()
	}
	if len(h.Roots) == 0 {
		r.Fail("it has no world")
	}
}

func (r *headerReader) readType(t *Type) {
	t.Kind, t.Name = Kind(r.Number(int(kinds-1))), r.name()
	switch t.Kind {
	case Struct:
		t.Fields = make([]Field, r.count())
		for i := range t.Fields {
			name, code := r.name(), r.Number(2*len(r.file.Types)-1)
			t.Fields[i] = Field{name, r.file.Types[code/2], code%2 == 1}
		}
		if len(t.Fields) > maxFields {
			r.Fail("a struct has too many fields")
		}
	case Array:
		t.Elem, t.Len = r.typeNumber(), r.Number(MaxSize)
	case Map:
		t.Elem, t.Key = r.typeNumber(), r.typeNumber()
	case Pointer, Slice, Channel:
		t.Elem = r.typeNumber()
	default:
	}
}

// Names returns how much the header lists, of which the limit is MaxNames.
func (h *Header) Names() int {
	count := len(h.Types) + len(h.ConcreteTypes) + len(h.Paths) + len(h.Funcs) + len(h.Roots)
	for _, t := range h.Types {
		count += len(t.Fields)
	}
	for _, d := range h.ConcreteTypes {
		count += len(d.SameShape)
	}
	return count
}

// NoteOf returns the note in a payload, or nil.
func NoteOf(payload []byte) []byte {
	r := Reader{data: payload}
	return r.Bytes(r.Number(r.left()))
}
