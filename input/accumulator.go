package input

import (
	"time"

	"github.com/steady-go/steady/internal/actions"
)

const maxActions = actions.Max

// An accumulator sums events by action until they are flushed to a State.
type accumulator[A comparable] struct {
	table[A, count]
	order actions.Order[A]
}

type count struct {
	Reading
	wasHeld    bool // at the last flush
	isPosition bool // Axis came from SetPosition, so ReleaseAll keeps it
}

func (t *accumulator[A]) add(e *event[A]) {
	if e.kind == releaseAll {
		for i := range t.rows {
			t.reset(t.rows[i].key, &t.rows[i].value)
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
			t.order.Add(actions.Step[A]{Action: e.action, Kind: actions.Press})
		}
		c.Down, c.Held = true, true
	case hold:
		c.Down, c.Held = true, true
	case release:
		t.release(e.action, c)
	case reset:
		t.reset(e.action, c)
	case move:
		t.change(e.action, c, c.Axis, c.Moved+e.value)
	default:
		t.change(e.action, c, e.value, c.Moved)
		c.isPosition = e.kind == setPosition
	}
}

func (t *accumulator[A]) change(action A, c *count, axis, moved float64) {
	if axis != c.Axis || moved != c.Moved {
		t.order.Add(actions.Step[A]{Action: action, Kind: actions.Change, Axis: c.Axis, Moved: c.Moved})
	}
	c.Axis, c.Moved = axis, moved
}

func (t *accumulator[A]) release(action A, c *count) {
	if c.Held {
		c.Held, c.Released = false, true
		t.order.Add(actions.Step[A]{Action: action, Kind: actions.Release})
	}
}

func (t *accumulator[A]) reset(action A, c *count) {
	t.release(action, c)
	if !c.isPosition {
		t.change(action, c, 0, c.Moved)
	}
}

// discard drops presses and movement, and keeps each action's final state.
func (t *accumulator[A]) discard() {
	t.order.Clear()
	for i := range t.rows {
		c := &t.rows[i].value
		c.Reading = Reading{Down: c.Held, Held: c.Held, Released: c.wasHeld && !c.Held, Axis: c.Axis}
		t.order.AddPlain(t.rows[i].key, actions.Reading(c.Reading))
	}
}

// flush advances s by one tick or frame, stores the sums in it, and resets them.
func (t *accumulator[A]) flush(s *State[A], elapsed time.Duration) {
	s.inner().Next(elapsed)
	for i := range t.rows {
		row := &t.rows[i]
		s.Put(row.key, row.value.Reading)
	}
	s.inner().Order().Set(t.order.Steps())
	t.order.Clear()
	t.keep(func(c *count) bool {
		c.Reading, c.wasHeld = Reading{Down: c.Held, Held: c.Held, Axis: c.Axis}, c.Held
		return c.Reading != Reading{}
	})
}
