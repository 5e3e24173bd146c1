// Package ebitenloop runs a game on steady inside Ebitengine, with delta time,
// fixed ticks at any rate, and even motion on any screen.
//
// It sets Ebitengine's TPS to [ebiten.SyncWithFPS], so that there is one update
// for each draw, and does the counting of ticks itself.
//
// Ebitengine reports only whether a key is down, once a frame, and with no
// time. A press therefore reaches the frame's first tick. On the desktop a tap
// shorter than a frame still counts, but two taps of one key need a frame
// between them. See package engine for what all adapters do.
package ebitenloop

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
	"github.com/steady-go/steady/input"
)

// A Game is an [ebiten.Game] with Tick in the place of Update. If it is also an
// [ebiten.LayoutFer], an [ebiten.FinalScreenDrawer] or a [Framer], those methods
// are called too.
type Game[A comparable] interface {
	// Tick runs one fixed step. Returning [ebiten.Termination] ends the game.
	Tick(tick steady.Tick, in *input.State[A]) error
	// Draw draws a frame.
	Draw(screen *ebiten.Image, frame *steady.Frame)
	// Layout is the same as in [ebiten.Game].
	Layout(outsideWidth, outsideHeight int) (screenWidth, screenHeight int)
}

// A Framer is a game with work to do once in each frame, before its ticks and
// even while paused: menus, the pause key, mouse look. Package inpututil works
// in Frame, and not in Tick.
type Framer[A comparable] interface {
	Frame(frame *steady.Frame, in *input.State[A]) error
}

// Config describes a [Driver]. Several controls may share an action.
type Config[A comparable] struct {
	engine.Options

	Keys       map[ebiten.Key]A
	Buttons    map[ebiten.MouseButton]A
	Mouse      map[engine.Mouse]A
	PadButtons map[ebiten.StandardGamepadButton]A // of any gamepad with the standard layout
	PadAxes    map[ebiten.StandardGamepadAxis]A   // the gamepad that is pushed furthest counts
}

// A Driver runs a [Game].
type Driver[A comparable] struct {
	Loop  *steady.Loop
	Input *input.Buffer[A] // feed it yourself for touches and the like

	core   *adapter.Core[A]
	poller poller[A]
}

// New returns a driver. The error is that of [steady.New].
func New[A comparable](c Config[A]) (*Driver[A], error) {
	core, err := adapter.New(c.Options, c.Mouse)
	if err != nil {
		return nil, err
	}
	return &Driver[A]{Loop: core.Loop, Input: core.Input, core: core, poller: newPoller(core, &c)}, nil
}

// Run is [ebiten.RunGame] for a [Game].
func (d *Driver[A]) Run(game Game[A]) error { return ebiten.RunGame(d.Wrap(game)) }

// Wrap returns game as an [ebiten.Game], for [ebiten.RunGameWithOptions] or a
// mobile binding.
func (d *Driver[A]) Wrap(game Game[A]) ebiten.Game {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := &wrapper[A]{Game: game, driver: d}
	w.framer, _ = game.(Framer[A])
	// Ebitengine detects these methods by type assertion and otherwise uses its own
	// defaults, so the wrapper must have them only if the game does.
	layout, hasLayout := game.(ebiten.LayoutFer)
	final, hasFinal := game.(ebiten.FinalScreenDrawer)
	switch {
	case hasLayout && hasFinal:
		return struct {
			ebiten.Game
			ebiten.LayoutFer
			ebiten.FinalScreenDrawer
		}{w, layout, final}
	case hasLayout:
		return struct {
			ebiten.Game
			ebiten.LayoutFer
		}{w, layout}
	case hasFinal:
		return struct {
			ebiten.Game
			ebiten.FinalScreenDrawer
		}{w, final}
	}
	return w
}

type wrapper[A comparable] struct {
	Game[A]
	framer Framer[A]
	driver *Driver[A]
	frame  *steady.Frame
	drawn  time.Duration // when the last Draw ended
}

func (w *wrapper[A]) Update() error {
	core := w.driver.core
	core.Absent(core.Loop.Now() - w.drawn)
	w.driver.poller.poll()
	w.frame = core.Loop.Next()
	core.Sync()
	if w.framer != nil {
		if err := w.framer.Frame(w.frame, core.Input.Frame(w.frame)); err != nil {
			return err
		}
	}
	for tick := range w.frame.Ticks() {
		if err := w.Tick(tick, core.Input.Tick(tick)); err != nil {
			return err
		}
	}
	core.Sync()
	return nil
}

func (w *wrapper[A]) Draw(screen *ebiten.Image) {
	if w.frame != nil {
		w.Game.Draw(screen, w.frame)
	}
	w.drawn = w.driver.Loop.Now()
}
