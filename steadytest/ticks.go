package steadytest

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// A Hold is an action that is down for a stretch of real time. With no Until it
// is a tap.
type Hold[A comparable] struct {
	Action      A
	From, Until time.Duration
}

// Ticks describes a game on fixed ticks, with the keys that its player holds.
func Ticks[G any, A comparable](newGame func() G, tick func(G, steady.Tick, *input.State[A]), holds ...Hold[A]) Game[G] {
	return Game[G]{start: func(*steady.Loop) (G, func(*steady.Frame)) {
		game, keys, fed := newGame(), input.NewBuffer[A](), time.Duration(math.MinInt64)
		return game, func(frame *steady.Frame) {
			feed(keys, holds, fed, frame.Real)
			fed = frame.Real
			for t := range frame.Ticks() {
				tick(game, t, keys.Tick(t))
			}
		}
	}}
}

// feed gives a buffer the presses and releases after one time and up to another.
func feed[A comparable](keys *input.Buffer[A], holds []Hold[A], after, upTo time.Duration) {
	for _, h := range holds {
		if h.From > after && h.From <= upTo {
			keys.Press(h.Action, h.From)
		}
		if until := max(h.From, h.Until); until > after && until <= upTo {
			keys.Release(h.Action, until)
		}
	}
}
