package netplay

import (
	"iter"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay/internal/effects"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

// Effects carry sounds, sparks and rumble from ticks to frames. Rollback may run a tick again or undo it, so
// a tick must not play a sound itself. Put an Effects in the world, call [Effects.Add] in ticks, and range
// over [Effects.New] in each frame. The zero value is ready to use.
//
// An Effects is not part of the world's hash, or of a save.
type Effects[E comparable] struct {
	source effects.Source[E] `state:"nohash"`
}

// Add adds an effect in a tick. After a rollback, an equal value within 150 ms of game time counts as the
// same effect.
func (e *Effects[E]) Add(tick steady.Tick, value E) { e.source.Add(tick.Index, value) }

// New yields the effects to start now. Each is yielded once, whatever is rolled back, and none is from before
// a load, a seek or a join. Online, one may turn out not to have happened; see [Effects.Changes].
func (e *Effects[E]) New() iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, change := range e.source.Changes(ticks.Never) {
			if change.Status == effects.Predicted && !yield(change.Value) {
				return
			}
		}
	}
}

// Changes replaces [Effects.New] in a game that stops a sound which was rolled back, or that waits until an
// effect is certain. Pass [Session.Confirmed] as confirmed.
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

// An Effect reports a value that a tick added, and its status. Each is reported once as Predicted, and later
// as either Confirmed or Cancelled.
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
