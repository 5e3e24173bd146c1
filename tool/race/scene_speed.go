package race

import (
	"time"

	"github.com/steady-go/steady"
)

var speed = Scene{
	Name:     "speed",
	Lesson:   "Moving a fixed amount in each frame ties the speed to the frame rate. Moving 2 units a second does not.",
	Duration: 2 * time.Second,
	High:     10,
	Headings: []string{"distance", "error"},
	Judge:    against(func(t float64) float64 { return 2 * t }),
	Methods: []Method{
		{Name: "0.01 per frame", Why: "More frames mean more steps, so a faster computer has a faster snail.", Start: func(s *Snail) func(*steady.Frame) {
			return func(*steady.Frame) {
				s.X += 0.01 //steady:ignore perframe the wrong way
			}
		}},
		{Name: "steady", Right: true, Why: "A longer frame has a larger dt and takes a longer step.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 2 * frame.Dt
			}
		}},
	},
}
