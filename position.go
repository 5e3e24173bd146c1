package steady

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/loopconfig"
)

// A Position is exactly where a loop is in game time. Save it with a game that has
// lanes, or whose tick rate changes; otherwise [Loop.SetTick] is enough.
type Position struct {
	Tick       int64         // the Index of the next main tick
	Rate       float64       // of the main ticks
	Start, End time.Duration // of that tick
	Remainder  uint64        // the fraction of a nanosecond after End, in the rate's own unit
	Time       time.Duration // game time, within that tick
	Lanes      time.Duration // the game time up to which the lanes have run
}

// Position returns where the loop is: at the end of the running tick, or else of the
// ticks that have been taken.
func (l *Loop) Position() Position {
	grid := l.game.Main
	grid.StartRate(l.game.Now())
	next := grid.Peek()
	p := Position{Tick: next.Index, Rate: grid.Rate(), Start: grid.Last(), End: next.Time, Remainder: grid.Remainder()}
	p.Time = min(max(l.game.Now(), p.Start), p.End-1)
	p.Lanes = p.Time
	if lane := l.lanes.First(); lane != nil {
		p.Lanes = min(p.Lanes, lane.At-1)
	}
	return p
}

// SetPosition is [Loop.SetTick] for what [Loop.Position] returned. It sets the tick
// rate too.
func (l *Loop) SetPosition(p Position) error {
	if l.game.InTick() {
		return errInTick
	}
	inOrder := p.Start <= p.Time && p.Time < p.End && p.Lanes >= 0 && p.Lanes <= p.Time
	if !inOrder || !loopconfig.IsRate(p.Rate) || !l.game.Main.SetExactly(p.Tick, p.Rate, p.Start, p.End, p.Remainder) {
		return loopconfig.RangeError("the position", fmt.Sprintf("%+v", p), "a value returned by Loop.Position")
	}
	l.jumpTo(p.Time, p.Lanes)
	return nil
}
