package checksum

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// The entries of a map, and the elements of an unordered slice, are put in the order of a
// sample: a hash of what each reaches within a few references. Entries with equal samples have
// no order, so they count by their samples alone.
const sampleDepth, sampleValues = 3, 8

type entry struct {
	sample uint64
	index  int
}

var nothing = plan.For[struct{}]()

func (h *Hasher) unordered(place unsafe.Pointer, p *plan.Plan) {
	o := h.interfaces.Target(place, p)
	if p.Kind == reflect.Array {
		o = plan.Object{Address: place, Plan: p.Elem, Count: p.Type.Len()}
	}
	h.add(uint64(o.Count))
	if o.Count > 0 && !h.isForeign(o.Address) && (o.Plan.Flat || !h.sampling) {
		h.set(o.Address, o.Plan, o.Address, nothing, o.Count, h.inCopy && p.Kind == reflect.Array)
	}
}

// set adds entries whose order means nothing.
func (h *Hasher) set(keys unsafe.Pointer, key *plan.Plan, values unsafe.Pointer, value *plan.Plan, count int, inCopy bool) {
	was, start := h.inCopy, len(h.entries)
	h.inCopy = inCopy
	var total uint64
	for i := range count {
		sample := h.sample(0, key.Index(keys, i), key)
		if value.Flat || !key.Flat || hasFloat(key) { // otherwise the key tells it from all others
			sample = h.sample(sample, value.Index(values, i), value)
		}
		total += sample
		if !key.Flat || !value.Flat {
			h.entries = append(h.entries, entry{sample, i})
		}
	}
	h.add(total)
	entries := h.entries[start:]
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.sample, b.sample) })
	for i, e := range entries {
		if (i == 0 || entries[i-1].sample != e.sample) && (i == len(entries)-1 || entries[i+1].sample != e.sample) {
			h.values(key.Index(keys, e.index), key, 1)
			h.values(value.Index(values, e.index), value, 1)
		}
	}
	h.entries, h.inCopy = h.entries[:start], was
}

func hasFloat(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Numbers, func(n plan.Number) bool { return n.Kind == plan.Float64 || n.Kind == plan.Float32 })
}

// sample adds a value to a sample, and changes nothing else.
func (h *Hasher) sample(sample uint64, address unsafe.Pointer, p *plan.Plan) uint64 {
	sum, was := h.sum, h.sampling
	h.sum, h.sampling = sample, true
	h.values(address, p, 1)
	sample, h.sum, h.sampling = plan.Mix(h.sum, 0), sum, was
	return sample
}

// Sample returns a hash by which to order values that hold addresses. number gives each
// object that has a place already a number, and others −1.
func (h *Hasher) Sample(address unsafe.Pointer, p *plan.Plan, number func(plan.Object) int) uint64 {
	h.known = number
	return h.sample(0, address, p)
}

func (h *Hasher) sampleObject(o plan.Object) {
	number := h.met.Number(o)
	if h.known != nil && o.Count != boxed {
		number = h.known(o)
	}
	h.add(uint64(firstNumber + number))
	if number >= 0 || h.depth == sampleDepth || o.Count == plan.Opaque {
		return
	}
	h.depth++
	was := h.inCopy
	h.inCopy = o.Count == boxed
	h.values(o.Address, o.Plan, min(max(o.Count, 1), sampleValues))
	h.inCopy = was
	h.depth--
}
