package loading

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// value reads a value into memory that is zero. initial is the new world's value in the same
// place, or nil. With no reader, the saved value is zero.
func (l *loader) value(r *savefile.Reader, b *binding, to, initial unsafe.Pointer) {
	if l.err != nil || r == nil && !b.needsWork {
		return
	}
	switch b.conversion {
	case number, sameFloat, sameInt:
		l.number(r, b, to)
	case structure:
		l.fields(r, b, to, initial)
	case text:
		s := r.Text()
		if len(s) >= savefile.LongText || l.spend(len(s), 1) {
			*(*string)(to) = s
		}
	case reference:
		l.reference(r, b, to, initial)
	case array:
		l.array(r, b, to, initial)
	case inInterface, intoInterface:
		l.inInterface(r, b, to, initial)
	case function:
		at := r.Mark()
		*plan.Word(to, 0) = l.function(r.Func(), b.plan, at, 0)
	case viaStandIn:
		l.standIn(r, b, to)
	case keep:
		if r != nil {
			r.Skip(b.saved)
		}
		if initial != nil && b.needsWork {
			b.plan.At(to).Set(b.plan.At(initial))
		}
	default:
		if at := r.Mark(); !r.SkipZero(b.saved) {
			l.mismatch(at, b)
		}
	}
}

func (l *loader) mismatch(at savefile.Mark, b *binding) {
	if b.plan.Unsavable != "" && b.plan.StandIn == nil {
		l.fail(at, "%s", b.plan.Unsavable)
	}
	l.fail(at, `is %s, of type %.100s, and does not fit the %s that the game has there now; give the new field another name and the tag state:"new", and move the value with state.Migrate`,
		l.file.TextAt(at, b.saved), b.saved.Name, plan.NameOf(b.plan.Type))
}

// offset returns an address within the new world's value, or nil if it has none.
func offset(initial unsafe.Pointer, by uintptr) unsafe.Pointer {
	if initial == nil {
		return nil
	}
	return unsafe.Add(initial, by)
}

func (l *loader) fields(r *savefile.Reader, b *binding, to, initial unsafe.Pointer) {
	if !b.needsWork { // no update has touched it, so only what is stored counts
		for i := range r.Present(b.saved).All(len(b.fields)) {
			switch f := &b.fields[i]; f.binding.conversion {
			case sameFloat:
				*(*uint64)(unsafe.Add(to, f.field.Offset)) = r.Float()
			case sameInt:
				*(*int64)(unsafe.Add(to, f.field.Offset)) = r.Int()
			default:
				l.value(r, f.binding, unsafe.Add(to, f.field.Offset), offset(initial, f.field.Offset))
			}
		}
		return
	}
	var present savefile.Present
	if r != nil {
		present = r.Present(b.saved)
	}
	for i := range b.fields {
		f, from := &b.fields[i], r
		if !present.Has(i) {
			from = nil
		}
		switch {
		case f.field == nil:
			l.drop(from, f.dropped, to)
		case from != nil || f.binding.needsWork:
			l.value(from, f.binding, unsafe.Add(to, f.field.Offset), offset(initial, f.field.Offset))
		}
	}
	for _, f := range b.kept {
		l.keepField(r, b, f, to, initial)
	}
	if b.plan.Loaded != nil && l.spend(2, unsafe.Sizeof(plan.Object{})) {
		l.hooks = append(l.hooks, plan.Object{Address: to, Plan: b.plan})
	}
}

// keepField gives a field that the file lacks the new world's value.
func (l *loader) keepField(r *savefile.Reader, b *binding, f *plan.Field, to, initial unsafe.Pointer) {
	place := unsafe.Add(to, f.Offset)
	switch {
	case initial != nil:
		f.Plan.At(place).Set(f.Plan.At(unsafe.Add(initial, f.Offset)))
		if f.IsSaved() && !f.Shared && f.Plan.Visited != nil {
			l.addedFields = append(l.addedFields, plan.Object{Address: place, Plan: f.Plan, Count: 1})
		}
	case f.Shared && !f.Skip && !f.Plan.IsReference() && r != nil && l.err == nil:
		l.err = fmt.Errorf("state: the save has a %s where a new world has none, so its shared field %s has no value; make that field a pointer to shared data",
			shortName(b.plan), f.Name)
	}
}

// A run is some values side by side.
type run struct {
	first unsafe.Pointer
	count int
}

func (r run) at(p *plan.Plan, i int) unsafe.Pointer {
	if r.first == nil || i >= r.count {
		return nil
	}
	return p.Index(r.first, i)
}

// values reads saved elements into an array of capacity room, of which to.count are in use.
func (l *loader) values(r *savefile.Reader, b *binding, to run, saved, room int, initial run) {
	stored, p := 0, b.plan
	if r != nil {
		stored = r.Stored(saved)
	}
	if b.saved.Kind == savefile.Byte && p.Kind == reflect.Uint8 && stored <= room && r != nil {
		copy(plan.Bytes(to.first, 0, uintptr(room)), r.Bytes(stored))
		return
	}
	for i := 0; i < stored && l.err == nil; i++ {
		if i < room {
			l.value(r, b, p.Index(to.first, i), initial.at(p, i))
		} else if at := r.Mark(); !r.SkipZero(b.saved) {
			l.fail(at, "is not zero, and the array now has only %d elements; keep its length, or give the new one another name and move the values with state.Migrate", room)
		}
	}
	for i := stored; i < min(to.count, room) && b.needsWork && p.Size > 0 && l.err == nil; i++ {
		l.value(nil, b, p.Index(to.first, i), initial.at(p, i))
	}
}

func (l *loader) array(r *savefile.Reader, b *binding, to, initial unsafe.Pointer) {
	p, length := b.plan.Elem, b.plan.Type.Len()
	l.values(r, b.inner, run{to, b.saved.Len}, b.saved.Len, length, run{initial, length})
	for i := b.saved.Len; i < length && initial != nil && p.Size > 0; i++ { // these are added
		p.At(p.Index(to, i)).Set(p.At(p.Index(initial, i)))
		if p.Visited != nil {
			l.addedFields = append(l.addedFields, plan.Object{Address: p.Index(to, i), Plan: p, Count: 1})
		}
	}
}

type laterStandIn struct {
	standIn      *plan.StandIn
	place, saved unsafe.Pointer
	at           savefile.Mark
}

func (l *loader) standIn(r *savefile.Reader, b *binding, to unsafe.Pointer) {
	if !l.spend(1, b.inner.plan.Size) {
		return
	}
	later := laterStandIn{standIn: b.standIn, place: to, saved: b.inner.plan.Make(1)}
	if r != nil {
		later.at = r.Mark()
	}
	l.value(r, b.inner, later.saved, nil)
	if b.inner.plan.Visited == nil {
		l.useStandIn(later)
	} else {
		l.standIns = append(l.standIns, later)
	}
}

func (l *loader) useStandIn(s laterStandIn) {
	if l.err != nil || !l.spend(1, uintptr(s.standIn.Cost(s.saved))) {
		return
	}
	if err := s.standIn.Load(s.place, s.saved); err != nil {
		l.fail(s.at, "%v", err)
	}
}
