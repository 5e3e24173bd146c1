package race

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/motion"
)

var accelerate = Scene{
	Name:     "accelerate",
	Lesson:   "Times dt is not enough once the speed changes. Adding speed before the move goes too far, and adding it after falls short.",
	Duration: 2 * time.Second,
	High:     25,
	Headings: []string{"distance", "error"},
	Judge:    against(func(t float64) float64 { return 5 * t * t }),
	Methods: []Method{
		{Name: "speed first", Why: "It moves for the whole frame at the speed that it has only at the end.", Start: func(s *Snail) func(*steady.Frame) {
			var v float64
			return func(frame *steady.Frame) {
				v += 10 * frame.Dt
				s.X += v * frame.Dt //steady:ignore euler the wrong way
			}
		}},
		{Name: "speed last", Why: "It moves for the whole frame at the speed that it had at the start.", Start: func(s *Snail) func(*steady.Frame) {
			var v float64
			return func(frame *steady.Frame) {
				s.X += v * frame.Dt //steady:ignore euler the wrong way
				v += 10 * frame.Dt
			}
		}},
		{Name: "exact", Right: true, Why: "It moves at the frame's average speed, which is exact for any dt.", Start: func(s *Snail) func(*steady.Frame) {
			var v float64
			return func(frame *steady.Frame) {
				s.X, v = motion.Accelerate(s.X, v, 10, frame.Dt)
			}
		}},
	},
}
