package input

import (
	"time"

	"github.com/steady-go/steady/internal/actions"
)

const maxActions = actions.Max

// An accumulator sums events by action until they are flushed to a State.
type accumulator[A comparable] struct{ table[A, count] }

type count struct {
	Reading
	wasHeld    bool // at the last flush
	isPosition bool // Axis came from SetPosition, so ReleaseAll keeps it
}

func (t *accumulator[A]) add(e *event[A]) {
	if e.kind == releaseAll {
		for i := range t.rows {
			t.rows[i].value.reset()
		}
		return
	}
	c := t.find(e.action)
	if c == nil {
		if e.kind == release || e.kind == reset || len(t.rows) == maxActions {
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
	case reset:
		c.reset()
	case move:
		c.Moved += e.value
	default:
		c.Axis, c.isPosition = e.value, e.kind == setPosition
	}
}

func (c *count) release() {
	if c.Held {
		c.Held, c.Released = false, true
	}
}

func (c *count) reset() {
	c.release()
	if !c.isPosition {
		c.Axis = 0
	}
}

// discard drops presses and movement, and keeps each action's final state.
func (t *accumulator[A]) discard() {
	for i := range t.rows {
		c := &t.rows[i].value
		c.Reading = Reading{Down: c.Held, Held: c.Held, Released: c.wasHeld && !c.Held, Axis: c.Axis}
	}
}

// flush advances s by one tick or frame, stores the sums in it, and resets them.
func (t *accumulator[A]) flush(s *State[A], elapsed time.Duration) {
	s.inner().Next(elapsed)
	for i := range t.rows {
		row := &t.rows[i]
		s.Put(row.key, row.value.Reading)
	}
	t.keep(func(c *count) bool {
		c.Reading, c.wasHeld = Reading{Down: c.Held, Held: c.Held, Axis: c.Axis}, c.Held
		return c.Reading != Reading{}
	})
}
