package experiment

import (
	"fmt"
	"math"
	"slices"

	"github.com/steady-go/steady/tool/race"
)

const (
	visible = 0.02   // the least share of the track by which a snail looks misplaced
	zero    = 0.0005 // a smaller figure is shown as 0.000
)

// notes returns the card's Notes. The snail is the one that ran on your computer.
func (c *Card) notes(snail *race.Snail) []string {
	notes := []string{c.looksRight()}
	if c.Method.Right {
		notes = []string{snail.Caveat(), c.capped(snail)}
	}
	return slices.DeleteFunc(append(notes, c.offScale()), func(note string) bool { return note == "" })
}

func (c *Card) capped(snail *race.Snail) string {
	frames := c.Lanes[0].Frames
	i := slices.IndexFunc(frames, func(f Frame) bool { return f.Dropped > 0 }) // only the stall is over the cap
	if i < 0 {
		return ""
	}
	limit, dropped := millis(snail.Loop.MaxDelta()), millis(frames[i].Dropped)
	note := fmt.Sprintf("The stall made a frame of %.0f ms. The cap let %.0f ms into the game and dropped %.0f ms, "+
		"so your game ends that much after the ideal one. That is on purpose: after a long stall, a game should go on from where it was.",
		limit+dropped, limit, dropped)
	if more := c.figure(c.Lanes[0].Last(), "taps") - c.figure(c.Lanes[1].Last(), "taps"); more > 0 {
		note += fmt.Sprintf(" Taps come in real time, so you made %.0f more.", more)
	}
	return note
}

// looksRight explains a wrong method whose snail keeps close to the exact answer.
func (c *Card) looksRight() string {
	var worst float64
	for _, f := range c.Lanes[0].Frames {
		worst = max(worst, math.Abs(c.figure(f, "error")), c.figure(f, "lost"), c.figure(f, "doubled"))
		if c.Scene.Name != "taps" { // where a step may come a frame early, and still be right
			worst = max(worst, math.Hypot(f.X-f.ExactX, f.Y-f.ExactY))
		}
	}
	stutter := c.figure(c.Lanes[0].Last(), "stutter %")
	switch {
	case !(worst < visible*(c.Scene.High-c.Scene.Low)):
		return ""
	case stutter >= 0.5:
		return fmt.Sprintf("Your snail is at most %.3f from the exact answer, so this small picture hides a stutter of %.0f%%.", worst, stutter)
	case worst < zero:
		return "Your frames happen to fall where this mistake does no harm, which is how it gets shipped. Reset the controls to bring it out."
	}
	return fmt.Sprintf("Your snail is at most %.3f from the exact answer. That is too small to see, which is how it gets shipped. "+
		"Reset the controls to bring it out.", worst)
}

// figure returns a frame's figure under a heading, or 0 if the scene has no such heading.
func (c *Card) figure(f Frame, heading string) float64 {
	if i := slices.Index(c.Scene.Headings, heading); i >= 0 {
		return f.Figures[i]
	}
	return 0
}

func (c *Card) offScale() string {
	var beyond []float64
	for _, lane := range c.Lanes {
		for _, f := range lane.Frames {
			if c.Scene.Beyond(f.X) != 0 {
				beyond = append(beyond, f.X)
			}
		}
	}
	if beyond == nil {
		return ""
	}
	farthest := slices.Max(beyond)
	if low := slices.Min(beyond); c.Scene.Low-low > farthest-c.Scene.High {
		farthest = low
	}
	return fmt.Sprintf("A snail leaves the scale of %v to %v and reaches %s. Arrows mark where it is off the picture.",
		c.Scene.Low, c.Scene.High, c.Scene.Format(farthest))
}
