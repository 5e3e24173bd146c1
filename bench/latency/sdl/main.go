// Sdl is the measured game in SDL2.
package main

import (
	"context"
	"flag"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady/bench/latency/setup"
	"github.com/steady-go/steady/engine/sdlloop"
)

func main() {
	flag.Parse()
	setup.Check(sdl.Init(sdl.INIT_VIDEO))
	window, renderer, err := sdl.CreateWindowAndRenderer(setup.Size, setup.Size, 0)
	setup.Check(err)
	window.SetTitle("latency")
	flips := 0
	draw := func() {
		shade := uint8(flips % 2 * 255)
		setup.Check(renderer.SetDrawColor(shade, shade, shade, 255))
		setup.Check(renderer.Clear())
		renderer.Present()
	}
	if *setup.Stock {
		setup.StockLoop(func() {
			for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
				if event.GetType() == sdl.KEYDOWN {
					flips++
				}
			}
			draw()
		})
	}
	driver, err := sdlloop.New(sdlloop.Config[string]{Options: setup.Options(), Bindings: setup.Bindings})
	setup.Check(err)
	for frame := range driver.Frames(context.Background()) {
		flips += setup.Flips(frame, driver.Input)
		draw()
	}
}
