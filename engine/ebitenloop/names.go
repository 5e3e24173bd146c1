package ebitenloop

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// eitherSide are Ebitengine's names for two keys at once.
var eitherSide = []input.Control{"Alt", "Control", "Meta", "Shift"}

func keyName(key ebiten.Key) input.Control {
	name := input.Control(key.String())
	switch {
	case len(name) == 1:
		return "Key" + name
	case name.Check() == nil || slices.Contains(eitherSide, name):
		return name
	}
	return engine.Name(key)
}

func keyBindings[A comparable](keys map[ebiten.Key]A) (all input.Bindings[A]) {
	for _, b := range engine.Bindings(keys, keyName) {
		if name := b.Control; slices.Contains(eitherSide, name) {
			b.Control = name + "Left"
			all = append(all, b)
			b.Control = name + "Right"
		}
		all = append(all, b)
	}
	return all
}

func buttonName(button ebiten.MouseButton) input.Control {
	switch button {
	case ebiten.MouseButtonMiddle:
		return "MouseMiddle"
	case ebiten.MouseButtonRight:
		return "MouseRight"
	default:
		return engine.Name(button, "MouseLeft", "", "", "MouseBack", "MouseForward")
	}
}
