// Sdl is a minimal game on steady and SDL2: a square that hops to the right at each
// press of Space. Escape quits.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/sdlloop"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
)

func main() {
	log.SetFlags(0)
	fps := flag.Float64("fps", 60, "the frame `rate`")
	flag.Parse()
	if err := run(*fps); err != nil {
		log.Fatal("sdl: ", err)
	}
}

func run(fps float64) error {
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return err
	}
	defer sdl.Quit()
	window, renderer, err := sdl.CreateWindowAndRenderer(640, 200, 0)
	if err != nil {
		return err
	}
	window.SetTitle("steady SDL")
	driver, err := sdlloop.New(sdlloop.Config[string]{
		Options: engine.Options{Loop: steady.Config{FrameRate: fps}},
		Keys:    map[sdl.Scancode]string{sdl.SCANCODE_SPACE: "hop", sdl.SCANCODE_ESCAPE: "quit"},
	})
	if err != nil {
		return err
	}

	x, hops := interp.New[float32](0, interp.Linear), 0
	for frame := range driver.Frames(context.Background()) {
		for tick := range frame.Ticks() {
			in := driver.Input.Tick(tick)
			if in.Pressed("quit") {
				fmt.Printf("hops %d, %.1f fps\n", hops, driver.Loop.Stats().FPS)
				return nil
			}
			hops += in.Presses("hop")
			x.Set(tick, motion.Damp(x.Get(), float32(hops%16*40), 0.05, tick.Dt))
		}
		if err := errors.Join(
			renderer.SetDrawColor(18, 23, 41, 255), renderer.Clear(),
			renderer.SetDrawColor(255, 140, 50, 255), renderer.FillRectF(&sdl.FRect{X: x.At(frame), Y: 80, W: 40, H: 40}),
		); err != nil {
			return err
		}
		renderer.Present()
	}
	return nil
}
