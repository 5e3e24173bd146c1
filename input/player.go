package input

import (
	"cmp"
	"time"
)

// A player is a buffer, and what its bindings have last told it.
type player[A comparable] struct {
	buffer   *Buffer[A]
	bindings Bindings[A]
	sent     map[A]output
}

// An output is what the controls of one action come to.
type output struct {
	down      bool
	low, high float64 // the furthest that any is pushed each way
}

func (o *output) push(value float64) { o.low, o.high = min(o.low, value), max(o.high, value) }

func (o output) axis() float64 {
	switch {
	case o.high > -o.low:
		return o.high
	case o.high < -o.low:
		return o.low
	}
	return 0
}

// output works out an action from all of its controls.
func (c *Controls[A]) output(p *player[A], action A) (o output) {
	for _, b := range p.bindings {
		if b.Action != action {
			continue
		}
		if c.down[button{control: b.Control}] {
			o.down = o.down || b.Scale == 0
			o.push(b.Scale)
		}
		for i := range c.pads {
			if b.Pad == 0 || b.Pad == i+1 {
				c.addPad(&o, b, i+1)
			}
		}
	}
	return o
}

// send tells the buffer what has changed. down is the kind of event for going down.
func (p *player[A]) send(action A, now output, down kind, at time.Duration) {
	was := p.sent[action]
	switch {
	case now.down && !was.down:
		p.buffer.add(down, action, 0, at)
	case was.down && !now.down:
		p.buffer.Release(action, at)
	}
	if now.axis() != was.axis() {
		p.buffer.SetAxis(action, now.axis(), at)
	}
	if now == (output{}) {
		delete(p.sent, action)
	} else {
		p.sent[action] = now
	}
}

// pass gives a movement or a position to the actions of its control.
func (p *player[A]) pass(kind kind, control Control, value float64, at time.Duration) {
	for _, b := range p.bindings {
		if b.Control == control {
			p.buffer.add(kind, b.Action, value*cmp.Or(b.Scale, 1), at)
		}
	}
}
