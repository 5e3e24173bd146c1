package ebitenloop

import (
	"maps"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
)

// A poller turns the states that Ebitengine reports into events. They all have
// the time 0, which is the frame's first tick.
type poller[A comparable] struct {
	core     *adapter.Core[A]
	controls []control[A]
	sticks   []stick[A]
	pads     *[]ebiten.GamepadID
}

type control[A comparable] struct {
	action A
	isDown func() bool
}

type stick[A comparable] struct {
	action A
	axes   []ebiten.StandardGamepadAxis
	value  float64
}

func newPoller[A comparable](core *adapter.Core[A], c *Config[A]) poller[A] {
	p := poller[A]{core: core, pads: new([]ebiten.GamepadID)}
	p.controls = slices.Concat(
		controls(c.Keys, ebiten.IsKeyPressed),
		controls(c.Buttons, ebiten.IsMouseButtonPressed),
		controls(c.PadButtons, func(button ebiten.StandardGamepadButton) bool {
			return slices.ContainsFunc(*p.pads, func(id ebiten.GamepadID) bool {
				return ebiten.IsStandardGamepadButtonPressed(id, button)
			})
		}),
	)
	for _, axis := range slices.Sorted(maps.Keys(c.PadAxes)) {
		i := slices.IndexFunc(p.sticks, func(s stick[A]) bool { return s.action == c.PadAxes[axis] })
		if i < 0 {
			i, p.sticks = len(p.sticks), append(p.sticks, stick[A]{action: c.PadAxes[axis]})
		}
		p.sticks[i].axes = append(p.sticks[i].axes, axis)
	}
	return p
}

// controls lists bindings in a fixed order, which a map does not have.
func controls[K ~int, A comparable](bindings map[K]A, isDown func(K) bool) (list []control[A]) {
	for _, key := range slices.Sorted(maps.Keys(bindings)) {
		list = append(list, control[A]{bindings[key], func() bool { return isDown(key) }})
	}
	return list
}

func (p *poller[A]) poll() {
	focused := ebiten.IsFocused()
	p.core.Focus(focused, 0)
	*p.pads = (*p.pads)[:0]
	if focused { // gamepads report to every window
		*p.pads = ebiten.AppendGamepadIDs(*p.pads)
	}
	// Releases go first, so that a change from one key to another of the same
	// action is a new press.
	for _, pass := range [2]bool{false, true} {
		for i, c := range p.controls {
			if down := focused && c.isDown(); down == pass {
				p.core.Set(adapter.Control{Code: i}, c.action, down, 0)
			}
		}
	}
	for i := range p.sticks {
		p.pollStick(&p.sticks[i])
	}
	if focused {
		x, y := ebiten.CursorPosition()
		dx, dy := p.core.Point(float64(x), float64(y), 0)
		p.core.Move(engine.MoveX, dx, dy, 0)
	}
	dx, dy := ebiten.Wheel()
	p.core.Move(engine.WheelX, dx, dy, 0)
}

func (p *poller[A]) pollStick(s *stick[A]) {
	var furthest float64
	for _, id := range *p.pads {
		for _, axis := range s.axes {
			if value := ebiten.StandardGamepadAxisValue(id, axis); math.Abs(value) > math.Abs(furthest) {
				furthest = value
			}
		}
	}
	if furthest != s.value {
		s.value = furthest
		p.core.Input.SetAxis(s.action, furthest, 0)
	}
}
