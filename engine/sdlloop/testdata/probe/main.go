// Probe prints the input that SDL gives it.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady/engine/sdlloop"
	"github.com/steady-go/steady/tool/probe"
)

func main() {
	if err := sdl.Init(sdl.INIT_VIDEO | sdl.INIT_GAMECONTROLLER); err != nil {
		log.Fatal(err)
	}
	var flags uint32
	if probe.Hidden() {
		flags = sdl.WINDOW_HIDDEN
	}
	window, renderer, err := sdl.CreateWindowAndRenderer(400, 300, flags)
	if err != nil {
		log.Fatal(err)
	}
	window.SetTitle("probe")
	driver, err := sdlloop.New(sdlloop.Config[string]{Options: probe.Options(), Bindings: probe.Bindings()})
	if err != nil {
		log.Fatal(err)
	}
	p := probe.Probe{Loop: driver.Loop, Controls: driver.Controls}
	for frame := range driver.Frames(context.Background()) {
		in := driver.Input.Frame(frame)
		p.Frame(in, driver.Text())
		if in.Pressed("Escape") {
			return
		}
		if err := errors.Join(renderer.SetDrawColor(255, 140, 50, 255), renderer.Clear()); err != nil {
			log.Fatal(err)
		}
		renderer.Present()
	}
}
