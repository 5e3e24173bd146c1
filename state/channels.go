package state

import (
	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
)

// A savedChannel is a channel's place in its buffer. The buffer is saved as a region.
type savedChannel struct {
	target                *peek.Channel
	length, send, receive uint
	closed                uint32
}

func (s *Snapshot) followChannel(c *peek.Channel, from *origin) (problem string) {
	switch {
	case peek.ErrChannels != nil:
		return peek.ErrChannels.Error()
	case !c.HoldsState():
		return ""
	case c.HasWaiters():
		return plan.Awaited
	}
	s.channels = append(s.channels, savedChannel{c, c.Length, c.Send, c.Receive, c.Closed})
	s.add(c.Buffer, from.link.Plan.Elem, int(c.Capacity), from)
	return ""
}

func (c savedChannel) restore() {
	if t := c.target; c != (savedChannel{t, t.Length, t.Send, t.Receive, t.Closed}) {
		t.Length, t.Send, t.Receive, t.Closed = c.length, c.send, c.receive, c.closed
	}
}
