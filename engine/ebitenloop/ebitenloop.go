// Package ebitenloop runs a game on steady inside Ebitengine, with delta time,
// fixed ticks at any rate, and even motion on any screen.
//
// It sets Ebitengine's TPS to [ebiten.SyncWithFPS], so that there is one update
// for each draw, and does the counting of ticks itself. Inside a game's Frame and
// Tick, [ebiten.TPS] is the loop's tick rate, rounded; in Draw it is SyncWithFPS.
// Do not call [ebiten.SetTPS]: set Loop.TickRate in the [Config].
//
// Ebitengine reports only whether a key is down, once a frame, and with no time. A press therefore
// reaches the frame's first tick. A tap shorter than a frame still counts. On a desktop, two taps of one
// key need a frame each, and on Ebitengine v2.8 a frame between them. In an Android or iOS app a touch
// must last until a frame. In [Driver.Text], Backspace and Enter follow the frame's letters, and do not repeat.
//
// Ebitengine has no call between showing a frame and reading input. Under a frame limit the adapter
// therefore waits in an update of its own, which shows the last picture again. [ebiten.ActualFPS] and the
// durations in package inpututil count those updates too; Stats.FPS and HeldFor do not. That update is left
// out when it would not fit, or would hide input from inpututil, and a key that is pressed during the wait is
// then a frame later.
//
// Vsync stays as Ebitengine has it. For a frame limit above the screen's rate, call
// ebiten.SetVsyncEnabled(false). See package engine for what all adapters do.
package ebitenloop

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// A Game is an [ebiten.Game] with Tick in the place of Update. If it is also an
// [ebiten.LayoutFer], an [ebiten.FinalScreenDrawer] or a [Framer], those methods
// are called too.
type Game[A comparable] interface {
	// Tick runs one fixed step. Returning [ebiten.Termination] ends the game.
	Tick(tick steady.Tick, in *input.State[A]) error
	// Draw draws a frame. The first comes after the first tick.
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

	// Bindings are by names that every engine shares. The maps below add to them.
	Bindings input.Bindings[A]

	Keys    map[ebiten.Key]A
	Buttons map[ebiten.MouseButton]A
	Mouse   map[engine.Mouse]A
}

// A Driver runs a [Game].
type Driver[A comparable] struct {
	Loop     *steady.Loop
	Input    *input.Buffer[A]   // the first player's
	Controls *input.Controls[A] // to change bindings, and to add players

	core *engine.Driver[A]
}

// New returns a driver. The error names the option or the binding that is wrong.
func New[A comparable](c Config[A]) (*Driver[A], error) {
	core, err := engine.New(c.Options, slices.Concat(c.Bindings,
		keyBindings(c.Keys), engine.Bindings(c.Buttons, buttonName), engine.Bindings(c.Mouse, engine.Mouse.Control)))
	if err != nil {
		return nil, err
	}
	return &Driver[A]{Loop: core.Loop, Input: core.Input, Controls: core.Controls, core: core}, nil
}

// Text returns what was typed for this frame; see [engine.Driver.Text].
func (d *Driver[A]) Text() string { return d.core.Text() }

// Run is [ebiten.RunGame] for a [Game].
func (d *Driver[A]) Run(game Game[A]) error { return ebiten.RunGame(d.Wrap(game)) }

// Wrap returns game as an [ebiten.Game], for [ebiten.RunGameWithOptions] or a
// mobile binding.
func (d *Driver[A]) Wrap(game Game[A]) ebiten.Game {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := &wrapper[A]{Game: game, core: d.core, poller: poller[A]{core: d.core}}
	w.poller.taps.listen()
	w.framer, _ = game.(Framer[A])
	// Ebitengine detects these methods by type assertion and otherwise uses its own
	// defaults, so the wrapper must have them only if the game does.
	layout, hasLayout := game.(ebiten.LayoutFer)
	layout = layoutWatcher[A]{layout, &w.poller}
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
