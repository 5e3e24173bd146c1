package effects

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

// maxWaiting bounds the effects that wait on a machine that never asks for them.
const maxWaiting = 4096

// The statuses of an effect.
const (
	Predicted = iota
	Confirmed
	Cancelled
)

// An Effect reports a value that a tick added, and its status.
type Effect[E comparable] struct {
	Value  E
	Tick   int64
	Status uint8
}

// A Source is the part of the effects that lives in the world. A tick may overwrite it, so the record of what
// frames have received is kept outside, in its tracker.
type Source[E comparable] struct {
	tracker *tracker[E] // it must be the first field
	pending []Effect[E] `state:"-"` // added while it had no tracker
}

// unattachedUses counts the uses of sources that have no tracker, which tells a hub to look for them.
var unattachedUses atomic.Uint64

// Add adds an effect in a tick.
func (s *Source[E]) Add(tick int64, value E) {
	if s.tracker != nil {
		s.tracker.add(Effect[E]{Value: value, Tick: tick})
		return
	}
	unattachedUses.Add(1)
	s.pending = append(makeRoom(s.pending), Effect[E]{Value: value, Tick: tick})
}

func makeRoom[E comparable](effects []Effect[E]) []Effect[E] {
	if len(effects) == maxWaiting {
		return slices.Delete(effects, 0, maxWaiting/2)
	}
	return effects
}

// Changes returns what is new since the last call. At most the first confirmed ticks count as confirmed. The
// result is valid until the next call.
func (s *Source[E]) Changes(confirmed int64) (changes []Effect[E]) {
	if s.tracker != nil {
		return s.tracker.compare(confirmed)
	}
	unattachedUses.Add(1)
	for _, e := range s.pending { // with no session, each tick runs once
		changes = append(changes, e, Effect[E]{e.Value, e.Tick, Confirmed})
	}
	s.pending = s.pending[:0]
	return changes
}

// A tracker compares what the ticks have added with what has been reported to frames.
type tracker[E comparable] struct {
	_        struct{} `state:"-"` // it is not game state
	hub      *Hub
	happened []Effect[E]   // in the ticks from settled on
	reported []reported[E] // and not yet confirmed or cancelled
	changes  []Effect[E]
	settled  int64 // the ticks before this one have been reported in full
}

type reported[E comparable] struct {
	Effect[E]
	at      int64 // the tick in which it last was
	matched bool
}

func (c *tracker[E]) add(e Effect[E]) {
	if !c.hub.Muted && e.Tick >= c.settled {
		c.happened = append(makeRoom(c.happened), e)
	}
}

func (c *tracker[E]) rollBack(tick int64) {
	c.happened = slices.DeleteFunc(c.happened, func(e Effect[E]) bool { return e.Tick >= tick })
}

func (c *tracker[E]) restart() {
	c.happened, c.settled = c.happened[:0], 0
	for i := range c.reported {
		c.reported[i].at = -1 << 62
	}
}

func (c *tracker[E]) compare(confirmed int64) []Effect[E] {
	confirmed = min(confirmed, c.hub.Confirmed)
	c.changes = c.changes[:0]
	for i := range c.reported {
		c.reported[i].matched = false
	}
	// A rollback may move an effect by a few ticks. Those that stay put are matched first.
	for _, e := range c.happened {
		if !c.match(e, 0) {
			c.changes = append(c.changes, e)
		}
	}
	c.changes = slices.DeleteFunc(c.changes, func(e Effect[E]) bool { return c.match(e, c.hub.Slack) })
	for _, e := range c.changes {
		c.reported = append(c.reported, reported[E]{e, e.Tick, true})
	}
	c.reported = slices.DeleteFunc(c.reported, func(t reported[E]) bool {
		switch {
		case t.matched && t.at < confirmed:
			c.changes = append(c.changes, Effect[E]{t.Value, t.Tick, Confirmed})
		case !t.matched && (t.at+c.hub.Slack < c.hub.Next || c.hub.Ended):
			c.changes = append(c.changes, Effect[E]{t.Value, t.Tick, Cancelled})
		default:
			return false
		}
		return true
	})
	c.settled = max(c.settled, confirmed)
	c.happened = slices.DeleteFunc(c.happened, func(e Effect[E]) bool { return e.Tick < confirmed })
	return c.changes
}

// match finds an equal effect that has been reported, within slack ticks.
func (c *tracker[E]) match(e Effect[E], slack int64) bool {
	for i := range c.reported {
		if t := &c.reported[i]; !t.matched && t.Value == e.Value && t.at >= e.Tick-slack && t.at <= e.Tick+slack {
			t.matched, t.at = true, e.Tick
			return true
		}
	}
	return false
}

// attach gives the source at an address this tracker, or a new one if c is nil, and returns it.
func (c *tracker[E]) attach(source unsafe.Pointer, hub *Hub) anyTracker {
	s := (*Source[E])(source)
	if c == nil {
		c = &tracker[E]{hub: hub}
	}
	for _, e := range s.pending {
		c.add(e)
	}
	s.tracker, s.pending = c, nil
	return c
}

func (c *tracker[E]) isOf(hub *Hub) bool { return c != nil && c.hub == hub }
