package race

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

const (
	firstTap  = 31 * time.Millisecond
	tapPeriod = 203 * time.Millisecond // out of step with the ticks
	tapLength = 5 * time.Millisecond
)

var taps = Scene{
	Name:     "taps",
	Lesson:   "Each tap should move the snail one step. A frame runs no tick or many, so a press that is read once a frame is lost or doubled.",
	Duration: 2 * time.Second,
	Ticks:    true,
	High:     25,
	Headings: []string{"taps", "lost", "doubled"},
	Counts:   true,
	Judge: func(s *Snail, _ *steady.Frame) {
		s.ExactX = float64(s.taps.due)
		clear(s.Figures)
		for _, seen := range s.taps.seen[:s.taps.due] {
			s.Figures[0]++
			s.Figures[1] += float64(max(1-seen, 0))
			s.Figures[2] += float64(max(seen-1, 0))
		}
	},
	Methods: []Method{
		{Name: "read per frame", Why: "Every tick of a frame sees the same press, and a frame with no tick loses it.", Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				justPressed := s.poll(frame)
				for tick := range frame.Ticks() {
					for _, tap := range justPressed {
						s.hop(tap.key)
					}
					s.passed(tick)
				}
			}
		}},
		{Name: "buffer", Right: true, Why: "Each press waits for the tick in which it happened.", Start: func(s *Snail) func(*steady.Frame) {
			keys := input.NewBuffer[int]()
			return func(frame *steady.Frame) {
				for _, tap := range s.poll(frame) {
					keys.Press(tap.key, tap.at)
					keys.Release(tap.key, tap.at+tapLength)
				}
				for tick := range frame.Ticks() {
					for key, reading := range keys.Tick(tick).All() {
						if reading.Presses > 0 {
							s.hop(key)
						}
					}
					s.passed(tick)
				}
			}
		}},
	},
}

// Each tap uses a different key, so that the Judge can tell them apart.
type tap struct {
	key int
	at  time.Duration
}

type tapNotes struct {
	seen []int // how many times the game saw each tap
	due  int   // how many taps happened before the latest tick
}

func (s *Snail) tapTime(key int) time.Duration {
	return s.stretch(firstTap + time.Duration(key)*tapPeriod)
}

// poll returns the taps since the last frame.
func (s *Snail) poll(frame *steady.Frame) (fresh []tap) {
	for key := len(s.taps.seen); s.tapTime(key) <= frame.Real; key++ {
		fresh, s.taps.seen = append(fresh, tap{key, s.tapTime(key)}), append(s.taps.seen, 0)
	}
	return fresh
}

func (s *Snail) hop(key int) {
	s.X++
	s.taps.seen[key]++
}

func (s *Snail) passed(tick steady.Tick) {
	for s.tapTime(s.taps.due) <= tick.Real {
		s.taps.due++
	}
}
