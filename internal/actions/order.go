package actions

import (
	"encoding/binary"
	"math"
)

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

// Number sets numbered to the steps of the actions that have a number.
func (o *Order[A]) Number(numbers map[A]int, numbered *Order[int]) {
	numbered.Clear()
	for _, step := range o.Steps() {
		if n, ok := numbers[step.Action]; ok {
			numbered.Add(Step[int]{n, step.Kind, step.Axis, step.Moved})
		}
	}
}

// SetNumbered is the reverse of Number.
func (o *Order[A]) SetNumbered(actions []A, numbered []Step[int]) {
	o.Clear()
	for _, step := range numbered {
		o.Add(Step[A]{actions[step.Action], step.Kind, step.Axis, step.Moved})
	}
}

// The low two bits of a stored step are its kind. These say which numbers follow it.
const (
	hasAxis = 4 << iota
	hasMoved
	actionShift = iota + 2
)

// AppendSteps appends numbered steps in the form that docs/formats.md describes.
func AppendSteps(data []byte, steps []Step[int]) []byte {
	data = append(data, byte(len(steps)))
	for _, step := range steps {
		code := uint64(step.Action)<<actionShift | uint64(step.Kind)
		if step.Axis != 0 {
			code |= hasAxis
		}
		if step.Moved != 0 {
			code |= hasMoved
		}
		data = binary.AppendUvarint(data, code)
		for _, value := range [...]float64{step.Axis, step.Moved} {
			if value != 0 {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
			}
		}
	}
	return data
}

// ReadSteps appends to steps what AppendSteps stored, for a game of so many actions.
func ReadSteps(steps []Step[int], data []byte, actions int) (_ []Step[int], rest []byte, ok bool) {
	if len(data) == 0 || data[0] > MaxSteps {
		return nil, nil, false
	}
	count, data := data[0], data[1:]
	for range count {
		code, n := binary.Uvarint(data)
		if n <= 0 || code>>actionShift >= uint64(actions) || StepKind(code&3) > Change {
			return nil, nil, false
		}
		data = data[n:]
		var values [2]float64
		for i := range values {
			if code&(hasAxis<<i) == 0 {
				continue
			}
			if len(data) < 8 {
				return nil, nil, false
			}
			values[i], data = math.Float64frombits(binary.LittleEndian.Uint64(data)), data[8:]
		}
		if math.IsNaN(values[0]) || math.IsNaN(values[1]) {
			return nil, nil, false
		}
		steps = append(steps, Step[int]{int(code >> actionShift), StepKind(code & 3), values[0], values[1]})
	}
	return steps, data, true
}
