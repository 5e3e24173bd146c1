package wire

import (
	"encoding/binary"
	"time"
)

// MaxPacket is the most bytes in a packet.
const MaxPacket = 1199

// Order is the byte order of fixed-size numbers.
var Order = binary.LittleEndian

// A Reader reads a packet. After anything is missing or out of range it gives zeros,
// so a caller reads on and asks OK once.
type Reader struct {
	data []byte
	bad  bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// OK reports whether all has been well so far.
func (r *Reader) OK() bool { return !r.bad }

// Fail marks the packet as bad.
func (r *Reader) Fail() { r.data, r.bad = nil, true }

// Rest returns what has not been read.
func (r *Reader) Rest() []byte { return r.data }

// Bytes returns the next n bytes, or nil.
func (r *Reader) Bytes(n int) (taken []byte) {
	if n > len(r.data) {
		r.Fail()
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

// Fixed returns a number of size bytes, up to 8.
func (r *Reader) Fixed(size int) uint64 {
	var number [8]byte
	copy(number[:], r.Bytes(size))
	return Order.Uint64(number[:])
}

// Number returns a varint that is at most limit.
func (r *Reader) Number(limit int64) int64 {
	value, size := binary.Uvarint(r.data)
	if size <= 0 || value > uint64(limit) {
		r.Fail()
		return 0
	}
	r.data = r.data[size:]
	return int64(value)
}

// LengthPrefixed returns bytes that follow their length.
func (r *Reader) LengthPrefixed() []byte { return r.Bytes(int(r.Number(MaxPacket))) }

// AppendNumber appends what Reader.Number reads. It must not be negative.
func AppendNumber[N ~int | ~int64](data []byte, n N) []byte {
	return binary.AppendUvarint(data, uint64(n))
}

// AppendLengthPrefixed appends what Reader.LengthPrefixed reads, cut to limit bytes.
func AppendLengthPrefixed[T string | []byte](data []byte, field T, limit int) []byte {
	field = field[:min(len(field), limit)]
	return append(AppendNumber(data, len(field)), field...)
}

// timeUnit is how finely times are sent.
const timeUnit = 250 * time.Microsecond

// Time returns a length of time.
func (r *Reader) Time() time.Duration { return time.Duration(r.Number(1<<42)) * timeUnit }

// AppendTime appends what Reader.Time reads, up to 34 years.
func AppendTime(data []byte, t time.Duration) []byte {
	return AppendNumber(data, (min(max(t, 0), timeUnit<<42)+timeUnit/2)/timeUnit)
}

// Expand returns the number nearest to near that has the given low bits. That is how a
// counter that never wraps is sent in one or two bytes.
func Expand(low uint64, bits uint, near int64) int64 {
	return near + int64((low-uint64(near))<<(64-bits))>>(64-bits)
}
