package wire

import (
	"slices"
	"time"
)

const (
	// ChunkSize is the most bytes of a message in one packet.
	ChunkSize = MaxPacket - HeaderSize - TagSize - 8
	// maxWindow is how many chunks may be on their way, and how far past a missing one.
	maxWindow, minWindow, firstWindow = 256, 2, 8
	// maxBurst is how many chunks go out at one time.
	maxBurst = 16
	// maxQueueing is by how much chunks may lengthen the round trip, which input shares.
	maxQueueing = 30 * time.Millisecond

	firstChunk, lastChunk = 2, 1
)

// A Stream carries messages of any size, in order and each once. It goes as fast as it can
// without filling the queues on its way, so that input is not held up. The zero value is ready,
// and takes no message until Limit is set.
type Stream struct {
	// Limit is the most bytes in a message from the other end. Longer ones are dropped.
	Limit int

	// Sending.
	waiting  [][]byte
	taken    int // bytes of the first
	flight   []chunk
	first    int64 // the number of flight[0]
	window   float64
	trips    [8]time.Duration // of the latest chunks
	tripsAt  int
	shortest time.Duration
	ackedAt  time.Duration

	// Receiving.
	next     int64
	early    map[int64]chunk
	partial  []byte
	reading  bool
	messages [][]byte
	acksOwed int
}

type chunk struct {
	data   []byte
	flags  int64
	sentAt time.Duration
	sends  int
	acked  bool
}

// Send adds a message, which must not change afterward.
func (s *Stream) Send(message []byte) { s.waiting = append(s.waiting, message) }

// Abandon gives up the messages that have not gone out whole.
func (s *Stream) Abandon() { s.waiting, s.taken = nil, 0 }

// IsIdle reports whether the other end has all that was sent.
func (s *Stream) IsIdle() bool { return len(s.waiting) == 0 && len(s.flight) == 0 }

// Flush gives send each chunk that is due, in a draft of its own making. path is the link's.
func (s *Stream) Flush(now time.Duration, stats LinkStats, draft []byte, send func(inside []byte)) {
	if s.IsIdle() {
		s.window, s.shortest, s.trips = firstWindow, 0, [8]time.Duration{}
		return
	}
	s.window = max(s.window, minWindow)
	timeout := max(stats.RoundTrip, slices.Max(s.trips[:]))*5/4 + 2*stats.Spread + 40*time.Millisecond
	if stats.Trips == 0 && s.shortest == 0 {
		timeout = 300 * time.Millisecond
	}
	burst, inFlight := maxBurst, 0
	for _, c := range s.flight {
		if !c.acked && now-c.sentAt < timeout {
			inFlight++
		}
	}
	for i := 0; burst > 0 && inFlight < int(s.window) && (i < len(s.flight) || s.takeChunk()); i++ {
		c := &s.flight[i]
		if c.acked || c.sends > 0 && now-c.sentAt < timeout {
			continue
		}
		if c.sends > 0 && s.ackedAt < c.sentAt && now-s.ackedAt > 2*timeout { // nothing gets through
			s.window = max(s.window/2, minWindow)
		}
		c.sentAt = now
		c.sends++
		burst--
		inFlight++
		send(append(AppendNumber(draft, (s.first+int64(i))<<2|c.flags), c.data...))
	}
}

func (s *Stream) takeChunk() bool {
	if len(s.waiting) == 0 || len(s.flight) == maxWindow {
		return false
	}
	rest := s.waiting[0][s.taken:]
	c := chunk{data: rest[:min(len(rest), ChunkSize)]}
	if s.taken == 0 {
		c.flags = firstChunk
	}
	s.taken += len(c.data)
	if len(c.data) == len(rest) {
		c.flags |= lastChunk
		s.waiting, s.taken = slices.Delete(s.waiting, 0, 1), 0
	}
	s.flight = append(s.flight, c)
	return true
}

// ReadAck reads what AppendAck has written at the other end.
func (s *Stream) ReadAck(r *Reader, at time.Duration) {
	next, early := r.Number(s.first+int64(len(s.flight))), r.LengthPrefixed()
	for i := 0; i < len(s.flight) && r.OK(); i++ {
		bit := s.first + int64(i) - next
		if c := &s.flight[i]; !c.acked && (bit < 0 || bit/8 < int64(len(early)) && early[bit/8]>>(bit%8)&1 == 1) {
			c.acked, s.ackedAt = true, at
			s.adjustWindow(c, at)
		}
	}
	done := slices.IndexFunc(s.flight, func(c chunk) bool { return !c.acked })
	if done < 0 {
		done = len(s.flight)
	}
	s.flight, s.first = slices.Delete(s.flight, 0, done), s.first+int64(done)
}

// adjustWindow lets more chunks out while they come back as fast as ever, and fewer once even the
// fastest of the latest has waited in a queue. Loss says little, as radio loses packets at any rate.
func (s *Stream) adjustWindow(c *chunk, at time.Duration) {
	if c.sends != 1 {
		return
	}
	trip := max(at-c.sentAt, 1)
	if s.shortest == 0 || trip < s.shortest {
		s.shortest = trip
	}
	s.trips[s.tripsAt%len(s.trips)] = trip
	s.tripsAt++
	change := 1.0 // which doubles it in a round trip
	switch {
	case slices.Min(s.trips[:]) > s.shortest+maxQueueing || trip > s.shortest+3*maxQueueing:
		change = -0.5
	case trip > s.shortest+maxQueueing*2/3: // a queue, or only jitter
		change = 0.3
	}
	s.window = min(max(s.window+change, minWindow), maxWindow)
}

// ReadChunk reads the inside of a packet that Flush has made at the other end.
func (s *Stream) ReadChunk(r *Reader) {
	code := r.Number(1 << 50)
	number := code >> 2
	s.acksOwed = 4 // so that a lost one costs no time
	if _, has := s.early[number]; has || !r.OK() || number < s.next || number >= s.next+int64(min(maxWindow, s.Limit/ChunkSize+minWindow)) {
		return
	}
	if s.early == nil {
		s.early = map[int64]chunk{}
	}
	s.early[number] = chunk{data: slices.Clone(r.Rest()), flags: code & 3}
	for c, ok := s.early[s.next]; ok && len(s.messages) < maxWindow; c, ok = s.early[s.next] {
		delete(s.early, s.next)
		s.next++
		s.gather(c)
	}
}

func (s *Stream) gather(c chunk) {
	if c.flags&firstChunk != 0 {
		s.partial, s.reading = nil, true
	}
	if !s.reading || len(s.partial)+len(c.data) > s.Limit {
		s.partial, s.reading = nil, false
		return
	}
	s.partial = append(s.partial, c.data...)
	if c.flags&lastChunk != 0 {
		s.messages, s.partial, s.reading = append(s.messages, s.partial), nil, false
	}
}

// OwesAck reports whether a chunk has arrived lately.
func (s *Stream) OwesAck() bool { return s.acksOwed > 0 }

// AppendAck appends the number of the first chunk that is missing, and a bit for each from there on.
func (s *Stream) AppendAck(packet []byte) []byte {
	s.acksOwed--
	var early [maxWindow / 8]byte
	used := 0
	for number := range s.early {
		bit := number - s.next
		early[bit/8] |= 1 << (bit % 8)
		used = max(used, int(bit/8)+1)
	}
	return AppendLengthPrefixed(AppendNumber(packet, s.next), early[:used], len(early))
}

// Receive returns the next whole message, or nil.
func (s *Stream) Receive() (message []byte) {
	if len(s.messages) > 0 {
		message = s.messages[0]
		s.messages = slices.Delete(s.messages, 0, 1)
	}
	return message
}

// Partial returns as much as has arrived of the next message.
func (s *Stream) Partial() []byte { return s.partial }
