package ebitenloop_test

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
)

type game struct{ x interp.Value[float32] }

func (g *game) Tick(tick steady.Tick, in *input.State[string]) error {
	if in.Down("right") {
		g.x.Set(tick, g.x.Get()+float32(200*tick.Dt))
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image, frame *steady.Frame) {
	vector.StrokeRect(screen, g.x.At(frame), 100, 40, 40, 4, color.White, true)
}

func (*game) Layout(width, height int) (int, int) { return width, height }

func Example() {
	driver, err := ebitenloop.New(ebitenloop.Config[string]{
		Keys: map[ebiten.Key]string{ebiten.KeyD: "right", ebiten.KeyArrowRight: "right"},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := driver.Run(&game{x: interp.New[float32](0, interp.Linear)}); err != nil {
		log.Fatal(err)
	}
}
