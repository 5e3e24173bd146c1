package input

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const maxPads = 16

// A Pad is the state of a gamepad, in the web's standard layout.
type Pad struct {
	ID      int         // the engine's own
	Buttons [17]float64 // from 0 to 1, in the order in which [Control] lists them
	Sticks  [4]float64  // from -1 to 1, likewise
}

// A Touch is a finger on the screen.
type Touch struct {
	ID   int // the engine's own
	X, Y float64
}

// A slot gives a number to a device that comes and goes.
type slot[T any] struct {
	taken bool
	id    int
	value T
}

// slotFor returns the index of a device's slot, or else takes the first free one.
func slotFor[T any](slots *[]slot[T], id, most int) (index int, ok bool) {
	index = slices.IndexFunc(*slots, func(s slot[T]) bool { return s.taken && s.id == id })
	if index < 0 {
		index = slices.IndexFunc(*slots, func(s slot[T]) bool { return !s.taken })
	}
	if index < 0 {
		if len(*slots) == most {
			return 0, false
		}
		index, *slots = len(*slots), append(*slots, slot[T]{})
	}
	(*slots)[index].taken, (*slots)[index].id = true, id
	return index, true
}

// SetTouches records all the fingers that are on the screen.
func (c *Controls[A]) SetTouches(touches []Touch, at time.Duration) {
	for i, finger := range c.fingers {
		if finger.taken && !slices.ContainsFunc(touches, func(t Touch) bool { return t.ID == finger.id }) {
			c.fingers[i].taken = false
			c.Set(fingers[i].down, false, at)
		}
	}
	for _, touch := range touches {
		if i, ok := slotFor(&c.fingers, touch.ID, maxFingers); ok {
			c.SetPosition(fingers[i].x, touch.X, at)
			c.SetPosition(fingers[i].y, touch.Y, at)
			c.Set(fingers[i].down, true, at)
		}
	}
}

// SetPads records all the gamepads that are plugged in, up to 16. One that is no longer
// among them lets go of everything, and the next new one takes its number.
func (c *Controls[A]) SetPads(pads []Pad, at time.Duration) {
	for i, pad := range c.pads {
		if pad.taken && !slices.ContainsFunc(pads, func(p Pad) bool { return p.ID == pad.id }) {
			c.pads[i].taken = false
			c.setPad(i+1, Pad{}, at)
		}
	}
	for _, pad := range pads {
		if i, ok := slotFor(&c.pads, pad.ID, maxPads); ok {
			c.setPad(i+1, pad, at)
		}
	}
}

// Plugged reports whether there is a gamepad of a number, counted from 1.
func (c *Controls[A]) Plugged(pad int) bool {
	return pad >= 1 && pad <= len(c.pads) && c.pads[pad-1].taken
}

// How far a button must travel to go down. It comes up at 80% of that, so that
// noise does not press it again. The first is XInput's figure for a trigger.
const buttonTravel, stickTravel = 30.0 / 255, 0.5

func (c *Controls[A]) setPad(number int, now Pad, at time.Duration) {
	for i, value := range now.Buttons {
		now.Buttons[i] = max(inRange(value), 0)
	}
	for i, value := range now.Sticks {
		now.Sticks[i] = inRange(value)
	}
	was := c.pads[number-1].value
	c.pads[number-1].value = now
	set := func(control Control, value, travel float64) {
		if _, down := c.down[button{control, number}]; down {
			travel *= 0.8
		}
		c.setButton(button{control, number}, value > travel)
		c.update(control, at)
	}
	if now.Sticks != was.Sticks {
		for i, value := range now.Sticks {
			c.update(padSticks[i], at)
			set(padHalves[i][0], -value, stickTravel)
			set(padHalves[i][1], value, stickTravel)
		}
	}
	// Releases go first, so that a change between two buttons of one action is a new press.
	for _, direction := range [...]int{-1, 1} {
		for i, value := range now.Buttons {
			if cmp.Compare(value, was.Buttons[i]) == direction {
				set(padButtons[i], value, buttonTravel)
			}
		}
	}
}

func inRange(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return min(max(value, -1), 1)
}

// addPad adds to an output what one gamepad does through a binding.
func (c *Controls[A]) addPad(o *output, b Binding[A], number int) {
	pad := &c.pads[number-1].value
	counts, isDown := c.down[button{b.Control, number}]
	if isDown && !counts {
		return
	}
	o.down = o.down || isDown && b.Scale == 0
	if i := slices.Index(padButtons[:], b.Control); i >= 0 {
		o.push(b.Scale * pastDeadZone(pad.Buttons[i], 0, b.DeadZone))
	}
	for i, stick := range padSticks {
		value := pastDeadZone(pad.Sticks[i], pad.Sticks[i^1], b.DeadZone)
		switch b.Control {
		case stick:
			o.push(cmp.Or(b.Scale, 1) * value)
		case padHalves[i][0]:
			o.push(b.Scale * max(-value, 0))
		case padHalves[i][1]:
			o.push(b.Scale * max(value, 0))
		}
	}
}

// pastDeadZone returns one axis of a stick, given its other one.
func pastDeadZone(value, other, zone float64) float64 {
	length := math.Sqrt(float64(value*value) + float64(other*other))
	switch {
	case zone == 0:
		return value
	case length <= zone:
		return 0
	}
	return value / length * min((length-zone)/(1-zone), 1)
}
