package steady

import (
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/timeline"
)

var errInTick = errors.New("steady: game time cannot jump inside a tick; do it after the frame's ticks, or through Post")

// SetTick makes index the next main tick, as if the loop had run to it at its
// present rate: a loaded game, or 0 for a new level. Call it outside a tick.
//
// The current frame ends there, and runs no more ticks. Real time, the scale and
// pauses go on. Lanes move with game time, as if each had run from the start at
// its present rate, so nothing depends on what the loop did before.
//
// When a level starts, add its lanes and then call SetTick(0), so that its results do
// not depend on the time spent in the menu.
func (l *Loop) SetTick(index int64) error {
	if l.game.InTick() {
		return errInTick
	}
	if !l.game.Main.SetIndex(index) {
		return loopconfig.RangeError("the tick", fmt.Sprint(index), "at least 0, and within 292 years of game time")
	}
	l.jumpTo(l.game.Main.Last(), l.game.Main.Last())
	return nil
}

// NextTick returns the main tick that comes next, with a Real of 0. Its Index is
// what a saved game needs for [Loop.SetTick].
func (l *Loop) NextTick() Tick {
	next := l.game.Main.Peek()
	return Tick{Index: next.Index, Dt: next.Dt, Delta: next.Delta, Time: next.Time}
}

// jumpTo moves game time and the lanes to where the main ticks have been put.
func (l *Loop) jumpTo(game, lanes time.Duration) {
	l.game.MoveEnd(game)
	if l.sync != nil {
		l.sync.Forget()
		l.sync.validFrom = l.real
	}
	for _, entry := range l.lanes.Entries() {
		lane := entry.Value
		lane.grid = timeline.NewGrid(lane.grid.Rate(), 0)
		lane.grid.SkipTo(lanes)
		l.lanes.Put(entry, lane.grid.Next())
	}
	l.refillAfterJump()
}

// refillAfterJump updates the frame. The statistics do not count the jump as ticks.
func (l *Loop) refillAfterJump() {
	before := l.frame.ticks
	l.fillFrame()
	l.ticksJumped += l.frame.ticks - before
}
