package race

import (
	"fmt"
	"math"
	"time"

	"github.com/steady-go/steady"
)

var pause = Scene{
	Name:     "pause",
	Lesson:   "After half a second the game stops for half a second, then runs at quarter speed. Real time ignores that, and a change made in a frame comes late.",
	Duration: 2 * time.Second,
	StallAt:  1200 * time.Millisecond, // after the pause, which is in real time and would run out in a stall
	Ticks:    true,
	High:     2.5,
	Headings: []string{"distance", "error"},
	Judge: func(s *Snail, frame *steady.Frame) {
		t := s.script(frame)
		s.ExactX = 2 * (min(t, 0.5) + max(t-1, 0)/4)
		s.Figures[0], s.Figures[1] = s.X, s.X-s.ExactX
	},
	Methods: []Method{
		{Name: "real time", Why: "RealDt knows no pause or slow motion, so the snail never stops.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 2 * frame.RealDt
			}
		}},
		{Name: "set in a frame", Why: "It stops only when a frame notices, so fewer frames carry it further.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += 2 * frame.Dt
				if t := s.script(frame); t >= 1 {
					s.slowTo(0.25)
				} else if t >= 0.5 {
					s.slowTo(0)
				}
			}
		}},
		{Name: "set in a tick", Right: true, Why: "The pause starts at that tick, even in the middle of a frame.", Caveat: latePause, Start: func(s *Snail) func(*steady.Frame) {
			halfASecond, slowed := s.stretch(time.Second/2), false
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

// script returns the seconds that a scene's script has reached: the real time that
// was not dropped, at the scale that the whole race runs at.
func (s *Snail) script(frame *steady.Frame) float64 {
	return (frame.Real - s.dropped).Seconds() * s.scale
}

func (s *Snail) slowTo(scale float64) {
	_ = s.Loop.SetScale(scale * s.scale) // less than a scale that was accepted
}

func latePause(s *Snail) string {
	rate := s.Loop.TickRate()
	at := math.Ceil(rate/2) / rate
	if at == 0.5 {
		return ""
	}
	return fmt.Sprintf("At %v Hz no tick ends at 0.5 s, so the pause starts with the next, at %.3f s, and the snail ends %.3f too far. "+
		"It is the same on every computer.", rate, at, s.Figures[1])
}
