package report

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// around is how many frames a close-up shows before and after its stall.
const around = 10

// A closeUp is the frames around one stall.
type closeUp struct {
	Title, Caption string
	Across, Up     float64 // its place on the timeline
	Bars           []bar
	Budget         float64 // its height
}

// A bar is one frame.
type bar struct {
	Height  float64
	Label   string
	IsStall bool
}

// closeUps returns one for each of the longest stalls, the worst first.
func (e *Entry) closeUps(s *scale) (all []closeUp) {
	frames := e.stream.Frames
	for _, st := range e.worstStalls() {
		from, to := max(st.index-around, 0), min(st.index+around+1, len(frames))
		top := max(Millis(slices.Max(frames[from:to])), e.Budget)
		c := closeUp{Title: st.String(), Across: e.across(st.At), Up: s.up(st.Length), Budget: percent(e.Budget / top)}
		for i := from; i < to; i++ {
			c.Bars = append(c.Bars, bar{percent(Millis(frames[i]) / top), fmt.Sprintf("%.1f", Millis(frames[i])), i == st.index})
		}
		if st.Still > 0 {
			c.Caption = fmt.Sprintf("The picture before it stood for %.0f ms. ", st.Still)
		}
		if st.Still > 0 && st.Still < st.Length/2 {
			c.Caption += "Frames were queued, so the screen stalled at another frame, or not at all. "
		}
		c.Caption += e.catchingUp(frames[st.index])
		all = append(all, c)
	}
	return all
}

// catchingUp says what a loop with the default cap does after a stall.
func (e *Entry) catchingUp(length time.Duration) string {
	const defaultCap = 250 * time.Millisecond
	ticks := count(int(math.Round(min(length, defaultCap).Seconds()*e.TickRate)), "tick")
	if length > defaultCap {
		ticks += fmt.Sprintf(", and drops the %.0f ms past its cap", Millis(length-defaultCap))
	}
	return fmt.Sprintf("A %v Hz loop catches up with about %s.", e.TickRate, ticks)
}
