package state

import "github.com/steady-go/steady/internal/fields"

// A savedChannel is a channel's place in its buffer. The buffer is saved as a region.
type savedChannel struct {
	target                *fields.Channel
	length, send, receive uint
	closed                uint32
}

func (s *Snapshot) followChannel(c *fields.Channel, from *origin) (problem string) {
	switch {
	case !fields.CanReadChannels():
		return `is a channel, which cannot be saved with this version of Go; upgrade steady, or tag the field state:"-"`
	case c.Capacity == 0 || c.Timer != nil: // it only carries messages
		return ""
	case c.Receivers[0] != nil || c.Senders[0] != nil:
		return `is a channel on which a goroutine waits, so it is not the game's alone; tag the field state:"-"`
	}
	s.channels = append(s.channels, savedChannel{c, c.Length, c.Send, c.Receive, c.Closed})
	s.add(c.Buffer, from.link.elementLayout(), int(c.Capacity), from)
	return ""
}

func (c savedChannel) restore() {
	if t := c.target; c != (savedChannel{t, t.Length, t.Send, t.Receive, t.Closed}) {
		t.Length, t.Send, t.Receive, t.Closed = c.length, c.send, c.receive, c.closed
	}
}
