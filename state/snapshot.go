package state

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// A Snapshot is the state of a world at one moment. It notes the address and the
// bytes of all that the world reaches, and writes them back. So pointers into the
// world, closures and a library's internals all stay valid, and what was
// allocated since becomes garbage.
//
// The zero value is ready. Take reuses the snapshot's memory, and allocates
// nothing once that is large enough. A Snapshot must not be copied.
type Snapshot struct {
	regions  []region
	words    []uintptr        // a copy of each saved region in turn, from a whole word
	kept     []unsafe.Pointer // the garbage collector sees no pointer in words; these and the regions keep their targets
	maps     mapStore
	channels []savedChannel
	search   search
	checker  *Snapshot
}

// A region is some values of one type, side by side in memory.
type region struct {
	address unsafe.Pointer
	plan    *plan.Plan
	size    uintptr
	end     uintptr // by which it is found
	origin
	saved bool // if not, it cannot change and is only searched for links
}

// Take saves the state of a world, which must be a pointer. A slice is saved up to
// its capacity. The error names a field that cannot be saved; the snapshot is
// then empty.
func (s *Snapshot) Take(world any) error {
	s.reset()
	root, err := plan.World(world)
	if err != nil {
		return err
	}
	err = s.takeAll(root, world)
	if err == nil && s.search.troubled {
		// What lies past the length of a slice is saved if it can be, but is no cause
		// for an error. A second search, which stays within lengths, tells which it is.
		if s.checker == nil {
			s.checker = &Snapshot{search: search{checking: true}}
		}
		err = s.checker.takeAll(root, world)
		s.checker.reset()
	}
	if err != nil {
		s.reset()
	}
	return err
}

// reset empties the snapshot, and lets go of the world.
func (s *Snapshot) reset() {
	clear(s.regions)
	clear(s.kept)
	clear(s.channels)
	s.regions, s.words, s.kept, s.channels = s.regions[:0], s.words[:0], s.kept[:0], s.channels[:0]
	s.maps.reset()
	s.search.reset()
}

// copied returns the plan by which the region's bytes are copied.
func (r *region) copied() *plan.Plan {
	if r.parent < 0 {
		return r.plan.AsWorld
	}
	return r.plan
}

func (r *region) words() int { return int((r.size + plan.WordSize - 1) / plan.WordSize) }

func (s *Snapshot) save(r *region) {
	start, l := len(s.words), r.copied()
	for value := uintptr(0); value < r.size && l.Builders != nil; value += l.Size {
		for _, offset := range l.Builders { // with no room left, a builder goes on in new memory
			if text := (*[]byte)(unsafe.Add(r.address, value+offset)); cap(*text) > len(*text) {
				*text = slices.Clip(*text)
			}
		}
	}
	s.words = slices.Grow(s.words, r.words())[:start+r.words()]
	saved := unsafe.Pointer(&s.words[start])
	if l.Whole {
		copy(plan.Bytes(saved, 0, r.size), plan.Bytes(r.address, 0, r.size))
	}
	for value := uintptr(0); value < r.size && (!l.Whole || l.Kept != nil); value += l.Size {
		for _, offset := range l.Kept {
			s.kept = append(s.kept, *plan.Word(r.address, value+offset))
		}
		for i := 0; i < len(l.Spans) && !l.Whole; i++ {
			copy(plan.Bytes(saved, value+l.Spans[i].Offset, l.Spans[i].Size), plan.Bytes(r.address, value+l.Spans[i].Offset, l.Spans[i].Size))
		}
	}
}

// Restore puts the world back as it was when the snapshot was taken. It may be called
// any number of times, and does nothing for an empty snapshot. Call it only while none
// of the world's functions is running, such as a scheduler's callback.
//
// It writes only what has changed, so worlds on several goroutines may share data
// that none of them changes.
func (s *Snapshot) Restore() {
	start := 0
	for i := range s.regions {
		if r := &s.regions[i]; r.saved {
			r.restore(unsafe.Pointer(&s.words[start]))
			start += r.words()
		}
	}
	s.maps.restore()
	for _, c := range s.channels {
		c.restore()
	}
}

func (r *region) restore(saved unsafe.Pointer) {
	l := r.copied()
	if l.Whole && bytes.Equal(plan.Bytes(r.address, 0, r.size), plan.Bytes(saved, 0, r.size)) {
		return
	}
	for value := uintptr(0); value < r.size && (!l.Whole || l.Pointers != nil); value += l.Size {
		// The pointers go first and one by one, which tells the garbage collector of them.
		for _, offset := range l.Pointers {
			if place, pointer := plan.Word(r.address, value+offset), *plan.Word(saved, value+offset); *place != pointer {
				*place = pointer
			}
		}
		for i := 0; i < len(l.Spans) && !l.Whole; i++ {
			offset, size := value+l.Spans[i].Offset, l.Spans[i].Size
			if place := plan.Bytes(r.address, offset, size); !bytes.Equal(place, plan.Bytes(saved, offset, size)) {
				copy(place, plan.Bytes(saved, offset, size))
			}
		}
	}
	if l.Whole {
		copy(plan.Bytes(r.address, 0, r.size), plan.Bytes(saved, 0, r.size))
	}
}
