package input

import (
	"iter"
	"time"

	"github.com/steady-go/steady"
)

// maxBuffered is how many ticks a press can wait for Consume.
const maxBuffered = 1000

// A State is the input of one tick or, from [Buffer.Frame], of one frame. In
// the zero value nothing is happening.
type State[A comparable] struct {
	actions table[A, entry]
	elapsed time.Duration // in this tick or frame
}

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

type entry struct {
	Reading
	heldFor time.Duration
	press   int // age in ticks of an unconsumed press, from 1; 0 if there is none
}

func (s *State[A]) get(action A) entry {
	if e := s.actions.find(action); e != nil {
		return *e
	}
	return entry{}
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
func (s *State[A]) HeldFor(action A) time.Duration { return s.get(action).heldFor }

// Consume reports whether the action was pressed in this tick or in the given
// number of ticks before it, up to 1000, and uses that press up. It lets a jump
// pressed just before landing still happen:
//
//	if onGround && in.Consume(Jump, 5) { … }
//
// It does not change what Pressed reports.
func (s *State[A]) Consume(action A, ticks int) bool {
	e := s.actions.find(action)
	if e == nil || e.press == 0 || e.press-1 > ticks {
		return false
	}
	e.press = 0
	return true
}

// All yields each action that is doing anything, for storing or sending. The
// order need not be the same in a replay, so game logic must not depend on it.
func (s *State[A]) All() iter.Seq2[A, Reading] {
	return func(yield func(A, Reading) bool) {
		for i := range s.actions.rows {
			row := &s.actions.rows[i]
			if row.value.Reading != (Reading{}) && !yield(row.key, row.value.Reading) {
				return
			}
		}
	}
}

// Next advances a State that you own to the next tick, with no input yet. Call it for
// every tick, then [State.Put] each reading from another state's [State.All], and the
// two states give the same answers.
func (s *State[A]) Next(tick steady.Tick) { s.next(tick.Delta) }

func (s *State[A]) next(elapsed time.Duration) {
	s.elapsed = elapsed
	s.actions.keep(func(e *entry) bool {
		wasActive := e.Reading != Reading{}
		if !e.Held {
			e.heldFor = 0
		}
		if e.press > 0 {
			e.press = (e.press + 1) % (maxBuffered + 2)
		}
		e.Reading = Reading{}
		return wasActive || e.press > 0
	})
}

// Put sets what an action did in this tick. Call it at most once per action.
func (s *State[A]) Put(action A, r Reading) {
	if r == (Reading{}) {
		return
	}
	e := s.actions.find(action)
	if e == nil {
		e = s.actions.insert(action)
	}
	e.Reading = r
	if r.Presses > 0 {
		e.heldFor, e.press = 0, 1
	}
	if r.Down {
		e.heldFor += s.elapsed
	}
}
