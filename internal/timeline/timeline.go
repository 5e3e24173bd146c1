// Package timeline is the arithmetic of game time: the cap, the scale, pauses
// and the tick grid. It reads no clock and takes no lock.
//
// One frame goes through it in this order:
//
//	t.Begin(elapsed, t.Cap)         // cap, then scale
//	for t.Due(&t.Main) {
//		tick := t.StartTick(&t.Main) // the game may now pause, or set a scale or a rate
//		t.EndTick()
//	}
//	t.Finish()
package timeline

import (
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A Timeline turns real time into game time, frame by frame. It is a plain
// value: a copy goes on independently.
type Timeline struct {
	Cap      time.Duration // the most real time that a frame keeps
	MaxTicks int64         // the most main ticks in a frame; 0 for no limit
	Main     Grid

	// The current frame.
	span       span
	start, end time.Duration // game time
	remainder  uint64        // of end
	dropped    time.Duration // real time
	limit      time.Duration // the cap on this frame
	firstTick  int64         // the index of its first main tick
	tickEnd    time.Duration // the game time of the tick that is running, or ran last
	inTick     bool
	singleStep bool

	// Requests for the next frame.
	next             speed
	stepNext, ignore bool
}

// New returns a timeline at game time 0 and scale 1.
func New(tickRate float64, limit time.Duration, maxTicks int64) Timeline {
	normal := speed{scale: exact.Ratio{Num: 1, Den: 1}}
	return Timeline{Cap: limit, MaxTicks: maxTicks, Main: NewGrid(tickRate, 0), span: span{speed: normal}, next: normal}
}

// Begin starts a frame that lasted for elapsed, of which it keeps at most the
// last limit. That is Cap, unless the caller chose to wait for longer.
func (t *Timeline) Begin(elapsed, limit time.Duration) {
	kept := min(elapsed, limit)
	if t.ignore {
		kept = 0
	}
	t.limit, t.dropped = limit, elapsed-kept
	t.start, t.firstTick, t.singleStep = t.end, t.Main.index, t.stepNext

	t.span.moveOn(t.end, t.remainder, &t.next)
	t.span.length = elapsed
	t.span.drop(t.dropped)
	t.next.freeze, t.stepNext, t.ignore = 0, false, false
	t.findEnd()
}

// findEnd works out where the frame ends in game time: when it begins, and
// again after each tick that changes the speed or the rate.
func (t *Timeline) findEnd() {
	if t.singleStep {
		if t.Main.index == t.firstTick {
			t.end, t.remainder = min(t.Main.Next(), exact.Horizon), 0
		}
		return
	}
	t.end, t.remainder = t.span.end()
	if t.MaxTicks > 0 {
		t.limitTicks()
	}
}

// limitTicks drops real time from a frame that has too many ticks, so that it
// ends with the last one allowed.
func (t *Timeline) limitTicks() {
	allowed := max(t.MaxTicks-(t.Main.index-t.firstTick), 0)
	if t.Main.ends.Due(t.end) > allowed {
		last, _ := t.Main.Ahead(allowed)
		t.endAt(last)
	}
}

// endAt drops the real time that would take the frame past the given game time.
func (t *Timeline) endAt(end time.Duration) {
	excess := t.span.length - t.span.until(end)
	t.span.length -= excess
	t.dropped += excess
	t.end, t.remainder = t.span.end()
}

// Limit returns the limit that Begin was given.
func (t *Timeline) Limit() time.Duration { return t.limit }

// RanPastLimit reports whether the frame's ticks have covered as much game time
// as its limit, with more left. That takes a scale above 1.
func (t *Timeline) RanPastLimit() bool { return t.tickEnd-t.start >= t.limit && t.tickEnd < t.end }

// DropRest ends the frame with the last tick that ran in it.
func (t *Timeline) DropRest() {
	if !t.singleStep {
		t.endAt(t.tickEnd)
	}
}

// MoveEnd ends the frame at another game time, with no real time left in it. Its
// Delta stays.
func (t *Timeline) MoveEnd(end time.Duration) {
	t.start, t.end, t.tickEnd = end-t.Delta(), end, end
	t.remainder, t.firstTick, t.singleStep = 0, t.Main.index, false
	t.span.drop(t.span.length)
	t.span.start, t.span.remainder = end, 0
}

// End returns the game time at the end of the frame.
func (t *Timeline) End() time.Duration { return t.end }

// Delta returns the game time in the frame.
func (t *Timeline) Delta() time.Duration { return t.end - t.start }

// Dropped returns the real time of the frame that did not become game time
// because of a limit.
func (t *Timeline) Dropped() time.Duration { return t.dropped }

// Position returns how many main ticks have ended by the end of the frame, and
// the fraction of the next that has passed.
func (t *Timeline) Position() (ticks int64, alpha float64) {
	ends := t.Main.ends
	ticks = t.Main.index + ends.SkipTo(t.end)
	return ticks, float64(t.end-ends.Last) / float64(ends.Next-ends.Last)
}

// Due reports whether the next tick of g ends within the frame.
func (t *Timeline) Due(g *Grid) bool { return g.Next() <= t.end }

// A Tick is one step of a grid.
type Tick struct {
	Index       int64
	Dt          float64
	Delta, Time time.Duration
}

// A Recorded has the fields of a steady.Tick. A Tick leaves out the fifth, as the compiler keeps only
// structs of up to four in registers.
type Recorded struct {
	Index             int64
	Dt                float64
	Delta, Time, Real time.Duration
}

// Tick returns it as a grid gives it.
func (r Recorded) Tick() Tick { return Tick{r.Index, r.Dt, r.Delta, r.Time} }

// Valid reports whether a grid could have given the tick.
func (t Tick) Valid() bool {
	return t.Dt >= 1.0/exact.MaxRate && t.Dt <= 1/exact.MinRate && t.Index >= 0 && t.Delta > 0 && t.Time >= t.Delta && t.Time <= exact.Horizon
}

// StartTick takes the next tick of g. Until EndTick, changes to the speed or
// the rate take effect at that tick's end.
func (t *Timeline) StartTick(g *Grid) Tick {
	tick := g.Peek()
	g.index++
	g.ends.Step()
	t.inTick, t.tickEnd = true, tick.Time
	return tick
}

// TickAge returns the real time from the end of the running tick to the end of
// the frame. It is not known for a single step, which ignores real time.
func (t *Timeline) TickAge() (age time.Duration, known bool) {
	return t.span.length - t.span.until(t.tickEnd), !t.singleStep
}

// EndTick ends the tick that StartTick began.
func (t *Timeline) EndTick() { t.inTick = false }

// InTick reports whether a tick is running.
func (t *Timeline) InTick() bool { return t.inTick }

// Finish ends the frame. It skips the main ticks that were not taken, and
// starts a tick rate that was set outside a tick.
func (t *Timeline) Finish() {
	t.inTick = false // a tick that panicked never ended
	t.Main.SkipTo(t.end)
	t.Main.StartRate(t.end)
}

// Now returns the game time at which a change made now takes effect.
func (t *Timeline) Now() time.Duration {
	if t.inTick {
		return t.tickEnd
	}
	return t.end
}

// Until returns the real time from the end of the frame until game time reaches
// game, or the largest Duration if it never will. It is 0 if a request is
// waiting for the next frame to begin.
func (t *Timeline) Until(game time.Duration) time.Duration {
	if t.stepNext || t.ignore {
		return 0
	}
	coming := t.span
	coming.moveOn(t.end, t.remainder, &t.next)
	return coming.until(game)
}

// RealPeriod returns the real time between main ticks, rounded up.
func (t *Timeline) RealPeriod() time.Duration {
	running := span{speed: speed{scale: t.next.scale}}
	return running.until(t.Main.Period() + 1)
}
