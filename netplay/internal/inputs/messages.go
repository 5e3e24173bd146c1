package inputs

import (
	"slices"

	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	// MessageRate is how many bytes of messages a tick's record takes. Input is sent again until
	// it has arrived, so more would crowd out the keys.
	MessageRate = 96
	// MaxWaiting bounds the bytes of the messages that wait for a record.
	MaxWaiting = 4096

	partOverhead        = 3
	firstPart, lastPart = 2, 1
)

// An Outbox holds a player's messages until records have taken them. They are then input like any
// other: predicted, rolled back, sent until they have arrived, and recorded. The zero value is empty.
type Outbox struct {
	waiting [][]byte
	taken   int // bytes of the first
	size    int
}

// Add adds a copy of a message, and reports whether there is room.
func (o *Outbox) Add(message []byte) bool {
	if o.size+len(message)+partOverhead > MaxWaiting {
		return false
	}
	o.waiting, o.size = append(o.waiting, slices.Clone(message)), o.size+len(message)+partOverhead
	return true
}

// IsEmpty reports whether no message waits.
func (o *Outbox) IsEmpty() bool { return len(o.waiting) == 0 }

// Restart sends the first message from its start, as its earlier parts are lost.
func (o *Outbox) Restart() { o.taken = 0 }

// Append adds to a record as much as it has room for.
func (o *Outbox) Append(record []byte) []byte {
	for end := min(len(record)+MessageRate, MaxRecord); len(o.waiting) > 0 && end-len(record) > partOverhead; {
		rest := o.waiting[0][o.taken:]
		part := rest[:min(len(rest), end-len(record)-partOverhead)]
		code := len(part) << 2
		if o.taken == 0 {
			code |= firstPart
		}
		o.taken += len(part)
		if len(part) == len(rest) {
			code |= lastPart
			o.size, o.taken, o.waiting = o.size-o.taken-partOverhead, 0, slices.Delete(o.waiting, 0, 1)
		}
		record = append(wire.AppendNumber(wire.AppendNumber(record, other(otherSpecial, specialMessage)), code), part...)
	}
	return record
}

func (p *Player) readPart(r *wire.Reader) {
	code := r.Number(MaxRecord<<2 | firstPart | lastPart)
	part := r.Bytes(int(code >> 2))
	if code&firstPart != 0 {
		p.Partial = []byte{}
	}
	if p.checking || p.Partial == nil || len(p.Partial)+len(part) > MaxMessage {
		p.Partial = nil
		return
	}
	p.Partial = append(slices.Clip(p.Partial), part...)
	if code&lastPart != 0 {
		p.Messages, p.Partial = append(p.Messages, p.Partial), nil
	}
}
