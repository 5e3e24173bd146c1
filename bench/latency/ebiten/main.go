// Ebiten is the measured game in Ebitengine.
package main

import (
	"flag"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/bench/latency/setup"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/input"
)

type stock struct{ flips int }

func (g *stock) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		g.flips++
	}
	return nil
}

func (g *stock) Draw(screen *ebiten.Image) { screen.Fill(color.Gray{uint8(g.flips % 2 * 255)}) }
func (*stock) Layout(int, int) (int, int)  { return setup.Size, setup.Size }

type ticked struct{ stock }

func (g *ticked) Tick(_ steady.Tick, in *input.State[string]) error {
	g.flips += in.Presses("flip")
	return nil
}

func (g *ticked) Draw(screen *ebiten.Image, _ *steady.Frame) { g.stock.Draw(screen) }

func main() {
	flag.Parse()
	ebiten.SetWindowTitle("latency")
	ebiten.SetWindowSize(setup.Size, setup.Size)
	if *setup.Stock {
		ebiten.SetTPS(*setup.FPS)
		setup.Check(ebiten.RunGame(new(stock)))
		return
	}
	ebiten.SetVsyncEnabled(false)
	driver, err := ebitenloop.New(ebitenloop.Config[string]{Options: setup.Options(), Bindings: setup.Bindings})
	setup.Check(err)
	setup.Check(driver.Run(new(ticked)))
}
