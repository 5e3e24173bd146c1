// Probe prints the input that GLFW gives it. C captures or frees the cursor.
package main

// #cgo LDFLAGS: -lGL
// #include <GL/gl.h>
import "C"

import (
	"context"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady/engine/glfwloop"
	"github.com/steady-go/steady/tool/probe"
)

func main() {
	if err := glfw.Init(); err != nil {
		log.Fatal(err)
	}
	if probe.Hidden() {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	window, err := glfw.CreateWindow(400, 300, "probe", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	window.MakeContextCurrent()
	driver, err := glfwloop.New(window, glfwloop.Config[string]{Options: probe.Options(), Bindings: probe.Bindings()})
	if err != nil {
		log.Fatal(err)
	}
	p := probe.Probe{Loop: driver.Loop, Controls: driver.Controls}
	for frame := range driver.Frames(context.Background()) {
		in := driver.Input.Frame(frame)
		p.Frame(in, driver.Text())
		if in.Pressed("KeyC") {
			window.SetInputMode(glfw.CursorMode, glfw.CursorNormal+glfw.CursorDisabled-window.GetInputMode(glfw.CursorMode))
		}
		window.SetShouldClose(in.Pressed("Escape"))
		C.glClearColor(1, 0.55, 0.2, 1)
		C.glClear(C.GL_COLOR_BUFFER_BIT)
	}
}
