package glfwloop_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady/engine/glfwloop"
)

func Example() {
	if err := glfw.Init(); err != nil {
		log.Fatal(err)
	}
	window, err := glfw.CreateWindow(640, 480, "steady", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	window.MakeContextCurrent()

	driver, err := glfwloop.New(window, glfwloop.Config[string]{Keys: map[glfw.Key]string{glfw.KeySpace: "jump"}})
	if err != nil {
		log.Fatal(err)
	}
	for frame := range driver.Frames(context.Background()) {
		for tick := range frame.Ticks() {
			if driver.Input.Tick(tick).Pressed("jump") {
				fmt.Println("jump in tick", tick.Index)
			}
		}
	}
}
