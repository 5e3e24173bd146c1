package inputs

import (
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// An Encoder makes the records of a local player.
type Encoder[A comparable] struct {
	numbers   map[A]int
	last, now []actions.Reading
	unsent    []float64 // movement that rounding has left for later ticks
	numberer  actions.Numberer[A]
	record    []byte
}

// NewEncoder returns an encoder for a player who is idle.
func NewEncoder[A comparable](list []A) *Encoder[A] {
	e := &Encoder[A]{
		numbers: map[A]int{}, last: make([]actions.Reading, len(list)), now: make([]actions.Reading, len(list)),
		unsent: make([]float64, len(list)), record: make([]byte, 0, MaxRecord),
	}
	for i, action := range list {
		e.numbers[action] = i
	}
	return e
}

// ResumeFrom makes the next record relative to readings.
func (e *Encoder[A]) ResumeFrom(readings []actions.Reading) { copy(e.last, readings) }

// Idle returns the record of a tick in which nothing changes.
func (e *Encoder[A]) Idle() []byte {
	for i := range e.last {
		e.last[i] = e.last[i].Unchanged()
	}
	return e.record[:0]
}

// Encode returns the record of the next tick, which is valid until the next call. It
// reports false if that is too long.
func (e *Encoder[A]) Encode(in *actions.State[A]) (record []byte, fits bool) {
	clear(e.now)
	for row := range in.Rows() {
		if i, listed := e.numbers[row.Action]; listed {
			now := &e.now[i]
			*now = row.Reading
			now.Presses, now.Axis, now.Moved = min(now.Presses, maxCode>>3-1), round(now.Axis), round(now.Moved+e.unsent[i])
			e.unsent[i] = min(max(e.unsent[i]+row.Moved-now.Moved, -1), 1)
		}
	}
	record = e.record[:0]
	for i := range e.now {
		record = appendReading(record, i, e.now[i], e.last[i].Unchanged())
	}
	if withOrder := e.appendOrder(record, in.Order()); len(withOrder) <= MaxRecord {
		record = withOrder
	}
	e.last, e.now = e.now, e.last
	return record, len(record) <= MaxRecord
}

func appendReading(record []byte, action int, now, guess actions.Reading) []byte {
	if now.Axis != guess.Axis {
		record = appendSteps(wire.AppendNumber(record, other(otherAxis, action)), now.Axis-guess.Axis)
	}
	if now.Moved != 0 {
		record = appendSteps(wire.AppendNumber(record, other(otherMoved, action)), now.Moved)
	}
	now.Axis, now.Moved, guess.Axis = 0, 0, 0
	switch now {
	case guess:
		return record
	case actions.Reading{Presses: 1, Down: true, Held: true}:
		return wire.AppendNumber(record, action<<2|codePress)
	case actions.Reading{Released: true, Down: true}:
		return wire.AppendNumber(record, action<<2|codeRelease)
	}
	buttons := now.Presses << 3
	for bit, set := range [...]bool{now.Released, now.Down, now.Held} {
		if set {
			buttons |= 1 << bit
		}
	}
	return wire.AppendNumber(wire.AppendNumber(record, other(otherButtons, action)), buttons)
}

func (e *Encoder[A]) appendOrder(record []byte, order *actions.Order[A]) []byte {
	steps, isPlain := e.numberer.Number(order, e.numbers, func(i int) actions.Reading { return e.now[i] })
	if isPlain {
		return record
	}
	for i := range steps {
		steps[i].Axis, steps[i].Moved = round(steps[i].Axis), round(steps[i].Moved)
	}
	return actions.AppendSteps(wire.AppendNumber(record, other(otherSpecial, specialOrder)), steps)
}
