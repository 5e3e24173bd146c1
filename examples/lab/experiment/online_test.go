package experiment

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

// With no note, the snail crawls within 10% of the server's speed, 10 a second, from a
// second after it starts.
func judgeSnapshots(t *testing.T, s Settings, c *Card, _ timeline) {
	if !c.Method.Right {
		return
	}
	check.Equal(t, "a note on a network that is only slow", len(c.Notes) > 0 && s.Loss == 0 && s.Jitter == 0, false)
	for lane, l := range c.Lanes {
		if lane == 0 && says(c, "waited or caught up") {
			continue
		}
		started := l.Frames[slices.IndexFunc(l.Frames, func(f Frame) bool { return f.X > 0 })].Real
		for i, f := range l.Frames[1:] {
			from := l.Frames[i]
			want := 10 * (f.Real - from.Real).Seconds()
			// It went straight, or turned at one end.
			ways := []float64{math.Abs(f.X - from.X), f.X + from.X, 20 - f.X - from.X, 20 - math.Abs(f.X-from.X)}
			if from.Real >= started+time.Second && !slices.ContainsFunc(ways, func(way float64) bool { return math.Abs(way-want) <= want/10+1e-6 }) {
				t.Errorf("%s goes from %v to %v between %v and %v", l.Label, from.X, f.X, from.Real, f.Real)
				return
			}
		}
	}
}

// With no note, rollback answers your key at once. Lockstep answers after no less than the
// fastest trip, and its snails never jump.
func judgeDuel(t *testing.T, s Settings, c *Card, _ timeline) {
	check.Equal(t, "the match ended early", says(c, "ended early"), false)
	var dropped float64
	for i, f := range c.Lanes[0].Frames[1:] {
		dropped += max(millis(f.Real-c.Lanes[0].Frames[i].Real)-250, 0)
	}
	check.Equal(t, "a note on the cap", says(c, fmt.Sprintf("The cap dropped %.0f ms", dropped)), dropped > 0)
	waited := c.Lanes[0].Last().Figures[2] - dropped
	check.Equal(t, "a note on the rest of the table's waiting", says(c, fmt.Sprintf("waited %.0f ms", waited)), waited >= 50 || dropped > 0 && waited >= 1)
	if trip := says(c, "The trip is longer"); c.Method.Name == "lockstep" || s.Delay+s.Jitter < 200 {
		check.Equal(t, "a note on a trip that needs no hiding", trip, false) // guessing hides 200 ms each way
	} else if s.Delay >= 300 {
		check.Equal(t, "a note on a long trip", trip, true)
	}
	if 1000/s.FPS*(1+s.FrameJitter/100)+s.Stall+1000.0/60 <= 50 {
		check.Equal(t, "a note on short frames", says(c, "when a frame ends"), false)
	}
	if dropped > 0 || waited >= 50 {
		easy := s.FPS >= 20 && s.Stall == 0 && s.Delay+s.Jitter <= 150 && s.Loss == 0 && s.FrameJitter == 0
		check.Equal(t, "a wait on an easy network", easy, false)
		return
	}
	const slack = 10 * (0.05 + 2.0/60) // a wait too short for a note, and a tick at each end
	frames := c.Lanes[0].Frames
	if c.Method.Name == "rollback" {
		for _, f := range frames {
			held := math.Mod(max(f.Real.Seconds()-0.2, 0), 2.4)
			check.Near(t, "your place", f.X, 10*max(min(held, 1.6-held), 0), slack)
		}
		return
	}
	moved := frames[slices.IndexFunc(frames, func(f Frame) bool { return f.X > 0 })].Real
	check.Equal(t, "an answer before the key could arrive", millis(moved)-200 < s.Delay-s.Jitter, false)
	check.Equal(t, "rollbacks", c.Lanes[0].Last().Figures[1], 0)
	for _, l := range c.Lanes {
		for i, f := range l.Frames[1:] {
			check.Near(t, "a step", f.X, l.Frames[i].X, 10*(f.Real-l.Frames[i].Real).Seconds()+slack)
		}
	}
}
