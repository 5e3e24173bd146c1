package actions

import "slices"

// MaxSteps is how many steps of a tick are kept in order.
const MaxSteps = 64

// A StepKind says what a step is.
type StepKind uint8

// The kinds of step.
const (
	Press StepKind = iota
	Release
	// Change is an axis's first change after a press or a release. It holds the values
	// from before the change. An axis that changes no more needs no step.
	Change
)

// A Step is one thing that happened in a tick.
type Step[A comparable] struct {
	Action A        `json:"action"`
	Kind   StepKind `json:"kind"`
	Axis   float64  `json:"axis,omitzero"`
	Moved  float64  `json:"moved,omitzero"`
}

// An Order is the steps of a tick. It is a value, like a State.
type Order[A comparable] struct {
	steps [MaxSteps]Step[A]
	count int
}

// Steps returns the steps so far.
func (o *Order[A]) Steps() []Step[A] { return o.steps[:o.count] }

// Clear removes all steps.
func (o *Order[A]) Clear() {
	clear(o.Steps())
	o.count = 0
}

// Set replaces the steps.
func (o *Order[A]) Set(steps []Step[A]) {
	o.Clear()
	o.count = copy(o.steps[:], steps)
}

// Add adds a step, unless the order is full or the step would say nothing new.
func (o *Order[A]) Add(step Step[A]) {
	if o.count < MaxSteps && (step.Kind != Change || o.needsChange(step.Action)) {
		o.steps[o.count] = step
		o.count++
	}
}

// needsChange reports whether an axis is unchanged since a press or a release.
func (o *Order[A]) needsChange(axis A) bool {
	for i := o.count - 1; i >= 0; i-- {
		if o.steps[i].Kind != Change {
			return true
		}
		if o.steps[i].Action == axis {
			return false
		}
	}
	return false
}

// AddPlain adds the simplest presses and releases that give a reading. Replays and
// packets hold a tick's order only where it differs from this.
func (o *Order[A]) AddPlain(action A, r Reading) {
	if r.Released && (r.Presses == 0 || r.Presses == 1 && r.Held) {
		o.Add(Step[A]{Action: action, Kind: Release})
	}
	for i := range min(r.Presses, MaxSteps) {
		o.Add(Step[A]{Action: action, Kind: Press})
		if i < r.Presses-1 || !r.Held {
			o.Add(Step[A]{Action: action, Kind: Release})
		}
	}
}

// A Numberer prepares a tick's order for a replay or a packet, which know actions by
// number. The zero value is ready, and is reused.
type Numberer[A comparable] struct{ numbered, plain Order[int] }

// Number returns the steps of the actions that have a number, valid until the next call.
// It also reports whether they are the plain ones for those actions' readings, and so
// need not be stored.
func (n *Numberer[A]) Number(o *Order[A], numbers map[A]int, reading func(number int) Reading) (steps []Step[int], isPlain bool) {
	n.numbered.Clear()
	for _, step := range o.Steps() {
		if number, ok := numbers[step.Action]; ok {
			n.numbered.Add(Step[int]{number, step.Kind, step.Axis, step.Moved})
		}
	}
	n.plain.Clear()
	for number := range len(numbers) {
		n.plain.AddPlain(number, reading(number))
	}
	return n.numbered.Steps(), slices.Equal(n.numbered.Steps(), n.plain.Steps())
}

// SetNumbered is the reverse of Numberer.Number.
func (o *Order[A]) SetNumbered(actions []A, numbered []Step[int]) {
	o.Clear()
	for _, step := range numbered {
		o.Add(Step[A]{actions[step.Action], step.Kind, step.Axis, step.Moved})
	}
}
