package ebitenloop

import (
	"math"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// A poller turns the states that Ebitengine reports into events. They all have
// the time 0, which is the frame's first tick.
type poller[A comparable] struct {
	core *engine.Driver[A]
	taps taps

	sizes      [4]float64 // given to Layout, and returned by it
	cursorMode ebiten.CursorModeType

	padIDs   []ebiten.GamepadID
	pads     []input.Pad
	touchIDs []ebiten.TouchID
	touches  []input.Touch
	runes    []rune
}

// A button is a key or a mouse button. From Ebitengine 2.9 on, IsKeyPressed is true both
// while a key is held and just after a tap, so it cannot tell taps in a row from a
// hold. inpututil can, in every version.
type button struct {
	name                      input.Control
	justPressed, justReleased func() bool
	heldFor                   func() int
}

var buttons = sync.OnceValue(func() (all []button) {
	for key := range ebiten.KeyMax + 1 {
		if name := keyName(key); !slices.Contains(eitherSide, name) {
			all = append(all, button{name, with(inpututil.IsKeyJustPressed, key), with(inpututil.IsKeyJustReleased, key), with(inpututil.KeyPressDuration, key)})
		}
	}
	for b := range ebiten.MouseButtonMax + 1 {
		all = append(all, button{
			buttonName(b), with(inpututil.IsMouseButtonJustPressed, b), with(inpututil.IsMouseButtonJustReleased, b), with(inpututil.MouseButtonPressDuration, b),
		})
	}
	return all
})

func with[K, V any](ask func(K) V, key K) func() V { return func() V { return ask(key) } }

func (p *poller[A]) poll() {
	focused := ebiten.IsFocused()
	p.core.Focus(focused, 0)
	p.pollPads()
	dx, dy := ebiten.Wheel()
	p.core.Controls.Move("WheelX", dx, 0)
	p.core.Controls.Move("WheelY", dy, 0)
	p.pollTouches()
	if focused {
		p.pollCursor() // first, so that a click is where the cursor is now
		p.pollButtons()
		p.pollText()
	}
	p.taps.clear()
}

func (p *poller[A]) pollButtons() {
	controls := p.core.Controls
	// Releases go first, so that a change from one key to another of the same
	// action is a new press.
	for _, b := range buttons() {
		if p.presses(b) > 0 || b.heldFor() == 0 {
			controls.Set(b.name, false, 0)
		}
	}
	for _, b := range buttons() {
		for range p.presses(b) {
			controls.Set(b.name, false, 0)
			controls.Set(b.name, true, 0)
		}
		controls.Set(b.name, b.heldFor() > 0, 0)
	}
}

// presses returns how often a button has gone down since the last poll.
func (p *poller[A]) presses(b button) int {
	if b.justPressed() {
		return max(p.taps.presses[b.name], 1)
	}
	return p.taps.presses[b.name]
}

func (p *poller[A]) pollText() {
	p.runes = ebiten.AppendInputChars(p.runes[:0])
	if inpututil.IsKeyJustPressed(ebiten.KeyBackspace) {
		p.runes = append(p.runes, '\b')
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEnter) || inpututil.IsKeyJustPressed(ebiten.KeyNumpadEnter) {
		p.runes = append(p.runes, '\n')
	}
	p.core.Type(string(p.runes))
}

// laidOut notes the sizes of a Layout. The cursor's place is counted from them.
func (p *poller[A]) laidOut(sizes [4]float64) {
	if sizes != p.sizes {
		p.sizes = sizes
		p.core.CursorJumps()
	}
}

func (p *poller[A]) pollCursor() {
	if mode := ebiten.CursorMode(); mode != p.cursorMode {
		p.cursorMode = mode
		p.core.CursorJumps()
	}
	x, y := ebiten.CursorPosition()
	p.core.Point(float64(x), float64(y), 0)
}

func (p *poller[A]) pollPads() {
	p.padIDs, p.pads = ebiten.AppendGamepadIDs(p.padIDs[:0]), p.pads[:0]
	for _, id := range p.padIDs {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		pad := input.Pad{ID: int(id), Model: ebiten.GamepadSDLID(id)}
		for i := range pad.Buttons {
			pad.Buttons[i] = ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButton(i))
		}
		for i := range pad.Sticks {
			pad.Sticks[i] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(i))
		}
		p.pads = append(p.pads, pad)
	}
	p.core.SetPads(p.pads, 0)
}

func (p *poller[A]) pollTouches() {
	p.touchIDs, p.touches = ebiten.AppendTouchIDs(p.touchIDs[:0]), p.touches[:0]
	for _, id := range p.touchIDs {
		x, y := ebiten.TouchPosition(id)
		p.touches = append(p.touches, input.Touch{ID: int(id), X: float64(x), Y: float64(y)})
	}
	for _, tap := range p.taps.ended {
		tap.ID = -1 // its own may be a new finger's already
		tap.X, tap.Y = p.onScreen(tap.X, tap.Y)
		p.core.Controls.SetTouches(append(p.touches, tap), 0)
		p.core.Controls.SetTouches(p.touches, 0)
	}
	p.core.Controls.SetTouches(p.touches, 0)
}

// onScreen converts a place in the page to the game's screen, which is scaled to fit and centred.
func (p *poller[A]) onScreen(x, y float64) (screenX, screenY float64) {
	pageWidth, pageHeight, width, height := p.sizes[0], p.sizes[1], p.sizes[2], p.sizes[3]
	scale := max(width/pageWidth, height/pageHeight)
	return math.Trunc((x-pageWidth/2)*scale + width/2), math.Trunc((y-pageHeight/2)*scale + height/2)
}

// hasNews reports whether this update has input that the next will not, which a game
// may read from Ebitengine itself.
func (p *poller[A]) hasNews() bool {
	for _, b := range buttons() {
		if b.justPressed() || b.justReleased() {
			return true
		}
	}
	for _, id := range p.padIDs {
		for b := range ebiten.GamepadButtonMax + 1 {
			if inpututil.IsGamepadButtonJustPressed(id, b) || inpututil.IsGamepadButtonJustReleased(id, b) {
				return true
			}
		}
		for b := range ebiten.StandardGamepadButtonMax + 1 {
			if inpututil.IsStandardGamepadButtonJustPressed(id, b) || inpututil.IsStandardGamepadButtonJustReleased(id, b) {
				return true
			}
		}
		if inpututil.IsGamepadJustDisconnected(id) {
			return true
		}
	}
	dx, dy := ebiten.Wheel()
	return dx != 0 || dy != 0 || ebiten.IsWindowBeingClosed() || ebiten.DroppedFiles() != nil ||
		len(ebiten.AppendInputChars(nil))+len(inpututil.AppendJustConnectedGamepadIDs(nil)) > 0 ||
		len(inpututil.AppendJustPressedTouchIDs(nil))+len(inpututil.AppendJustReleasedTouchIDs(nil)) > 0
}
