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

func oneNaN64(bits uint64) uint64 {
	if bits<<1 > infinity64<<1 {
		return infinity64 + 1
	}
	return bits
}

func oneNaN32(bits uint32) uint32 {
	if bits<<1 > infinity32<<1 {
		return infinity32 + 1
	}
	return bits
}

// read returns a number's bits. All NaNs are one.
func read(place unsafe.Pointer, kind plan.NumberKind) uint64 {
	switch kind {
	case plan.Float64:
		return oneNaN64(*(*uint64)(place))
	case plan.Bits64:
		return *(*uint64)(place)
	case plan.Float32:
		return uint64(oneNaN32(*(*uint32)(place)))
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
	if littleEndian && p.Dense && !mayHaveNaN(first, p, count) {
		return plan.Bytes(first, 0, uintptr(count*p.Packed))
	}
	packed, at := h.buffer[:count*p.Packed], 0
	for _, n := range p.Numbers {
		packColumn(packed[at:], p.Packed, unsafe.Add(first, n.Offset), p, n.Kind, count)
		at += n.Kind.Width()
	}
	return packed
}

// packColumn writes one number of each value, a stride apart. Each kind has a loop of its own, for speed.
func packColumn(to []byte, stride int, first unsafe.Pointer, p *plan.Plan, kind plan.NumberKind, count int) {
	size, le := p.Size, binary.LittleEndian
	place := func(i int) unsafe.Pointer { return unsafe.Add(first, uintptr(i)*size) }
	switch kind {
	case plan.Float64:
		for i := range count {
			le.PutUint64(to[i*stride:], oneNaN64(*(*uint64)(place(i))))
		}
	case plan.Bits64:
		for i := range count {
			le.PutUint64(to[i*stride:], *(*uint64)(place(i)))
		}
	case plan.Float32:
		for i := range count {
			le.PutUint32(to[i*stride:], oneNaN32(*(*uint32)(place(i))))
		}
	case plan.Bits32:
		for i := range count {
			le.PutUint32(to[i*stride:], *(*uint32)(place(i)))
		}
	case plan.Bits16:
		for i := range count {
			le.PutUint16(to[i*stride:], *(*uint16)(place(i)))
		}
	case plan.Bits8:
		for i := range count {
			to[i*stride] = *(*uint8)(place(i))
		}
	default:
		for i := range count {
			le.PutUint64(to[i*stride:], read(place(i), kind))
		}
	}
}

// mayHaveNaN reports whether some floats have a NaN or an infinity. Adding one to the exponent
// of those alone carries into the sign, so it needs no branch.
func mayHaveNaN(first unsafe.Pointer, p *plan.Plan, count int) bool {
	const carry64, carry32 = 1 << 52, 1 << 23
	var found uint64
	size, end := p.Size, p.Size*uintptr(count)
	for _, n := range p.Numbers {
		at := n.Offset
		for ; n.Kind == plan.Float64 && at+3*size < end; at += 4 * size {
			a, b := *(*uint64)(unsafe.Add(first, at)), *(*uint64)(unsafe.Add(first, at+size))
			c, d := *(*uint64)(unsafe.Add(first, at+2*size)), *(*uint64)(unsafe.Add(first, at+3*size))
			found |= (a&infinity64 + carry64) | (b&infinity64 + carry64) | (c&infinity64 + carry64) | (d&infinity64 + carry64)
		}
		for ; n.Kind == plan.Float64 && at < end; at += size {
			found |= *(*uint64)(unsafe.Add(first, at))&infinity64 + carry64
		}
		for ; n.Kind == plan.Float32 && at < end; at += size {
			found |= uint64(*(*uint32)(unsafe.Add(first, at))&infinity32+carry32) << 32
		}
	}
	return found>>63 != 0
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
