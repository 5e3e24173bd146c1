// Probe prints the input that Ebitengine gives it. C captures or frees the cursor.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/probe"
)

type game struct {
	probe.Probe
	driver *ebitenloop.Driver[string]
}

func (g *game) Frame(_ *steady.Frame, in *input.State[string]) error {
	g.Probe.Frame(in, g.driver.Text())
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		fmt.Println("inpututil has Space")
	}
	switch {
	case in.Pressed("Escape"):
		return ebiten.Termination
	case in.Pressed("KeyC") && ebiten.CursorMode() == ebiten.CursorModeCaptured:
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	case in.Pressed("KeyC"):
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	}
	return nil
}

func (*game) Tick(steady.Tick, *input.State[string]) error { return nil }
func (*game) Draw(screen *ebiten.Image, _ *steady.Frame)   { screen.Fill(color.RGBA{255, 140, 50, 255}) }
func (*game) Layout(int, int) (int, int)                   { return 400, 300 }

func main() {
	driver, err := ebitenloop.New(ebitenloop.Config[string]{Options: probe.Options(), Bindings: probe.Bindings()})
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowSize(400, 300)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := driver.Run(&game{probe.Probe{Loop: driver.Loop, Controls: driver.Controls}, driver}); err != nil {
		log.Fatal(err)
	}
}
