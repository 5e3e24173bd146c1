package race

import (
	"time"

	"github.com/steady-go/steady"
)

var pause = Scene{
	Name:     "pause",
	Lesson:   "After half a second the game stops for half a second, then runs at quarter speed. Real time ignores that, and a change made in a frame comes late.",
	Duration: 2 * time.Second,
	High:     4.5,
	Headings: []string{"distance", "error"},
	Judge: func(s *Snail, frame *steady.Frame) {
		t := s.script(frame)
		s.Figures[0], s.Figures[1] = s.X, s.X-2*(min(t, 0.5)+max(t-1, 0)/4)
	},
	Methods: []Method{
		{Name: "real time", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 2 * frame.RealDt
			}
		}},
		{Name: "set in a frame", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 2 * frame.Dt
				if t := s.script(frame); t >= 1 {
					s.slowTo(0.25)
				} else if t >= 0.5 {
					s.slowTo(0)
				}
			}
		}},
		{Name: "set in a tick", Right: true, Start: func(s *Snail) func(*steady.Frame) {
			halfASecond, slowed := time.Duration(0.5e9/s.scale), false
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					if tick.Time >= time.Second/2 && !slowed {
						s.Loop.PauseFor(halfASecond)
						s.slowTo(0.25)
						slowed = true
					}
				}
				s.X += 2 * frame.Dt
			}
		}},
	},
}

// script returns the seconds that a scene's script has reached: real time, at
// the scale that the whole race runs at.
func (s *Snail) script(frame *steady.Frame) float64 { return frame.Real.Seconds() * s.scale }

func (s *Snail) slowTo(scale float64) {
	_ = s.Loop.SetScale(scale * s.scale) // less than a scale that was accepted
}
