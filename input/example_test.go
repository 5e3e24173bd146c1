package input_test

import (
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
