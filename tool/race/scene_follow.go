package race

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/motion"
)

var follow = Scene{
	Name:     "follow",
	Lesson:   "A camera glides to 10. Lerping by a constant is faster at a higher frame rate, and lerping by speed × dt overshoots in a stall.",
	Duration: 1500 * time.Millisecond,
	Stall:    230 * time.Millisecond,
	StallAt:  100 * time.Millisecond,
	High:     14,
	Mark:     10,
	Headings: []string{"overshoot", "worst error"},
	Judge: func(s *Snail, frame *steady.Frame) {
		s.ExactX = 10 * (1 - math.Pow(0.9, 60*frame.Time.Seconds()))
		s.Figures[0], s.Figures[1] = max(s.peak-10, 0), max(s.Figures[1], math.Abs(s.X-s.ExactX))
	},
	Methods: []Method{
		{Name: "lerp by 0.1", Why: "It closes a tenth of the gap in each frame, so fewer frames take longer.", Start: func(s *Snail) func(*steady.Frame) {
			return func(*steady.Frame) {
				s.X += (10 - s.X) * 0.1 //steady:ignore lerp the wrong way
			}
		}},
		{Name: "lerp by 6 × dt", Why: "When dt is over a sixth of a second, it moves by more than the whole gap.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				s.X += (10 - s.X) * 6 * frame.Dt //steady:ignore lerp the wrong way
			}
		}},
		{Name: "damp", Right: true, Why: "It halves the gap in a fixed time, so no dt can carry it past.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				halfLife := motion.HalfLife(0.1, 60)
				s.X = motion.Damp(s.X, 10, halfLife, frame.Dt)
			}
		}},
	},
}
