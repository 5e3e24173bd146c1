package input

import "time"

const maxActions = 1 << 14

// A tally sums up events by action, until it is handed to a State.
type tally[A comparable] struct{ table[A, count] }

type count struct {
	Reading
	wasHeld bool // when the tally was last handed over
	stays   bool // its Axis is a position
}

func (t *tally[A]) add(e *event[A]) {
	if e.kind == releaseAll {
		for i := range t.rows {
			c := &t.rows[i].value
			if c.release(); !c.stays {
				c.Axis = 0
			}
		}
		return
	}
	c := t.find(e.action)
	if c == nil {
		if e.kind == release || len(t.rows) == maxActions {
			return
		}
		c = t.insert(e.action)
	}
	switch e.kind {
	case press:
		if !c.Held {
			c.Presses++
			c.Down, c.Held = true, true
		}
	case release:
		c.release()
	case move:
		c.Moved += e.value
	default:
		c.Axis, c.stays = e.value, e.kind == point
	}
}

func (c *count) release() {
	if c.Held {
		c.Held, c.Released = false, true
	}
}

// discard keeps only where each action has ended up.
func (t *tally[A]) discard() {
	for i := range t.rows {
		c := &t.rows[i].value
		c.Reading = Reading{Down: c.Held, Held: c.Held, Released: c.wasHeld && !c.Held, Axis: c.Axis}
	}
}

// hand makes the tally the next step of s, and starts the one after.
func (t *tally[A]) hand(s *State[A], elapsed time.Duration) {
	s.next(elapsed)
	for i := range t.rows {
		row := &t.rows[i]
		s.Put(row.key, row.value.Reading)
	}
	t.keep(func(c *count) bool {
		c.Reading, c.wasHeld = Reading{Down: c.Held, Held: c.Held, Axis: c.Axis}, c.Held
		return c.Reading != Reading{}
	})
}
