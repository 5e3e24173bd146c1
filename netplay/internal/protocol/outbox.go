package protocol

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/wire"
)

// A Peer is a netplay.Peer.
type Peer uint64

// maxUnsent is how many packets wait for a caller who does not take them.
const maxUnsent = 2048

// An Outbox holds packets until they are sent.
type Outbox struct {
	data    []byte
	packets []outgoing
	taken   int
	draft   [wire.MaxPacket]byte // for making one
}

type outgoing struct {
	to         Peer
	start, end int
}

func (o *Outbox) add(to Peer, packet []byte) {
	if len(packet) > 0 {
		o.packets = append(o.packets, outgoing{to, len(o.data), len(o.data) + len(packet)})
		o.data = append(o.data, packet...)
	}
}

// Take returns the next packet, or nil. It is valid until Tidy.
func (o *Outbox) Take() (Peer, []byte) {
	if o.taken == len(o.packets) {
		return 0, nil
	}
	p := o.packets[o.taken]
	o.taken++
	return p.to, o.data[p.start:p.end:p.end]
}

// Tidy reuses the memory of the packets, once all have been taken.
func (o *Outbox) Tidy() {
	if o.taken == len(o.packets) || len(o.packets) > maxUnsent {
		o.data, o.packets, o.taken = o.data[:0], o.packets[:0], 0
	}
}

// addChunks adds the chunks of a stream that are due.
func (o *Outbox) addChunks(to Peer, link *wire.Link, stream *wire.Stream, now time.Duration) {
	stream.Flush(now, link.LinkStats, link.Begin(o.draft[:0], wire.IsChunk), func(chunk []byte) { o.add(to, link.Seal(chunk, now)) })
}
