package sdlloop_test

import (
	"context"
	"fmt"
	"log"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/sdlloop"
)

// A game would open a window; this one presses its own key.
func Example() {
	if err := sdl.Init(sdl.INIT_EVENTS); err != nil {
		log.Fatal(err)
	}
	driver, err := sdlloop.New(sdlloop.Config[string]{
		Options: engine.Options{Loop: steady.Config{FrameRate: 144}},
		Keys:    map[sdl.Scancode]string{sdl.SCANCODE_SPACE: "jump"},
	})
	if err != nil {
		log.Fatal(err)
	}
	space := &sdl.KeyboardEvent{Type: sdl.KEYDOWN, State: sdl.PRESSED, Keysym: sdl.Keysym{Scancode: sdl.SCANCODE_SPACE}}
	if _, err := sdl.PushEvent(space); err != nil {
		log.Fatal(err)
	}
	for frame := range driver.Frames(context.Background()) {
		for tick := range frame.Ticks() {
			fmt.Println(driver.Input.Tick(tick).Pressed("jump"))
			return
		}
	}
	// Output: true
}
