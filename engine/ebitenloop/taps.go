package ebitenloop

import "github.com/steady-go/steady/input"

// taps are the presses since the last frame, as a browser has reported them. There Ebitengine looks only at
// what is down in each frame, and would miss a tap on a trackpad, or any tap during a stall.
type taps struct {
	presses      map[input.Control]int
	begun, ended []input.Touch // at the place in the page where each began
}

func (t *taps) clear() {
	clear(t.presses)
	t.begun, t.ended = t.begun[:0], t.ended[:0]
}
