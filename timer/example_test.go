package timer_test

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/timer"
)

// A long frame loses no firing, and no remainder.
func Example() {
	spawn := timer.Every(100 * time.Millisecond)
	fmt.Println(spawn.Advance(350*time.Millisecond), spawn.Remaining())
	// Output: 3 50ms
}

func ExampleTween() {
	in := timer.NewTween(0.0, 1, time.Second, timer.Out(timer.Cubic))
	out := timer.NewTween(1.0, 0, time.Second, timer.Linear)
	out.Advance(in.Advance(1250 * time.Millisecond))
	fmt.Println(in.Value(), out.Value())
	// Output: 1 0.75
}
