package input

import (
	"iter"

	"github.com/steady-go/steady/internal/actions"
)

// An Event is one press or release within a tick. It is valid as long as its [State].
type Event[A comparable] struct {
	Action  A
	Pressed bool // or else released

	state *State[A]
	step  int
}

// Events yields the tick's presses and releases in the order in which they happened.
//
// Up to 64 events in a tick keep their order; an axis that changes after a press or a
// release counts as one. Later events are missing here, but still affect Pressed, Axis
// and the rest. Replays record the order.
func (s *State[A]) Events() iter.Seq[Event[A]] {
	return func(yield func(Event[A]) bool) {
		if s == nil {
			return
		}
		for i, step := range s.inner().Order().Steps() {
			if step.Kind != actions.Change && !yield(Event[A]{step.Action, step.Kind == actions.Press, s, i}) {
				return
			}
		}
	}
}

// Axis is [State.Axis] at the moment of the event: where the cursor was at the click.
func (e Event[A]) Axis(axis A) float64 { return e.reading(axis).Axis }

// Moved is the part of [State.Moved] that came before the event.
func (e Event[A]) Moved(axis A) float64 { return e.reading(axis).Moved }

func (e Event[A]) reading(axis A) actions.Reading {
	if e.state == nil {
		return actions.Reading{}
	}
	final := e.state.get(axis).Reading
	for i, step := range e.state.inner().Order().Steps() {
		if i > e.step && step.Kind == actions.Change && step.Action == axis {
			return actions.Reading{Axis: step.Axis, Moved: step.Moved}
		}
	}
	return final
}
