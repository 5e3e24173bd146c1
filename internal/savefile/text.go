package savefile

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Line is one value of a world, as text.
type Line struct {
	Path, Value string
	Zero        bool
}

// Limits on what is printed of a path and of a string, so that a line is short whatever the file.
const maxPath, maxText, bytesInLine = 200, 200, 32

// A printer turns the values of a block into lines.
type printer struct {
	Reader
	paths   func(block int) string
	found   func(block int, path string) // called for each new block
	emit    func(Line)
	visit   func(at int, path string) // called at the start of each value
	stopped bool
}

func (p *printer) line(path, value string, zero bool) {
	if p.emit != nil {
		p.emit(Line{cmp.Or(strings.TrimPrefix(path, "."), "the world"), value, zero})
	}
}

// Lines yields each value of the world. An object comes after the one that first refers to it.
func (f *File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		paths := make([]string, len(f.Blocks))
		for i := 1; i < len(f.Roots); i++ {
			paths[i] = fmt.Sprintf("ListState's %s", f.Roots[i].Name)
		}
		var todo []int
		for i := range f.Roots {
			todo = append(todo, len(f.Roots)-1-i)
		}
		p := printer{paths: func(block int) string { return f.blockPath(block, paths) }}
		p.found = func(block int, path string) { paths[block], todo = shorten(path, block), append(todo, block) }
		p.emit = func(line Line) { p.stopped = p.stopped || !yield(line) }
		for len(todo) > 0 && !p.stopped {
			block := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			before := len(todo)
			p.Reader = f.Open(block)
			p.contents(paths[block])
			slices.Reverse(todo[before:])
		}
	}
}

// shorten gives an object that lies very deep a name of its own.
func shorten(path string, block int) string {
	if len(path) > maxPath || path == "" {
		return fmt.Sprintf("(object %d)", block)
	}
	return path
}

// blockPath returns the path of a block. It fills in known for that block, and for the others
// that its parents refer to.
func (f *File) blockPath(block int, known []string) string {
	var parents []int
	for b := block; b >= len(f.Roots) && known[b] == ""; b = int(f.Blocks[b].parent) {
		parents = append(parents, int(f.Blocks[b].parent))
	}
	for _, parent := range slices.Backward(parents) {
		p := printer{Reader: f.Open(parent), found: func(block int, path string) { known[block] = shorten(path, block) }}
		p.contents(known[parent])
	}
	return known[block]
}

// PathAt returns the path of the value that starts at a mark, as Go would write it.
func (f *File) PathAt(m Mark) string {
	path := f.blockPath(int(m.block), make([]string, len(f.Blocks)))
	p := printer{Reader: f.Open(int(m.block)), visit: func(at int, here string) {
		if at == int(m.at) {
			path = here
		}
	}}
	p.contents(path)
	return cmp.Or(strings.TrimPrefix(path, "."), "the world")
}

// TextAt returns a short text of the value that starts at a mark.
func (f *File) TextAt(m Mark, t *Type) string {
	p := printer{Reader: f.Resume(m)}
	return p.inline(t, 3)
}

func (p *printer) contents(path string) {
	switch b := &p.file.Blocks[p.block]; {
	case b.IsMap():
		count := p.Stored(MaxSize)
		p.line(path+" (length)", strconv.Itoa(count), count == 0)
		for i := 0; i < count && !p.stopped; i++ {
			p.entry(b.Type, path, i)
		}
	case b.Count == Opaque:
		capacity, closed := p.Channel()
		p.line(path, fmt.Sprintf("a channel for %d, closed %t", capacity, closed), false)
		p.values(b.Type.Elem, capacity, path)
	case b.Count == 1 && !b.slice:
		p.value(b.Type, path)
	case b.Count == 1:
		p.value(b.Type, path+"[0]")
	default:
		p.values(b.Type, int(b.Count), path)
	}
}

// entry prints an entry of a map. A key that refers to objects goes by its place.
func (p *printer) entry(t *Type, path string, i int) {
	start := p.Mark()
	key := printer{Reader: p.file.Resume(start)}
	name := key.inline(t.Key, 3)
	if key.stopped {
		name = "#" + strconv.Itoa(i)
		p.value(t.Key, path+"["+name+" key]")
	} else {
		p.Reader = key.Reader
		p.line(path+"["+name+"] (key)", "there", false)
	}
	p.value(t.Elem, path+"["+name+"]")
}

// inline returns a value on one line. It sets stopped if that does not tell all of it.
func (p *printer) inline(t *Type, depth int) string {
	var parts []string
	switch {
	case t.Kind < Struct:
		text, _ := p.plain(t)
		return text
	case t.Kind == Struct && depth > 0:
		present := p.Present(t)
		for i, f := range t.Fields {
			if present.Has(i) {
				parts = append(parts, f.Name+":"+p.inline(f.Type, depth-1))
			}
		}
	case t.Kind == Array && depth > 0:
		for range p.Stored(t.Len) {
			parts = append(parts[:min(len(parts), maxText)], p.inline(t.Elem, depth-1))
		}
	case t.Kind == Interface && depth > 0:
		d := p.ConcreteType()
		if d < 0 {
			return "nil"
		}
		inner := p.file.ConcreteTypes[d].Type
		return fmt.Sprintf("%.100s(%s)", inner.Name, p.inline(inner, depth-1))
	default:
		p.Skip(t)
		p.stopped = true
		return fmt.Sprintf("a %.100s", t.Name)
	}
	text := "{" + strings.Join(parts, " ") + "}"
	if len(text) > maxText {
		p.stopped, text = true, fmt.Sprintf("%.*s…", maxText, text)
	}
	return text
}

func (p *printer) values(t *Type, count int, path string) {
	stored := p.Stored(count)
	if t.Kind == Byte {
		for i, data := 0, p.Bytes(stored); i < stored && p.emit != nil && !p.stopped; i += bytesInLine {
			end := min(i+bytesInLine, stored)
			row := append(slices.Clip(data[i:end]), make([]byte, min(i+bytesInLine, count)-end)...)
			p.line(fmt.Sprintf("%s[%d:]", path, i), fmt.Sprintf("%x", row), slices.Max(row) == 0)
		}
		return
	}
	for i := 0; i < stored && !p.stopped; i++ {
		p.value(t, path+"["+strconv.Itoa(i)+"]")
	}
}

func (p *printer) plain(t *Type) (text string, zero bool) {
	float := func(bits uint64) string { return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64) }
	switch t.Kind {
	case Bool:
		text = strconv.FormatBool(p.Number(1) == 1)
	case Int:
		text = strconv.FormatInt(p.Int(), 10)
	case Uint:
		text = strconv.FormatUint(p.Uint(), 10)
	case Byte:
		text = strconv.Itoa(int(p.Bytes(1)[0]))
	case Float32:
		text = strconv.FormatFloat(float64(math.Float32frombits(uint32(p.Float()>>32))), 'g', -1, 32)
	case Float64:
		text = float(p.Float())
	case Complex:
		text = "(" + float(p.Float()) + " + " + float(p.Float()) + "i)"
	case String:
		text = quote(p.Text())
	default:
		p.Skip(t)
		text = ZeroText(t)
	}
	return text, text == ZeroText(t)
}

func quote(s string) string {
	if len(s) <= maxText {
		return strconv.Quote(s)
	}
	sample := s[max(maxText, len(s)-1<<16):] // a long text may be used very often
	return fmt.Sprintf("%q… (%d bytes, CRC %08x)", s[:maxText], len(s), crc32.ChecksumIEEE([]byte(sample)))
}

// ZeroText returns the text of a value that is not stored.
func ZeroText(t *Type) string {
	switch t.Kind {
	case Nothing:
		return "left alone"
	case Bool:
		return "false"
	case Int, Uint, Byte, Float32, Float64:
		return "0"
	case Complex:
		return "(0 + 0i)"
	case String:
		return `""`
	case Struct, Array:
		return "all zero"
	default:
		return "nil"
	}
}

func (p *printer) value(t *Type, path string) {
	if len(path) > 4*maxPath {
		path = "…" + strings.ToValidUTF8(path[len(path)-2*maxPath:], "")
	}
	if p.visit != nil {
		p.visit(p.at, path)
	}
	switch t.Kind {
	case Struct:
		present := p.Present(t)
		for i, f := range t.Fields {
			if present.Has(i) {
				p.value(f.Type, path+"."+f.Name)
			} else if p.emit != nil {
				p.line(path+"."+f.Name, ZeroText(f.Type), true)
			}
		}
	case Array:
		p.values(t.Elem, t.Len, path)
	case Interface, Unsafe:
		d := p.ConcreteType()
		if d < 0 {
			p.line(path, "nil", true)
			return
		}
		p.line(path+" (type)", p.file.ConcreteTypes[d].Type.Name, false)
		p.value(p.file.ConcreteTypes[d].Type, path)
	case Function:
		n := p.Func()
		p.line(path, p.file.FuncName(n), n < 0)
	case Pointer, Slice, Map, Channel:
		p.reference(t, path)
	default:
		text, zero := p.plain(t)
		p.line(path, text, zero)
	}
}

func (p *printer) reference(t *Type, path string) {
	from := p.at
	ref := p.Ref(t)
	var names bool // the block is named for this reference
	if ref.Block >= len(p.file.Roots) && int(p.file.Blocks[ref.Block].from) == from {
		names = !p.file.Blocks[ref.Block].around
		if p.found != nil && names {
			p.found(ref.Block, path)
		} else if p.found != nil {
			p.found(ref.Block, path+" (around it)")
		}
	}
	if p.emit == nil {
		return
	}
	if t.Kind == Slice && (ref.Block >= 0 || ref.Path > 0 || ref.Empty) {
		p.line(path+" (length)", strconv.Itoa(ref.Len), ref.Len == 0)
	}
	switch {
	case ref.Path > 0 && ref.Element > 0:
		p.line(path, fmt.Sprintf("the shared %s[%d:]", p.file.PathName(ref.Path), ref.Element), false)
	case ref.Path > 0:
		p.line(path, "the shared "+p.file.PathName(ref.Path), false)
	case ref.Block < 0 && !ref.Empty:
		p.line(path, "nil", true)
	case ref.Block >= 0 && !names:
		p.line(path, "the same as "+p.target(ref), false)
	case t.Kind == Pointer:
		p.line(path, "not nil", false)
	}
}

func (p *printer) target(ref Ref) string {
	b := &p.file.Blocks[ref.Block]
	path, t := p.paths(ref.Block), b.Type
	if b.Count > 1 || b.slice {
		path += "[" + strconv.Itoa(ref.Element) + "]"
	}
	for _, step := range ref.Steps {
		if t.Kind == Array {
			path, t = path+"["+strconv.Itoa(step)+"]", t.Elem
		} else {
			path, t = fmt.Sprintf("%s.%.100s", path, t.Fields[step].Name), t.Fields[step].Type
		}
	}
	return cmp.Or(strings.TrimPrefix(path, "."), "the world")
}

// PathName returns a path to shared data, given its number plus one.
func (f *File) PathName(path int) string {
	name := ""
	for ; path > 0 && len(name) < maxPath; path = f.Paths[path-1].Parent {
		name = fmt.Sprintf("%.100s%s", cmp.Or(f.Paths[path-1].Step, "?"), name)
	}
	if path > 0 {
		name = "…" + name
	}
	return strings.TrimPrefix(name, ".")
}

// FuncName returns the name of a function, given its number.
func (f *File) FuncName(n int) string {
	if n < 0 {
		return "nil"
	}
	name, closing := "", ""
	for len(name) < maxText {
		fn := &f.Funcs[n]
		if fn.Name == "" {
			name += "the shared " + f.PathName(fn.Path)
		}
		name += fmt.Sprintf("%.*s", maxText, fn.Name)
		if len(fn.Numbers) > 0 {
			name += fmt.Sprint(fn.Numbers)
		}
		if fn.Inner == 0 {
			break
		}
		name, closing, n = name+"(", closing+")", fn.Inner-1
	}
	return name + closing
}
