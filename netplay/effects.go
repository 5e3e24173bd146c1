package netplay

import (
	"iter"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay/internal/effects"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

// Effects carry sounds, sparks and rumble from ticks to frames. A tick may run several times, or turn
// out not to have happened so, and must not play a sound itself. Put an Effects in the world,
// [Effects.Add] to it in ticks, and go through [Effects.New] in each frame. The zero value is ready.
//
// It is no part of the world's hash, or of a save.
type Effects[E comparable] struct {
	source effects.Source[E] `state:"nohash"`
}

// Add adds an effect in a tick. When the tick is run again, an equal one within 150 ms is the same one.
func (e *Effects[E]) Add(tick steady.Tick, value E) { e.source.Add(tick.Index, value) }

// New yields the effects to start now. Each comes once, whatever is rolled back, and none from before
// a load, a seek or a join.
func (e *Effects[E]) New() iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, change := range e.source.Changes(ticks.Never) {
			if change.Status == effects.Predicted && !yield(change.Value) {
				return
			}
		}
	}
}

// Changes takes the place of [Effects.New] in a game that stops a sound which did not happen after all,
// or waits until one is sure. confirmed is [Session.Confirmed].
func (e *Effects[E]) Changes(confirmed int64) iter.Seq[Effect[E]] {
	changes := e.source.Changes(confirmed)
	return func(yield func(Effect[E]) bool) {
		for _, change := range changes {
			if !yield(Effect[E]{change.Value, change.Tick, EffectStatus(change.Status)}) {
				return
			}
		}
	}
}

// An Effect is news about something that a tick added. It is Predicted once, and later
// either Confirmed or Cancelled.
type Effect[E comparable] struct {
	Value  E
	Tick   int64
	Status EffectStatus
}

// An EffectStatus says how sure an effect is.
type EffectStatus uint8

// The statuses of an effect.
const (
	Predicted EffectStatus = iota // start it now
	Confirmed                     // it happened on every machine
	Cancelled                     // it did not happen after all; stop it, if it still plays
)
