package wire

import (
	"crypto/cipher"
	"time"

	"golang.org/x/crypto/chacha20poly1305"
)

const (
	// HeaderSize is the size of a sealed packet's flags and number.
	HeaderSize = 3
	// TagSize is the size of its authentication tag.
	TagSize = chacha20poly1305.Overhead
	// MaxRoundTrip is the longest that a link measures, apart from some room for jitter.
	MaxRoundTrip = 2 * time.Second

	// IsChunk is the flag of a packet that carries a part of a [Stream]. Those are numbered apart,
	// and may come in any order.
	IsChunk = 0x40

	lossWindow = 32 // packets, after which one that is missing counts as lost
)

// A Link is one end of a connection. It numbers and encrypts what it sends, and accepts
// only what the other end sealed: each packet once, and none after a newer one.
type Link struct {
	LinkStats
	// EchoAll is for while the other end waits for a reading of the clock.
	EchoAll bool

	// These are Noise's transport ciphers. Its own type for them allocates a nonce for each packet.
	sending, receiving cipher.AEAD
	nonce              [chacha20poly1305.NonceSize]byte
	header             [HeaderSize]byte
	opened             [MaxPacket]byte

	sent    int64        // packets
	sentAt  [1024]uint32 // in timeUnits
	newest  int64        // the number of the newest packet received
	arrived uint64       // a bit for it and for each before it

	chunksSent, newestChunk int64

	echoEvery int64
	echo      int64         // the packet that waits to be echoed, or -1
	echoAt    time.Duration // when it came
}

// LinkStats are the measurements of a connection.
type LinkStats struct {
	RoundTrip, Spread time.Duration // the mean, and the mean distance from it
	Loss              float64       // of incoming packets
	Trips             int           // how many have been measured, up to 16
}

func newLink(sending, receiving [32]byte, echoEvery int64) *Link {
	l := &Link{newest: -1, arrived: 1<<64 - 1, echoEvery: echoEvery, echo: -1}
	l.sending, _ = chacha20poly1305.New(sending[:]) // the keys have the right size
	l.receiving, _ = chacha20poly1305.New(receiving[:])
	return l
}

// Sent returns how many packets have been sealed, besides chunks.
func (l *Link) Sent() int64 { return l.sent }

// Begin appends the start of a packet.
func (l *Link) Begin(data []byte, flags byte) []byte { return append(data, flags, 0, 0) }

// nonceOf has the whole number, so an old packet does not pass when its low bits come round.
func (l *Link) nonceOf(flags byte, number int64) []byte {
	Order.PutUint64(l.nonce[4:], uint64(number)|uint64(flags&IsChunk)<<56)
	return l.nonce[:]
}

// Seal ends a packet, which is sent at the given real time.
func (l *Link) Seal(packet []byte, now time.Duration) []byte {
	count := &l.chunksSent
	if packet[0]&IsChunk == 0 {
		count, l.sentAt[l.sent%int64(len(l.sentAt))] = &l.sent, uint32(now/timeUnit)
	}
	Order.PutUint16(packet[1:], uint16(*count))
	l.header = [HeaderSize]byte(packet)
	packet = l.sending.Seal(packet[:HeaderSize], l.nonceOf(packet[0], *count), packet[HeaderSize:], l.header[:])
	*count++
	return packet
}

// Open returns the inside of a packet, if it is a chunk or the newest from the other end. It is
// valid until the next.
func (l *Link) Open(packet []byte, at time.Duration) (flags byte, inside Reader, ok bool) {
	if len(packet) < HeaderSize+TagSize || len(packet) > MaxPacket {
		return 0, inside, false
	}
	flags, near := packet[0], l.newest
	if flags&IsChunk != 0 {
		near = l.newestChunk
	}
	number := Expand(uint64(Order.Uint16(packet[1:])), 16, near)
	opened, err := l.receiving.Open(l.opened[:0], l.nonceOf(flags, number), packet[HeaderSize:], packet[:HeaderSize])
	if err != nil {
		return 0, inside, false
	}
	if flags&IsChunk != 0 {
		l.newestChunk = max(l.newestChunk, number)
		return flags, NewReader(opened), true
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
	if l.EchoAll || number%l.echoEvery == 0 || number < 30 || at-l.echoAt > time.Second/2 {
		l.echo, l.echoAt = number, at
	}
	return flags, NewReader(opened), true
}

// WantsEcho reports whether a packet waits to be echoed. One in echoEvery is echoed, and so are the first 30
// and any after a long gap.
func (l *Link) WantsEcho() bool { return l.echo >= 0 }

// AppendEcho appends which packet that is, and how long ago it came.
func (l *Link) AppendEcho(packet []byte, now time.Duration) []byte {
	packet, l.echo = Order.AppendUint16(packet, uint16(l.echo)), -1
	return AppendTime(packet, now-l.echoAt)
}

// ReadEcho returns the round trip that an echo shows, and whether it is a usual one.
// A packet that was held up says little about when it was sent.
func (l *Link) ReadEcho(r *Reader, at time.Duration) (trip time.Duration, usual bool) {
	sentAt := l.sentAt[r.Fixed(2)%uint64(len(l.sentAt))]
	trip = max(time.Duration(int32(uint32(at/timeUnit)-sentAt))*timeUnit-r.Time(), 0)
	if !r.OK() || trip > MaxRoundTrip+MaxRoundTrip/20 {
		return 0, false
	}
	usual = l.Trips < 4 || trip <= l.RoundTrip+3*l.Spread+10*time.Millisecond
	l.Trips = min(l.Trips+1, 16)
	l.RoundTrip += (trip - l.RoundTrip) / time.Duration(l.Trips)
	l.Spread += ((trip - l.RoundTrip).Abs() - l.Spread) / time.Duration(l.Trips)
	return trip, usual
}
