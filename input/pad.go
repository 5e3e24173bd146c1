package input

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const maxPads = 16

// A Pad is the state of a gamepad, in the web's standard layout. A value of NaN is one
// that is not known, and counts as 0.
type Pad struct {
	ID      int         // the engine's own
	Buttons [17]float64 // from 0 to 1, in the order in which [Control] lists them
	Sticks  [4]float64  // from -1 to 1, likewise
	// Model is the engine's name for the kind of pad, if it has one. Most engines give a
	// pad another ID when it returns, and it is then known by this.
	Model string
}

// A port gives a number to a gamepad, and remembers it when it has gone.
type port struct {
	plugged bool
	id      int
	model   string
	buttons [len(padButtons)]sensor
	sticks  [len(padSticks)]sensor
}

func (p *port) isFor(pad Pad) bool { return p.id == pad.ID && p.model == pad.Model }

// SetPads records all the gamepads that are plugged in, up to 16. They must have the
// standard layout in their engine. A pad that is missing from the list releases all of
// its controls. It gets its number back when it returns, unless another has taken it: a
// new pad takes the lowest free number. A pad is recognised by its Model and ID, so two
// of one model that both disconnect may swap numbers.
//
// A control that is not at 0 when its pad appears counts as 0, until it has been let go
// or is pushed further. A browser shows a pad only at its first press, so that press
// does nothing.
func (c *Controls[A]) SetPads(pads []Pad, at time.Duration) {
	for i := range c.pads {
		if p := &c.pads[i]; p.plugged && !slices.ContainsFunc(pads, p.isFor) {
			p.plugged = false
			c.setPad(i+1, Pad{}, at)
		}
	}
	// Pads that return choose before new ones do.
	c.plug(pads, func(p port, pad Pad) bool { return p.isFor(pad) })
	c.plug(pads, func(p port, pad Pad) bool { return p.model == pad.Model })
	c.plug(pads, func(port, Pad) bool { return true })
	for _, pad := range pads {
		if c.numberOf(pad) == 0 && len(c.pads) < maxPads {
			c.pads = append(c.pads, port{plugged: true, id: pad.ID, model: pad.Model})
		}
		if number := c.numberOf(pad); number > 0 {
			c.setPad(number, pad, at)
		}
	}
}

// plug gives each pad that has no port the first free one that suits it.
func (c *Controls[A]) plug(pads []Pad, suits func(port, Pad) bool) {
	for _, pad := range pads {
		i := slices.IndexFunc(c.pads, func(p port) bool { return !p.plugged && suits(p, pad) })
		if i >= 0 && c.numberOf(pad) == 0 {
			c.pads[i] = port{plugged: true, id: pad.ID, model: pad.Model}
		}
	}
}

// numberOf returns 0 for a pad that has no port.
func (c *Controls[A]) numberOf(pad Pad) int {
	return 1 + slices.IndexFunc(c.pads, func(p port) bool { return p.plugged && p.isFor(pad) })
}

// Plugged reports whether there is a gamepad of a number, counted from 1.
func (c *Controls[A]) Plugged(pad int) bool {
	return pad >= 1 && pad <= len(c.pads) && c.pads[pad-1].plugged
}

// How far a button must travel to go down. It comes up at 80% of that, so that
// noise does not press it again. The first is XInput's figure for a trigger.
const buttonTravel, stickTravel = 30.0 / 255, 0.5

func (c *Controls[A]) setPad(number int, now Pad, at time.Duration) {
	p := &c.pads[number-1]
	was := *p
	for i, value := range now.Buttons {
		p.buttons[i].read(max(value, 0))
	}
	for i, value := range now.Sticks {
		p.sticks[i].read(value)
	}
	set := func(control Control, value, travel float64) {
		if _, down := c.down[button{control, number}]; down {
			travel *= 0.8
		}
		c.setButton(button{control, number}, value > travel)
		c.update(control, at)
	}
	if p.sticks != was.sticks {
		for i, stick := range p.sticks {
			c.update(padSticks[i], at)
			set(padHalves[i][0], -stick.value, stickTravel)
			set(padHalves[i][1], stick.value, stickTravel)
		}
	}
	// Releases go first, so that a change between two buttons of one action is a new press.
	for _, direction := range [...]int{-1, 1} {
		for i, b := range p.buttons {
			if cmp.Compare(b.value, was.buttons[i].value) == direction {
				set(padButtons[i], b.value, buttonTravel)
			}
		}
	}
}

// letGo puts every control at 0 until the pad's next report.
func (p *port) letGo() {
	for i := range p.buttons {
		p.buttons[i].read(math.NaN())
	}
	for i := range p.sticks {
		p.sticks[i].read(math.NaN())
	}
}

// addPad adds to an output what one gamepad does through a binding.
func (c *Controls[A]) addPad(o *output, b Binding[A], number int) {
	p := &c.pads[number-1]
	counts, isDown := c.down[button{b.Control, number}]
	if isDown && !counts {
		return
	}
	asButton := func(s sensor, value float64) {
		o.down = o.down || isDown && b.Scale == 0 && s.reach > b.DeadZone
		o.push(b.Scale * max(value, 0))
	}
	if i := slices.Index(padButtons[:], b.Control); i >= 0 {
		asButton(p.buttons[i], pastDeadZone(p.buttons[i].value, 0, b.DeadZone))
	}
	for i, stick := range p.sticks {
		value := pastDeadZone(stick.value, p.sticks[i^1].value, b.DeadZone)
		switch b.Control {
		case padSticks[i]:
			o.push(cmp.Or(b.Scale, 1) * value)
		case padHalves[i][0]:
			asButton(stick, -value)
		case padHalves[i][1]:
			asButton(stick, value)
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
