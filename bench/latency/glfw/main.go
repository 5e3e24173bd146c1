// Glfw is the measured game in GLFW.
package main

import (
	"context"
	"flag"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady/bench/latency/setup"
	"github.com/steady-go/steady/engine/glfwloop"
)

func main() {
	flag.Parse()
	setup.Check(glfw.Init())
	window, err := glfw.CreateWindow(setup.Size, setup.Size, "latency", nil, nil)
	setup.Check(err)
	window.MakeContextCurrent()
	setup.Check(gl.Init())
	flips := 0
	draw := func() {
		shade := float32(flips % 2)
		gl.ClearColor(shade, shade, shade, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	if *setup.Stock {
		window.SetKeyCallback(func(_ *glfw.Window, _ glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
			if action == glfw.Press {
				flips++
			}
		})
		setup.StockLoop(func() {
			glfw.PollEvents()
			draw()
			window.SwapBuffers()
		})
	}
	driver, err := glfwloop.New(window, glfwloop.Config[string]{Options: setup.Options(), Bindings: setup.Bindings})
	setup.Check(err)
	for frame := range driver.Frames(context.Background()) {
		flips += setup.Flips(frame, driver.Input)
		draw()
	}
}
