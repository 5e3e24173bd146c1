package inputs

import "github.com/steady-go/steady/netplay/internal/wire"

// The host's packet has a part for each seat, which starts with the low bits of its first tick. Between
// records is a run: how many ticks pass, and whether the part ends there. A guest answers with the low
// bits of how many ticks it has.
const tickBits = 16

const (
	// maxInFlight is how many ticks may be sent and not acknowledged. It keeps both ends'
	// numbers within the range of tickBits.
	maxInFlight = 1 << (tickBits - 3)
	// MaxUnused is how many ticks a guest takes beyond those that it has run.
	MaxUnused = maxInFlight
	// PartOverhead is the most bytes of a part that are not records.
	PartOverhead = 14
)

// AppendTick appends a tick's low bits.
func AppendTick(packet []byte, tick int64) []byte {
	return wire.Order.AppendUint16(packet, uint16(tick))
}

// ReadTick reads a tick that is close to near.
func ReadTick(r *wire.Reader, near int64) int64 { return wire.Expand(r.Fixed(2), tickBits, near) }

// A Sender sends a log to one machine. Each packet has all that is not acknowledged, so
// a lost one needs no repair. If that does not fit, it goes on in the next few.
type Sender struct {
	Acked int64
	next  int64
	parts int64
}

// Append appends a part, in about room bytes. A backlog is spread over maxParts packets, and
// then starts again from what is acknowledged.
func (s *Sender) Append(packet []byte, log *Log, room int, maxParts int64) []byte {
	tick := s.start(log, maxParts)
	return s.appendRecords(AppendTick(packet, tick), log, tick, room)
}

// Room returns the most room that the next part can use.
func (s *Sender) Room(log *Log) int {
	const runSize = 3
	first := log.search(s.Acked)
	return PartOverhead + len(log.data) - log.offset(first) + runSize*(len(log.entries)-first)
}

// Share divides free bytes among the parts of a packet: parts holds what each wants on entry, and what it
// gets on return. Small parts leave more for the rest. Each in turn gets room for the longest record, so all
// get through.
func Share(parts []int, free int, turn int64) {
	var wanted [8]int
	for i := range parts {
		wanted[i], parts[i] = parts[i], PartOverhead
		free -= PartOverhead
	}
	give := func(i, bytes int) {
		bytes = min(bytes, wanted[i]-parts[i], free)
		parts[i], free = parts[i]+bytes, free-bytes
	}
	give(int(turn%int64(len(parts))), MaxRecord)
	for range parts {
		needy := 0
		for i := range parts {
			needy += min(wanted[i]-parts[i], 1)
		}
		for i, each := 0, free/max(needy, 1); i < len(parts); i++ {
			give(i, each)
		}
	}
}

func (s *Sender) until(log *Log) int64 { return max(min(log.Len(), s.Acked+maxInFlight), s.Acked) }

// start returns the first tick of the next part.
func (s *Sender) start(log *Log, maxParts int64) int64 {
	if s.parts == 0 || s.parts >= maxParts || s.next < s.Acked || s.next >= s.until(log) {
		s.next, s.parts = s.Acked, 0
	}
	return s.next
}

func (s *Sender) appendRecords(packet []byte, log *Log, tick int64, room int) []byte {
	until, limit := s.until(log), len(packet)+room-PartOverhead
	s.next = until
	for i := log.search(tick); i < len(log.entries) && log.entries[i].tick < until; i++ {
		if len(packet)+len(log.record(i)) > limit {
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
