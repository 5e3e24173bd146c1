package wire

import (
	"crypto/hmac"
	"crypto/sha256"
	"hash"
	"time"
)

const (
	// HeaderSize is that of a sealed packet's flags and number.
	HeaderSize = 3
	// TagSize is that of its end.
	TagSize = 4

	maxRoundTrip = 2 * time.Second
	lossWindow   = 32 // packets, after which one that is missing counts as lost
)

// A Link is one end of a connection. It numbers and seals what it sends, and accepts
// only what the other end sealed, each packet once and none after a newer one.
type Link struct {
	Path

	sending, receiving hash.Hash
	scratch            [sha256.Size]byte

	sent    int64 // packets
	sentAt  [256]time.Duration
	newest  int64  // the number of the newest packet received
	arrived uint64 // a bit for it and for each before it

	echoEvery int64
	echo      int64         // the packet that waits to be echoed, or -1
	echoAt    time.Duration // when it came
}

// A Path is what has been measured of a connection.
type Path struct {
	RoundTrip, Spread time.Duration // the mean, and the mean distance from it
	Loss              float64       // of incoming packets
	Trips             int           // how many have been measured, up to 16
}

func newLink(sending, receiving []byte, echoEvery int64) *Link {
	return &Link{
		sending: hmac.New(sha256.New, sending), receiving: hmac.New(sha256.New, receiving),
		newest: -1, arrived: 1<<64 - 1, echoEvery: echoEvery, echo: -1,
	}
}

// Sent returns how many packets have been sealed.
func (l *Link) Sent() int64 { return l.sent }

// Begin appends the start of a packet.
func (l *Link) Begin(data []byte, flags byte) []byte {
	return Order.AppendUint16(append(data, flags), uint16(l.sent))
}

// Seal ends a packet, which is sent at the given real time.
func (l *Link) Seal(packet []byte, now time.Duration) []byte {
	packet = append(packet, l.tag(l.sending, l.sent, packet)...)
	l.sentAt[uint8(l.sent)] = now
	l.sent++
	return packet
}

// tag covers the whole number, so an old packet does not pass when its low bits come round.
func (l *Link) tag(mac hash.Hash, number int64, packet []byte) []byte {
	mac.Reset()
	mac.Write(Order.AppendUint64(l.scratch[:0], uint64(number)))
	mac.Write(packet)
	return mac.Sum(l.scratch[:0])[:TagSize]
}

// Open returns the inside of a packet, if it is the newest from the other end.
func (l *Link) Open(packet []byte, at time.Duration) (flags byte, inside Reader, ok bool) {
	end := len(packet) - TagSize
	if end < HeaderSize {
		return 0, inside, false
	}
	number := Expand(uint64(Order.Uint16(packet[1:])), 16, l.newest)
	if !hmac.Equal(l.tag(l.receiving, number, packet[:end]), packet[end:]) {
		return 0, inside, false
	}
	if number <= l.newest { // it says nothing that the newer one did not
		l.arrived |= 1 << (l.newest - number)
		return 0, inside, false
	}
	for i := int64(0); i < min(number-l.newest, 256) && l.newest >= 0; i++ {
		l.arrived <<= 1
		l.Loss += (float64(^l.arrived>>lossWindow&1) - l.Loss) / 200
	}
	l.arrived |= 1
	l.newest = number
	// Packets are picked by their number. Whichever came last would more often be a fast one.
	if number%l.echoEvery == 0 || number < 30 {
		l.echo, l.echoAt = number, at
	}
	return packet[0], NewReader(packet[HeaderSize:end]), true
}

// WantsEcho reports whether a packet waits to be echoed. One in so many does, and each of
// the first.
func (l *Link) WantsEcho() bool { return l.echo >= 0 }

// AppendEcho appends which packet that is, and how long ago it came.
func (l *Link) AppendEcho(packet []byte, now time.Duration) []byte {
	packet, l.echo = append(packet, byte(l.echo)), -1
	return AppendTime(packet, now-l.echoAt)
}

// ReadEcho returns the round trip that an echo shows, and whether it is a usual one.
// A packet that was held up says little about when it was sent.
func (l *Link) ReadEcho(r *Reader, at time.Duration) (trip time.Duration, usual bool) {
	sentAt := l.sentAt[r.Fixed(1)]
	trip = max(at-sentAt-r.Time(), 0)
	if !r.OK() || trip > maxRoundTrip {
		return 0, false
	}
	usual = l.Trips < 4 || trip <= l.RoundTrip+3*l.Spread+10*time.Millisecond
	l.Trips = min(l.Trips+1, 16)
	l.RoundTrip += (trip - l.RoundTrip) / time.Duration(l.Trips)
	l.Spread += ((trip - l.RoundTrip).Abs() - l.Spread) / time.Duration(l.Trips)
	return trip, usual
}
