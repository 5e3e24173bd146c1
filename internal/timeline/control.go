package timeline

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A change made inside a tick takes effect at that tick's end, and so moves the
// end of the current frame. One made outside waits for the next frame.

// SetPaused stops or restarts game time.
func (t *Timeline) SetPaused(paused bool) {
	t.next.paused = paused
	t.stepNext = t.stepNext && paused
	if paused != t.span.paused && t.changesThisFrame() {
		t.span.startAt(t.tickEnd)
		t.span.paused = paused
		t.findEnd()
	}
}

// Paused returns what SetPaused was last given.
func (t *Timeline) Paused() bool { return t.next.paused }

// Freeze stops game time for a length of real time. Of two freezes that
// overlap, the later end counts.
func (t *Timeline) Freeze(d time.Duration) {
	if d <= 0 {
		return
	}
	if !t.changesThisFrame() {
		t.next.freeze = max(t.next.freeze, d)
		return
	}
	t.span.startAt(t.tickEnd)
	t.span.freeze = max(t.span.freeze, d)
	t.findEnd()
}

// SetScale sets how much game time passes in a unit of real time.
func (t *Timeline) SetScale(scale exact.Ratio) {
	t.next.scale = scale
	if scale != t.span.scale && t.changesThisFrame() {
		t.span.startAt(t.tickEnd)
		t.span.setScale(scale)
		t.findEnd()
	}
}

// Scale returns the scale last set.
func (t *Timeline) Scale() exact.Ratio { return t.next.scale }

// SetTickRate changes the rate of the main ticks.
func (t *Timeline) SetTickRate(rate float64) {
	t.Main.RequestRate(rate)
	if rate == t.Main.rate || !t.inTick {
		return
	}
	t.Main.StartRate(t.tickEnd)
	if t.MaxTicks > 0 && t.changesThisFrame() {
		t.span.startAt(t.tickEnd) // time dropped for the new ticks must come after this one
	}
	t.findEnd()
}

// Step makes the next frame run exactly one main tick, if the timeline is paused.
func (t *Timeline) Step() { t.stepNext = t.next.paused }

// IgnoreNext makes the next frame drop all of its real time.
func (t *Timeline) IgnoreNext() { t.ignore = true }

// IgnoresNext reports whether IgnoreNext has been called since the frame began.
func (t *Timeline) IgnoresNext() bool { return t.ignore }

func (t *Timeline) changesThisFrame() bool { return t.inTick && !t.singleStep }
