package interp_test

import (
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
)

// A body that moves 4 in each 20 ms tick, drawn every 5 ms.
func Example() {
	loop, err := steady.New(steady.Config{TickRate: 50})
	if err != nil {
		log.Fatal(err)
	}
	x := interp.New(0.0, interp.Linear)
	for range 8 {
		frame := loop.Advance(5 * time.Millisecond)
		for tick := range frame.Ticks() {
			x.Set(tick, x.Get()+4)
		}
		if frame.Index >= 3 {
			fmt.Println(x.Get(), x.At(frame), x.Ahead(frame))
		}
	}
	// Output:
	// 4 0 4
	// 4 1 5
	// 4 2 6
	// 4 3 7
	// 8 4 8
}
