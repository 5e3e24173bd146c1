package race

import (
	"time"

	"github.com/steady-go/steady"
)

const wallStart, wallEnd = 4.1, 4.35

var wall = Scene{
	Name:     "wall",
	Lesson:   "A stall makes one long step, which carries a body clean through a thin wall. Ticks take many short steps instead.",
	Duration: 1500 * time.Millisecond,
	Stall:    200 * time.Millisecond,
	StallAt:  950 * time.Millisecond,
	FPS:      []float64{30, 60, 144},
	High:     7,
	Mark:     wallStart,
	Headings: []string{"distance", "past the wall"},
	Judge:    against(func(t float64) float64 { return min(4*t, wallStart) }),
	Methods: []Method{
		{Name: "variable step", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 4 * frame.Dt
				if s.X > wallStart && s.X < wallEnd {
					s.X = wallStart
				}
			}
		}},
		{Name: "ticks", Right: true, Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					s.X += 4 * tick.Dt
					if s.X > wallStart && s.X < wallEnd {
						s.X = wallStart
					}
				}
			}
		}},
	},
}
