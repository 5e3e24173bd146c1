package main

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
)

type player struct {
	name  string
	keys  *input.Buffer[string]
	place interp.Value[[2]float64] // with y upward from the floor
	vy    float64
	jumps int
}

func newPlayer(name string, x float64) player {
	return player{name: name, keys: input.NewBuffer[string](), place: interp.New([2]float64{x, 0}, interp.Vec2)}
}

type game struct {
	driver   *ebitenloop.Driver[string] // its own Input has the menu's keys
	bindings [2]input.Bindings[string]
	players  [2]player
	prompt   string
	naming   bool
	err      error
}

func (g *game) bind() error {
	controls := g.driver.Controls
	return errors.Join(controls.Bind(g.players[0].keys, g.bindings[0]), controls.Bind(g.players[1].keys, g.bindings[1]))
}

func (g *game) Frame(_ *steady.Frame, menu *input.State[string]) error {
	switch {
	case menu.Pressed("quit"):
		return ebiten.Termination
	case g.naming:
		g.editName(g.driver.Text())
	case menu.Pressed("bind 1"):
		g.askForJump(0)
	case menu.Pressed("bind 2"):
		g.askForJump(1)
	case menu.Pressed("name"):
		g.players[0].name, g.prompt, g.naming = "", "Type a name, and press Enter.", true
		g.driver.Loop.Pause() // presses during a pause are discarded
	}
	return g.err
}

func (g *game) askForJump(player int) {
	g.prompt = "Press a key or a button, or Escape to leave it."
	g.driver.Controls.Listen(func(pressed input.Control, _ int) {
		g.prompt = ""
		if pressed != "Escape" {
			g.bindings[player][0].Control = pressed
			g.err = errors.Join(g.bind(), save(g.bindings))
		}
	})
}

func (g *game) editName(typed string) {
	name := []rune(g.players[0].name)
	for _, r := range typed {
		switch {
		case r == '\n':
			g.prompt, g.naming = "", false
			g.driver.Loop.Resume()
		case r == '\b':
			name = name[:max(len(name)-1, 0)]
		case g.naming && len(name) < 20:
			name = append(name, r)
		}
	}
	g.players[0].name = string(name)
}

func (g *game) Tick(tick steady.Tick, _ *input.State[string]) error {
	for i := range g.players {
		p := &g.players[i]
		in, at := p.keys.Tick(tick), p.place.Get()
		if at[1] == 0 && in.Consume("jump", 6) {
			p.vy = 560
			p.jumps++
		}
		at[0] = min(max(at[0]+260*in.Axis("run")*tick.Dt, 20), 620)
		at[1], p.vy = motion.Bounce(at[1], p.vy, -1800, 0, 0, tick.Dt)
		p.place.Set(tick, at)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image, frame *steady.Frame) {
	screen.Fill(color.RGBA{18, 23, 41, 255})
	for i, shade := range []color.RGBA{{255, 140, 50, 255}, {80, 200, 255, 255}} {
		p := &g.players[i]
		at := p.place.At(frame)
		vector.StrokeCircle(screen, float32(at[0]), float32(270-at[1]), 14, 8, shade, true)
		ebitenutil.DebugPrintAt(screen, p.name, int(at[0])-3*len(p.name), int(232-at[1]))
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("F%d: %s jumps with %s", i+1, p.name, g.bindings[i][0].Control), 8, 8+16*i)
	}
	ebitenutil.DebugPrintAt(screen, "F3: name the first player\n\n"+g.prompt, 8, 40)
}

func (*game) Layout(int, int) (int, int) { return 640, 300 }
