package loading

import (
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A pendingContents holds the contents of a map or a channel. They are inserted last,
// once all their pointers are set.
type pendingContents struct {
	target       reflect.Value
	keys, values unsafe.Pointer
	plan         *plan.Plan
	count        int
	closed       bool
	at           savefile.Mark
}

// An entry is one of a map's, as it is read.
type entry struct {
	of    *pendingContents
	index int
}

func (f *pendingContents) key(i int) reflect.Value { return f.plan.Key.At(f.plan.Key.Index(f.keys, i)) }
func (f *pendingContents) value(i int) reflect.Value {
	return f.plan.Elem.At(f.plan.Elem.Index(f.values, i))
}

// opaque sets a map or a channel.
func (l *loader) opaque(number int, b *binding, to, initial unsafe.Pointer, at savefile.Mark) {
	block, p := &l.blocks[number], b.plan
	if block.address == nil {
		block.binding = l.bind(l.file.Blocks[number].Type, p)
		if initial != nil {
			block.initial = *plan.Word(initial, 0)
		}
		l.makeOpaque(number, at)
	}
	if l.err != nil {
		return
	}
	if made := block.binding.plan; made.Elem != p.Elem || made.Key != p.Key {
		l.failTwoTypes(at, made, p)
		return
	}
	*plan.Word(to, 0) = block.address
}

func (l *loader) makeOpaque(number int, at savefile.Mark) {
	block, r := &l.blocks[number], l.file.Open(number)
	p := block.binding.plan
	if p.Kind == reflect.Map {
		count := r.Stored(savefile.MaxSize)
		if l.spend(1, savefile.OpaqueCost) && l.spend(count, savefile.EntryCost(p.Key.Size+p.Elem.Size)) {
			block.address, l.queue = reflect.MakeMapWithSize(p.Type, count).UnsafePointer(), append(l.queue, int32(number))
		}
		return
	}
	capacity, closed := r.Channel()
	switch {
	case peek.ErrChannels != nil:
		l.fail(at, "%v", peek.ErrChannels)
	case capacity == 0 && !closed && block.initial != nil: // it only carries messages, for which a goroutine may be waiting
		block.address = block.initial
	case l.spend(1, savefile.OpaqueCost) && l.spend(2*capacity, max(p.Elem.Size, 1)):
		block.address, l.queue = reflect.MakeChan(reflect.ChanOf(reflect.BothDir, p.Elem.Type), capacity).UnsafePointer(), append(l.queue, int32(number))
	}
}

func (l *loader) readMap(r *savefile.Reader, block loaded) {
	b, p := block.binding, block.binding.plan
	f := &pendingContents{target: p.At(unsafe.Pointer(&block.address)), plan: p, at: r.Mark(), count: r.Stored(savefile.MaxSize)}
	if f.count == 0 {
		return
	}
	key, value := l.bind(b.saved.Key, p.Key), l.elemOf(b)
	f.keys, f.values = p.Key.Make(f.count), p.Elem.Make(f.count)
	for i := 0; i < f.count && l.err == nil; i++ {
		l.value(r, key, p.Key.Index(f.keys, i), nil)
		var initial unsafe.Pointer
		if block.initial != nil && p.Key.Flat && (value.needsWork || p.Elem.Visited != nil) {
			if found := p.At(unsafe.Pointer(&block.initial)).MapIndex(f.key(i)); found.IsValid() && l.spend(1, p.Elem.Size) {
				initial = p.Elem.Make(1)
				p.Elem.At(initial).Set(found)
			}
		}
		l.inEntry = entry{f, i}
		l.value(r, value, p.Elem.Index(f.values, i), initial)
		l.inEntry = entry{}
	}
	l.maps = append(l.maps, f)
}

func (l *loader) fillMap(f *pendingContents) {
	for i := range f.count {
		if !f.plan.Key.Flat && !f.key(i).Comparable() {
			l.fail(f.at, "has a key that cannot be compared")
			return
		}
		f.target.SetMapIndex(f.key(i), f.value(i))
	}
	if f.target.Len() != f.count {
		l.fail(f.at, "has keys that are now equal; keep the fields that told them apart")
	}
}

func (l *loader) readChannel(r *savefile.Reader, block loaded) {
	p := block.binding.plan
	capacity, closed := r.Channel()
	f := &pendingContents{plan: p, closed: closed, count: r.Stored(capacity)}
	f.target, f.values = reflect.NewAt(reflect.ChanOf(reflect.BothDir, p.Elem.Type), unsafe.Pointer(&block.address)).Elem(), p.Elem.Make(f.count)
	for i := range f.count {
		l.value(r, l.elemOf(block.binding), p.Elem.Index(f.values, i), nil)
	}
	l.channels = append(l.channels, f)
}

func (f *pendingContents) send() {
	for i := range f.count {
		f.target.TrySend(f.value(i))
	}
	if f.closed {
		f.target.Close()
	}
}
