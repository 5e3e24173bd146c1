package input

import (
	"iter"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/actions"
)

// A State is the input of one tick or, from [Buffer.Frame], of one frame. In
// the zero value nothing is happening, and a nil *State answers the same.
//
// It is a value: a copy, such as last := *in, keeps its answers, and a world may hold
// one. With over 64 actions that are active, or were pressed in the last 1,000 ticks
// and not consumed, each tick allocates.
type State[A comparable] actions.State[A]

// A Reading is all that one action or axis did in one tick. Games ask a [State]
// instead; this is the form in which input is stored or sent.
type Reading struct {
	Presses  int     // how often it went down
	Released bool    // it came up
	Down     bool    // it was down at any moment
	Held     bool    // it was down at the end
	Moved    float64 // the sum of its relative movements
	Axis     float64 // its latest absolute value
}

func (s *State[A]) inner() *actions.State[A] { return (*actions.State[A])(s) }

func (s *State[A]) get(action A) actions.Entry {
	if s == nil {
		return actions.Entry{}
	}
	return s.inner().Ask(action)
}

// Pressed reports whether the action went down in this tick.
func (s *State[A]) Pressed(action A) bool { return s.get(action).Presses > 0 }

// Presses returns how many times the action went down in this tick.
func (s *State[A]) Presses(action A) int { return s.get(action).Presses }

// Released reports whether the action came up in this tick.
func (s *State[A]) Released(action A) bool { return s.get(action).Released }

// Down reports whether the action was down at any moment of this tick, so the
// shortest tap counts.
func (s *State[A]) Down(action A) bool { return s.get(action).Down }

// Moved returns the sum of the axis's relative movements in this tick. It is a
// distance already: never multiply it by dt.
func (s *State[A]) Moved(axis A) float64 { return s.get(axis).Moved }

// Axis returns the latest value from [Buffer.SetAxis] or [Buffer.SetPosition].
func (s *State[A]) Axis(axis A) float64 { return s.get(axis).Axis }

// HeldFor returns how long the action has been down since its latest press, in
// whole ticks of game time, this one included. It is still there in the tick of
// the release, and 0 after. For a frame it is in whole frames of real time.
func (s *State[A]) HeldFor(action A) time.Duration { return s.get(action).HeldFor }

// Consume reports whether the action was pressed in this tick or in the given
// number of ticks before it, up to 1000, and uses that press up. It lets a jump
// pressed just before landing still happen:
//
//	if onGround && in.Consume(Jump, 5) { … }
//
// It does not change what Pressed reports.
func (s *State[A]) Consume(action A, ticks int) bool {
	return s != nil && s.inner().Consume(action, ticks)
}

// All yields each action that is doing anything, for storing or sending. The
// order need not be the same in a replay, so game logic must not depend on it.
func (s *State[A]) All() iter.Seq2[A, Reading] {
	return func(yield func(A, Reading) bool) {
		if s == nil {
			return
		}
		for row := range s.inner().Rows() {
			if row.Reading != (actions.Reading{}) && !yield(row.Action, Reading(row.Reading)) {
				return
			}
		}
	}
}

// Next advances a State that you own to the next tick, with no input yet. Call it for
// every tick, then [State.Put] each reading from another state's [State.All], and the
// two states give the same answers, apart from the order of [State.Events].
func (s *State[A]) Next(tick steady.Tick) { s.inner().Next(tick.Delta) }

// Put sets what an action did in this tick. Call it at most once per action, and
// copy the state only after the tick's last Put.
func (s *State[A]) Put(action A, r Reading) { s.inner().Put(action, actions.Reading(r)) }
