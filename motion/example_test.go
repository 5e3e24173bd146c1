package motion_test

import (
	"fmt"

	"github.com/steady-go/steady/motion"
)

// A jump at 10 m/s under 20 m/s² is 2.5 m high after half a second, whatever
// the step.
func Example() {
	for _, fps := range []int{2, 60, 1000} {
		y, vy := 0.0, 10.0
		for range fps / 2 {
			y, vy = motion.Accelerate(y, vy, -20, 1/float64(fps))
		}
		fmt.Printf("%.9f\n", y)
	}
	// Output:
	// 2.500000000
	// 2.500000000
	// 2.500000000
}

// A camera that was tuned as "x += (target−x)·0.1" at 60 fps.
func ExampleHalfLife() {
	halfLife := motion.HalfLife(0.1, 60)
	fmt.Printf("%.3f s, %.3f\n", halfLife, motion.Damp(0.0, 100, halfLife, 1.0/60))
	// Output: 0.110 s, 10.000
}
