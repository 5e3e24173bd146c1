package race

import (
	"fmt"
	"time"

	"github.com/steady-go/steady"
)

const wallStart, wallEnd = 4.1, 4.35

var wall = Scene{
	Name:      "wall",
	Lesson:    "A stall makes one long step, which carries a body clean through a thin wall. Ticks take many short steps instead.",
	Duration:  1500 * time.Millisecond,
	Stall:     200 * time.Millisecond,
	StallAt:   950 * time.Millisecond,
	FPS:       []float64{30, 60, 144},
	Ticks:     true,
	High:      7,
	Mark:      wallStart,
	MarkWidth: wallEnd - wallStart,
	Headings:  []string{"distance", "past the wall"},
	Judge:     against(func(t float64) float64 { return min(4*t, wallStart) }),
	Methods: []Method{
		{Name: "variable step", Why: "It looks for the wall once a frame, and a long step lands beyond it.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 4 * frame.Dt
				if s.X > wallStart && s.X < wallEnd {
					s.X = wallStart
				}
			}
		}},
		{Name: "ticks", Right: true, Why: "A long frame runs more ticks, and each looks for the wall.", OnTicks: true, Caveat: longTicks, Start: func(s *Snail) func(*steady.Frame) {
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

func longTicks(s *Snail) string {
	if s.X <= wallStart {
		return ""
	}
	rate := s.Loop.TickRate()
	return fmt.Sprintf("At %v Hz one tick moves %.2f, and the wall is %.2f thick, so a tick stepped over it. "+
		"Ticks make the steps the same on every computer; you must still make them short enough. This wall needs over %.0f Hz.",
		rate, 4/rate, wallEnd-wallStart, 4/(wallEnd-wallStart))
}
