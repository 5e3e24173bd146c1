// Package checksum is the hash that sessions and replays take of a world. It sees what
// state.Hash sees, in the time of a few snapshots, and allocates nothing once it is warm.
//
// Replays store it under its [Name], so its results must never change.
package checksum

import (
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// Name is what files call this hash.
const Name = "checksum 1"

// A Hasher hashes worlds. The zero value is ready.
type Hasher struct {
	sum   uint64
	met   plan.Set      // the objects that have a number
	queue []plan.Object // to hash, breadth first
	err   error

	// Long runs of plain values are hashed once, however many hold them.
	runs    plan.Set
	runSums []uint64

	// While it takes a sample, it numbers nothing and follows references only to a fixed depth.
	sampling bool
	depth    int
	known    func(plan.Object) int // numbers objects in place of met

	inCopy  bool // what is being hashed is in a map or an interface
	entries []entry
	buffer  [bufferSize]byte
	hidden  func(plan.Object)

	sharing    plan.Sharing
	interfaces plan.InterfaceCache
	tables     plan.Tables
	listed     plan.Listed
	memory     peek.Memory
	names      map[reflect.Type]uint64
}

// Words that stand for a reference. Objects are numbered from firstNumber.
const (
	isNil = iota
	isShared
	isUnnumbered
	firstNumber
)

// Sum returns the hash of a world, which must be a pointer.
func (h *Hasher) Sum(world any) (uint64, error) {
	root, err := plan.World(world)
	if err != nil {
		return 0, err
	}
	defer h.listed.Reset()
	defer h.sharing.Reset()
	defer h.reset()
	if err := h.listed.Ask(world); err != nil {
		return 0, err
	}
	for again := h.sharing.Begin(root); again; again = h.sharing.Widen() {
		h.reset()
		h.refer(root)
		for _, o := range h.listed.Objects {
			h.refer(o)
		}
		for i := 0; i < len(h.queue) && !h.sharing.Incomplete(); i++ {
			h.contents(h.queue[i])
		}
	}
	return plan.Mix(h.sum, 0), h.err
}

func (h *Hasher) reset() {
	h.met.Reset()
	h.runs.Reset()
	h.tables.Reset()
	clear(h.queue)
	h.sum, h.queue, h.runSums, h.err = 0, h.queue[:0], h.runSums[:0], nil
}

func (h *Hasher) add(word uint64) { h.sum = mix(h.sum, word) }

// boxed is the Count of a queued value that is in an interface.
const boxed = -2

func (h *Hasher) contents(o plan.Object) {
	switch {
	case o.Count == boxed:
		h.copied(o.Address, o.Plan)
	case o.Count != plan.Opaque:
		h.values(o.Address, o.Plan, o.Count)
	case o.Plan.Kind == reflect.Map:
		entries := h.tables.Copy(o)
		h.set(entries.Keys, o.Plan.Key, entries.Values, o.Plan.Elem, entries.Count, true)
	default:
		c := (*peek.Channel)(o.Address)
		for i := range c.Length {
			h.copied(c.At(i, o.Plan.Elem.Size), o.Plan.Elem)
		}
	}
}

func (h *Hasher) copied(address unsafe.Pointer, p *plan.Plan) {
	was := h.inCopy
	h.inCopy = true
	h.values(address, p, 1)
	h.inCopy = was
}

// values adds some values that lie side by side.
func (h *Hasher) values(first unsafe.Pointer, p *plan.Plan, count int) {
	h.numbers(first, p, count)
	if p.Hashed == nil {
		return
	}
	for i := range count {
		value := p.Index(first, i)
		for k := range p.Hashed {
			h.part(unsafe.Add(value, p.Hashed[k].Offset), &p.Hashed[k])
		}
	}
}

func (h *Hasher) part(place unsafe.Pointer, part *plan.Part) {
	p := part.Plan
	if part.Shared && (!h.sharing.Need(h.interfaces.Shares(place, p, h.inCopy)) || !p.IsReference()) {
		return
	}
	switch {
	case part.Unordered && !part.Shared:
		h.unordered(place, p)
	case p.Kind == reflect.Pointer:
		h.pointer(*plan.Word(place, 0), p)
	case p.Kind == reflect.String:
		h.text(*(*string)(place))
	case p.Kind == reflect.Interface:
		h.inInterface(place, p)
	case p.Kind == reflect.Array:
		h.values(place, p.Elem, p.Type.Len())
	case p.IsTime:
		h.add(uint64((*time.Time)(place).Unix()))
		h.add(uint64((*time.Time)(place).Nanosecond()))
	case p.IsNarrowDigits:
		digits, wide := plan.WideDigits(p.At(place)), plan.For[[]uint64]()
		h.collection(h.interfaces.Target(unsafe.Pointer(&digits), wide), wide)
	case p.Hidden != nil:
		if h.hidden == nil {
			h.hidden = h.refer
		}
		p.Hidden(place, h.hidden)
	case p.Kind != reflect.Func:
		h.collection(h.interfaces.Target(place, p), p)
	}
}

func (h *Hasher) pointer(target unsafe.Pointer, p *plan.Plan) {
	o := plan.Object{Address: target, Plan: p.Elem, Count: 1}
	switch {
	case target == nil:
		h.add(isNil)
	case h.addShared(o):
	case p.Elem.IsNotFollowed():
		h.add(isNil) // a server has no image where a client has one
	case o.Plan.Size == 0, h.isForeign(target):
		h.add(isUnnumbered)
	default:
		h.refer(o)
	}
}

func (h *Hasher) isForeign(address unsafe.Pointer) bool {
	return !h.memory.IsGo(address) && !h.listed.Has(address)
}

// addShared reports whether an object is shared, and if so adds its path.
func (h *Hasher) addShared(o plan.Object) bool {
	if len(h.sharing.SharedFields) == 0 || o.Size() == 0 {
		return false
	}
	location, found := h.sharing.Find(o)
	if found {
		h.add(isShared)
		h.add(location.Hash())
	}
	return found
}

// collection adds a slice, a map or a channel.
func (h *Hasher) collection(o plan.Object, p *plan.Plan) {
	length := o.Count
	switch {
	case o.Address == nil:
		length = 0
	case p.Kind == reflect.Map:
		length = h.tables.Len(o)
	case p.Kind == reflect.Chan && peek.ErrChannels != nil:
		h.err, length = fmt.Errorf("state: a field of type %v %w", p.Type, peek.ErrChannels), 0
	case p.Kind == reflect.Chan:
		length = 0
		if c := (*peek.Channel)(o.Address); c.HoldsState() {
			length = int(c.Length)
		}
	}
	h.add(uint64(length))
	switch {
	case length == 0, h.addShared(o):
	case p.Kind != reflect.Slice:
		h.refer(o)
	case o.Plan.Size == 0, h.isForeign(o.Address):
	case o.Plan.Flat: // whether two of these share memory is an accident
		h.run(o)
	default:
		h.refer(o)
	}
}

// refer adds an object's number, and sees that its contents are hashed once.
func (h *Hasher) refer(o plan.Object) {
	if h.sampling {
		h.sampleObject(o)
		return
	}
	number, isNew := h.met.Add(o)
	h.add(uint64(firstNumber + number))
	switch {
	case !isNew:
	case o.Count == 1 && o.Plan.Hashed == nil:
		h.sum = mixNumbers(h.sum, o.Address, o.Plan.Numbers)
	default:
		h.queue = append(h.queue, o)
	}
}

func (h *Hasher) inInterface(place unsafe.Pointer, of *plan.Plan) {
	p, value := h.interfaces.Open(place, of)
	switch {
	case p == nil:
		h.add(isNil)
	case p.IsType && *plan.Word(value, 0) != nil:
		h.add(h.nameOf(plan.TypeAt(*plan.Word(value, 0))) + 1)
	case p.Kind == reflect.Pointer && p.Elem.IsNotFollowed():
		h.pointer(*plan.Word(value, 0), p)
	case p.Unhashed():
		h.add(isNil)
	default:
		h.add(h.nameOf(p.Type))
		h.inBox(value, p)
	}
}

func (h *Hasher) inBox(value unsafe.Pointer, p *plan.Plan) {
	switch {
	case p.Flat || p.Kind == reflect.Pointer:
		h.copied(value, p)
	case h.sampling:
		h.sampleObject(plan.Object{Address: value, Plan: p, Count: boxed})
	default:
		h.queue = append(h.queue, plan.Object{Address: value, Plan: p, Count: boxed})
	}
}

func (h *Hasher) nameOf(t reflect.Type) uint64 {
	hash, known := h.names[t]
	if !known {
		if h.names == nil {
			h.names = map[reflect.Type]uint64{}
		}
		hash = plan.MixText(0, plan.NameOf(t))
		h.names[t] = hash
	}
	return hash
}
