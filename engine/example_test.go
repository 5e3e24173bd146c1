package engine_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// Every adapter takes the mouse's bindings as a map like this one.
func ExampleMouse() {
	bindings := map[engine.Mouse]string{engine.MoveX: "turn", engine.WheelY: "zoom"}
	fmt.Println(bindings[engine.WheelY])
	// Output: zoom
}

// An adapter for an engine whose events are polled. This one's are in a list.
func ExampleDriver() {
	type keyEvent struct {
		name input.Control
		down bool
	}
	events := []keyEvent{{"Space", true}, {"Space", false}}

	options := engine.Options{Loop: steady.Config{FrameRate: 60}}
	driver, err := engine.New(options, input.Bindings[string]{{Control: "Space", Action: "jump"}})
	if err != nil {
		log.Fatal(err)
	}
	poll := func(at time.Duration) (quit bool) {
		for _, e := range events {
			driver.Controls.Set(e.name, e.down, at)
		}
		events = nil
		return false
	}
	for frame := range driver.Frames(context.Background(), poll) {
		for tick := range frame.Ticks() {
			fmt.Println(driver.Input.Tick(tick).Pressed("jump"))
			return
		}
	}
	// Output: true
}
