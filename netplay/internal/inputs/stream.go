package inputs

import "github.com/steady-go/steady/netplay/internal/wire"

// A packet has a part for each player. It starts with two bytes: a bit that says whether
// records follow, and the low bits of a tick. That is the first record's or, with none,
// how many the sender has. Between records is a run: how many ticks pass, and whether
// the part ends there.
const tickBits = 15

const (
	// maxInFlight is how many ticks may be sent and not acknowledged. It keeps both ends'
	// numbers within the range of tickBits.
	maxInFlight = 1 << (tickBits - 2)
	// MaxUnused is how many ticks a guest takes beyond those that it has run.
	MaxUnused = maxInFlight
	// PartOverhead is the most bytes of a part that are not records.
	PartOverhead = 8
)

// AppendAck appends a part that says how many records have come.
func AppendAck(packet []byte, length int64) []byte {
	return wire.Order.AppendUint16(packet, uint16(length<<1))
}

// ReadPart reads the start of a part. near is close to its tick.
func ReadPart(r *wire.Reader, near int64) (tick int64, hasRecords bool) {
	bits := r.Fixed(2)
	return wire.Expand(bits>>1, tickBits, near), bits&1 == 1
}

// A Sender sends a log to one machine. Each packet has all that is not acknowledged, so
// a lost one needs no repair. If that does not fit, it goes on in the next few.
type Sender struct {
	Acked int64
	next  int64
	parts int64
}

// Append appends a part with the records before until, in about room bytes. A backlog
// is spread over maxParts packets, and then starts again from what is acknowledged.
func (s *Sender) Append(packet []byte, log *Log, until int64, room int, maxParts int64) []byte {
	until = max(min(until, log.Len(), s.Acked+maxInFlight), s.Acked)
	tick := s.next
	if s.parts == 0 || s.parts >= maxParts || tick < s.Acked || tick >= until {
		tick, s.parts = s.Acked, 0
	}
	limit := len(packet) + room - PartOverhead
	packet = wire.Order.AppendUint16(packet, uint16(tick<<1|1))
	s.next = until
	for i := log.search(tick); i < len(log.entries) && log.entries[i].tick < until; i++ {
		if len(packet)+len(log.record(i)) > limit+2 {
			s.next = log.entries[i].tick
			break
		}
		if passed := log.entries[i].tick - tick; passed > 0 {
			packet = wire.AppendNumber(packet, passed<<3+codeRun)
		}
		packet, tick = append(packet, log.record(i)...), log.entries[i].tick
	}
	s.parts++
	if s.next == until {
		s.parts = 0
	}
	return wire.AppendNumber(packet, (s.next-tick)<<3+4+codeRun)
}

// Read reads the records of a part that starts at tick, and adds those that come next
// and are before limit. They are checked by applying them to scratch.
func (l *Log) Read(r *wire.Reader, tick, limit int64, scratch *Player, fromHost bool) {
	for start := r.Rest(); r.OK(); {
		size := len(start) - len(r.Rest())
		code := r.Number(maxCode)
		if code&3 != codeRun {
			scratch.apply(code, r, fromHost)
			continue
		}
		passed := code >> 3
		if !r.OK() || size > MaxRecord || size > 0 && passed == 0 {
			r.Fail()
			return
		}
		if tick == l.length && tick < limit && passed > 0 {
			l.Add(start[:size])
		}
		if tick < l.length {
			l.Extend(min(tick+passed, limit))
		}
		if code&4 != 0 {
			return
		}
		tick, start = tick+passed, r.Rest()
	}
}
