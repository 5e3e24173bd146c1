package steadytest_test

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/steadytest"
)

type Snail struct{ X float64 }

func (s *Snail) Update(float64) { s.X += 0.1 }

// In a test, call Check.
func ExampleRun() {
	game := steadytest.Update(func() *Snail { return new(Snail) }, (*Snail).Update)
	game.Every = time.Second
	game.Schedules = []steadytest.Schedule{steadytest.FPS(30), steadytest.FPS(60), steadytest.FPS(144)}
	fmt.Println(steadytest.Run(game))
	// Output:
	// steadytest: at 1s, X depends on the frame rate (seed 0):
	//
	//      30 fps   3
	//      60 fps   6
	//      144 fps  14.4
	//
	// It changes more at a higher frame rate: dt is missing. Multiply a speed by dt;
	// for a lerp or friction by a constant, use motion.Damp or motion.Drag.
}
