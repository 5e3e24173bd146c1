package input_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// A tap of 2 ms, in the middle of a frame that runs four ticks.
func Example() {
	loop, err := steady.New(steady.Config{TickRate: 50})
	if err != nil {
		log.Fatal(err)
	}
	keys := input.NewBuffer[string]()
	keys.Press("jump", 45*time.Millisecond)
	keys.Release("jump", 47*time.Millisecond)

	for tick := range loop.Advance(80 * time.Millisecond).Ticks() {
		fmt.Println(tick.Time, keys.Tick(tick).Pressed("jump"))
	}
	// Output:
	// 20ms false
	// 40ms false
	// 60ms true
	// 80ms false
}

// Two players share a keyboard. An adapter would call Set.
func ExampleControls() {
	var controls input.Controls[string]
	left, right := input.NewBuffer[string](), input.NewBuffer[string]()
	if err := errors.Join(
		controls.Bind(left, input.Bindings[string]{{Control: "KeyA", Action: "run", Scale: -1}, {Control: "KeyD", Action: "run", Scale: 1}}),
		controls.Bind(right, input.Bindings[string]{{Control: "ArrowLeft", Action: "run", Scale: -1}, {Control: "ArrowRight", Action: "run", Scale: 1}}),
	); err != nil {
		log.Fatal(err)
	}
	controls.Set("KeyD", true, 0)
	controls.Set("ArrowLeft", true, 0)

	tick := steady.Tick{Dt: 0.02}
	fmt.Println(left.Tick(tick).Axis("run"), right.Tick(tick).Axis("run"))
	// Output: 1 -1
}
