package checksum

import (
	"encoding/binary"
	"hash/crc32"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// A few numbers are mixed in one by one. Many are laid end to end, little-endian and with
// no padding, and go through CRC-32C, for which processors have an instruction. The choice
// depends on nothing that differs between processors.
const (
	manyBytes  = 256
	bufferSize = 4096
	longRun    = 1024 // bytes that are worth remembering the hash of
)

var (
	castagnoli   = crc32.MakeTable(crc32.Castagnoli)
	littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1
)

// mix adds a word to a hash. For any one word it is one to one, so a difference never heals by itself.
func mix(sum, word uint64) uint64 {
	x := (sum ^ word) * 0x9e3779b97f4a7c15
	return x ^ x>>32 + 1
}

// The bits of infinity. A NaN has more, and which ones depends on the processor.
const infinity64, infinity32 = 0x7ff << 52, 0xff << 23

// read returns a number's bits. All NaNs are one.
func read(place unsafe.Pointer, kind plan.NumberKind) uint64 {
	switch kind {
	case plan.Float64:
		bits := *(*uint64)(place)
		if bits<<1 > infinity64<<1 {
			return infinity64 + 1
		}
		return bits
	case plan.Bits64:
		return *(*uint64)(place)
	case plan.Float32:
		bits := *(*uint32)(place)
		if bits<<1 > infinity32<<1 {
			return infinity32 + 1
		}
		return uint64(bits)
	case plan.Bits16:
		return uint64(*(*uint16)(place))
	case plan.Bits8:
		return uint64(*(*uint8)(place))
	case plan.NarrowInt:
		return uint64(*(*int32)(place))
	default:
		return uint64(*(*uint32)(place))
	}
}

func mixNumbers(sum uint64, value unsafe.Pointer, numbers []plan.Number) uint64 {
	for _, n := range numbers {
		place := unsafe.Add(value, n.Offset)
		if n.Kind <= plan.Float64 && *(*uint64)(place)<<1 <= infinity64<<1 { // as most are, and read is too large to inline
			sum = mix(sum, *(*uint64)(place))
		} else {
			sum = mix(sum, read(place, n.Kind))
		}
	}
	return sum
}

// numbers adds the numbers in some values that lie side by side.
func (h *Hasher) numbers(first unsafe.Pointer, p *plan.Plan, count int) {
	if p.Packed == 0 {
		return
	}
	if count < 2 || count < manyBytes/p.Packed || p.Packed > bufferSize {
		for i := range count {
			h.sum = mixNumbers(h.sum, p.Index(first, i), p.Numbers)
		}
		return
	}
	var crc uint32
	for batch := bufferSize / p.Packed; count > 0; count -= batch {
		batch = min(batch, count)
		crc = crc32.Update(crc, castagnoli, h.pack(first, p, batch))
		if count > batch {
			first = p.Index(first, batch)
		}
	}
	h.add(uint64(crc))
}

// pack returns the numbers of some values, end to end. Often the memory is so already.
func (h *Hasher) pack(first unsafe.Pointer, p *plan.Plan, count int) []byte {
	if littleEndian && p.Dense && !hasNaN(first, p, count) {
		return plan.Bytes(first, 0, uintptr(count*p.Packed))
	}
	packed, at := h.buffer[:count*p.Packed], 0
	for _, n := range p.Numbers {
		packColumn(packed[at:], p.Packed, unsafe.Add(first, n.Offset), p, n.Kind, count)
		at += n.Kind.Width()
	}
	return packed
}

// packColumn writes one number of each value, a stride apart.
func packColumn(to []byte, stride int, first unsafe.Pointer, p *plan.Plan, kind plan.NumberKind, count int) {
	size := p.Size
	for i := range count {
		place, out := unsafe.Add(first, uintptr(i)*size), to[i*stride:]
		switch {
		case kind == plan.Bits8:
			out[0] = *(*uint8)(place)
		case kind <= plan.Float64 && *(*uint64)(place)<<1 <= infinity64<<1:
			binary.LittleEndian.PutUint64(out, *(*uint64)(place))
		case kind == plan.Bits32, kind == plan.Float32 && *(*uint32)(place)<<1 <= infinity32<<1:
			binary.LittleEndian.PutUint32(out, *(*uint32)(place))
		case kind == plan.Float32:
			binary.LittleEndian.PutUint32(out, uint32(read(place, kind)))
		case kind == plan.Bits16:
			binary.LittleEndian.PutUint16(out, *(*uint16)(place))
		default:
			binary.LittleEndian.PutUint64(out, read(place, kind))
		}
	}
}

// hasNaN relies on a NaN being the only float whose bits, without the sign, are over infinity's.
func hasNaN(first unsafe.Pointer, p *plan.Plan, count int) bool {
	size, end := p.Size, p.Size*uintptr(count)
	for _, n := range p.Numbers {
		for at := n.Offset; n.Kind == plan.Float64 && at < end; at += size {
			if *(*uint64)(unsafe.Add(first, at))<<1 > infinity64<<1 {
				return true
			}
		}
		for at := n.Offset; n.Kind == plan.Float32 && at < end; at += size {
			if *(*uint32)(unsafe.Add(first, at))<<1 > infinity32<<1 {
				return true
			}
		}
	}
	return false
}

// run adds a slice of plain values.
func (h *Hasher) run(o plan.Object) {
	if o.Count < longRun/(o.Plan.Packed+8*len(o.Plan.Hashed)+1) {
		h.values(o.Address, o.Plan, o.Count)
		return
	}
	number, isNew := h.runs.Add(o)
	if isNew {
		before := h.sum
		h.sum, h.runSums = 0, append(h.runSums, 0)
		h.values(o.Address, o.Plan, o.Count)
		h.runSums[number], h.sum = h.sum, before
	}
	h.add(h.runSums[number])
}

var bytePlan = plan.For[byte]()

func (h *Hasher) text(s string) {
	h.add(uint64(len(s)))
	if len(s) >= manyBytes {
		h.run(plan.Object{Address: unsafe.Pointer(unsafe.StringData(s)), Plan: bytePlan, Count: len(s)})
		return
	}
	for ; len(s) >= 8; s = s[8:] {
		h.add(binary.LittleEndian.Uint64([]byte(s[:8])))
	}
	var last uint64
	for i := range len(s) {
		last |= uint64(s[i]) << (8 * i)
	}
	h.add(last)
}
