package race

import (
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
)

// The wrong methods are tuned to be right at 60 fps, as they are when they ship.
var jump = Scene{
	Name:     "jump",
	Lesson:   "A jump should be 2.5 m high. An impulse happens once, so it is never multiplied by dt, and nothing is multiplied by dt twice.",
	Duration: 1500 * time.Millisecond,
	Ticks:    true,
	High:     6,
	Mark:     2.5,
	Headings: []string{"height", "error"},
	Judge: func(s *Snail, frame *steady.Frame) {
		height := func(t float64) float64 { return max(10*t*(1-t), 0) }
		s.ExactX = height(frame.Time.Seconds())
		s.Figures[0], s.Figures[1] = s.peak, s.peak-height(min(s.stateTime(frame), 0.5))
	},
	Methods: []Method{
		{Name: "impulse × dt", Why: "It was tuned at 60 fps. A longer frame gives a harder push.", Start: func(s *Snail) func(*steady.Frame) {
			v, pressed := 0.0, true
			return func(frame *steady.Frame) {
				if pressed {
					v, pressed = 600*frame.Dt, false
				}
				s.X, v = motion.Bounce(s.X, v, -20, 0, 0, frame.Dt)
			}
		}},
		{Name: "dt twice", Why: "It was tuned at 60 fps. A longer frame gives stronger gravity.", Start: func(s *Snail) func(*steady.Frame) {
			v := 10.0
			return func(frame *steady.Frame) {
				gravity := -1200 * frame.Dt
				s.X, v = motion.Bounce(s.X, v, gravity, 0, 0, frame.Dt)
			}
		}},
		{Name: "ticks", Right: true, Why: "The push is given once, whole. The picture blends two ticks, so it is one tick late.", OnTicks: true, Caveat: missedTop, Start: func(s *Snail) func(*steady.Frame) {
			var y, v float64
			height := interp.New(0.0, interp.Linear)
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					if tick.Index == 0 {
						v = 10 // the impulse
					}
					y, v = motion.Bounce(y, v, -20, 0, 0, tick.Dt)
					s.peak = max(s.peak, y) //steady:ignore intick it is only a figure to show
					height.Set(tick, y)
				}
				s.X = height.At(frame)
			}
		}},
	},
}

func missedTop(s *Snail) string {
	short := -s.Figures[1]
	if short < 1e-6 {
		return ""
	}
	return fmt.Sprintf("At %v Hz no tick falls on the top of the jump, at 0.5 s, so the highest tick is %.3f lower. "+
		"It is the same on every computer, and more ticks come closer.", s.Loop.TickRate(), short)
}
