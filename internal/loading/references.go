package loading

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A laterRef leads into the middle of a block, whose type only a reference to all of it tells.
type laterRef struct {
	ref   savefile.Ref
	plan  *plan.Plan
	place unsafe.Pointer
	at    savefile.Mark
}

func (l *loader) reference(r *savefile.Reader, b *binding, to, initial unsafe.Pointer) {
	at, p := r.Mark(), b.plan
	ref := savefile.Ref{Block: r.NewPointer(b.saved)}
	if ref.Block < 0 {
		ref = r.Ref(b.saved)
	}
	switch {
	case ref.Path > 0:
		l.pointToShared(ref, p, to, at)
	case ref.Empty:
		p.At(to).Set(reflect.MakeSlice(p.Type, 0, 0))
	case ref.Block < 0:
	case p.Kind == reflect.Map, p.Kind == reflect.Chan:
		l.opaque(ref.Block, b, to, initial, at)
	case p.Kind == reflect.Pointer && (p.Elem.Handle && !p.Elem.IsLock() || p.PointsToC()):
		l.fail(at, `needs a %s, which a save cannot create; list it in a field tagged state:"shared"`, plan.NameOf(p.Type))
	case len(ref.Steps) > 0 || l.isArrayOf(b, ref.Block):
		if l.spend(2, unsafe.Sizeof(laterRef{})+uintptr(4*len(ref.Steps))) {
			ref.Steps = slices.Clone(ref.Steps)
			l.later = append(l.later, laterRef{ref, p, to, at})
		}
	default:
		l.pointToBlock(&ref, b, to, initial, at)
	}
}

// isArrayOf reports whether a pointer is to an array of a block's values, as one from a slice is.
func (l *loader) isArrayOf(b *binding, block int) bool {
	return b.saved.Elem.Kind == savefile.Array && b.saved.Elem.Elem == l.file.Blocks[block].Type && b.saved.Kind == savefile.Pointer
}

func (l *loader) pointToBlock(ref *savefile.Ref, b *binding, to, initial unsafe.Pointer, at savefile.Mark) {
	p, saved, block := b.plan, &l.file.Blocks[ref.Block], &l.blocks[ref.Block]
	if block.address == nil {
		block.binding = l.elemOf(b)
		if saved.Type != b.saved.Elem {
			block.binding = l.bind(saved.Type, p.Elem)
		}
		if !l.spend(int(saved.Count), max(p.Elem.Size, 1)) {
			return
		}
		block.address, l.queue = block.binding.make(int(saved.Count)), append(l.queue, int32(ref.Block))
	}
	if !block.binding.plan.Alike(p.Elem) {
		l.failTwoTypes(at, block.binding.plan, p.Elem)
		return
	}
	if p.Kind == reflect.Pointer {
		ref.Len = 1
	}
	block.live = max(block.live, int32(ref.Element+ref.Len))
	if initial != nil && block.initial == nil && ref.Element == 0 {
		if o := l.fresh.tour.Target(initial, p); o.Address != nil && o.Count > 0 && l.fresh.memory.IsGo(o.Address) {
			block.initial, block.initialCount = l.before(o.Address), int32(min(o.Count, int(saved.Count)))
		}
	}
	point(to, p, p.Elem.Index(block.address, ref.Element), ref.Len, ref.Cap)
}

// batchSize bounds the bytes of small objects that are allocated together.
const batchSize = 4096

// make returns memory for some values. Single ones that refer to nothing come from a batch, which doubles.
func (b *binding) make(count int) unsafe.Pointer {
	p := b.plan
	if count != 1 || !p.Flat || p.Size == 0 || p.Size > batchSize/8 {
		return p.Make(count)
	}
	if b.used == b.batch.count {
		count = min(2*b.batch.count+1, batchSize/int(p.Size))
		b.batch, b.used = run{p.Make(count), count}, 0
	}
	b.used++
	return p.Index(b.batch.first, b.used-1)
}

func (l *loader) failTwoTypes(at savefile.Mark, a, b *plan.Plan) {
	l.fail(at, "is one object that the game now has as a %s and as a %s; give both fields one type", plan.NameOf(a.Type), plan.NameOf(b.Type))
}

func point(place unsafe.Pointer, p *plan.Plan, target unsafe.Pointer, length, capacity int) {
	if p.Kind == reflect.Slice {
		*(*peek.Slice)(place) = peek.Slice{Data: target, Len: length, Cap: capacity}
	} else {
		*plan.Word(place, 0) = target
	}
}

// pointWithin follows a reference's steps through the fields as they are now.
func (l *loader) pointWithin(later *laterRef) {
	ref, block := later.ref, l.blocks[later.ref.Block]
	gone := func() {
		l.fail(later.at, "points into a field or an element that the game no longer has; keep that, or remove this field too")
	}
	if block.address == nil {
		gone()
		return
	}
	b, room := block.binding, int(l.file.Blocks[ref.Block].Count)-ref.Element
	target := b.plan.Index(block.address, ref.Element)
	for _, step := range ref.Steps {
		switch {
		case b.conversion == array && step < b.plan.Type.Len():
			b, room, target = b.inner, b.plan.Type.Len()-step, b.inner.plan.Index(target, step)
		case b.conversion == structure && b.fields[step].field != nil && b.fields[step].field.StandIn == nil:
			b, room, target = b.fields[step].binding, 1, unsafe.Add(target, b.fields[step].field.Offset)
		default:
			gone()
			return
		}
	}
	want := later.plan.Elem
	if want.Kind == reflect.Array && later.plan.Kind == reflect.Pointer && !b.plan.Alike(want) {
		want, ref.Len = want.Elem, want.Type.Len()
	}
	ref.Cap = min(ref.Cap, room)
	switch {
	case !b.plan.Alike(want):
		l.failTwoTypes(later.at, b.plan, want)
	case ref.Len > room:
		gone()
	default:
		point(later.place, later.plan, target, ref.Len, ref.Cap)
	}
}
