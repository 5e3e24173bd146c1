package race

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/motion"
)

var together = Scene{
	Name:     "together",
	Lesson:   "On fixed ticks, a slow computer shows fewer pictures of the very same game: whenever the slow snail updates, it is where the fast one is.",
	Duration: 3 * time.Second,
	FPS:      []float64{2, 60},
	Strobe:   true,
	Ticks:    true,
	High:     12,
	Headings: []string{"distance", "error"},
	Judge:    against(func(t float64) float64 { return t * t }),
	Methods: []Method{
		{Name: "times dt", Why: "Each frame is one step, so the size of the error depends on the frame rate.", Start: func(s *Snail) func(*steady.Frame) {
			var v float64
			return func(frame *steady.Frame) {
				v += 2 * frame.Dt
				s.X += v * frame.Dt //steady:ignore euler the wrong way
			}
		}},
		{Name: "ticks", Right: true, Why: "Every computer takes the same steps, however many of them it draws.", OnTicks: true, Start: func(s *Snail) func(*steady.Frame) {
			var v float64
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					s.X, v = motion.Accelerate(s.X, v, 2, tick.Dt)
				}
			}
		}},
	},
}
