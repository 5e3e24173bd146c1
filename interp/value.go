// Package interp draws between ticks.
//
// Fifty ticks a second stutter on a screen of 60 or 144 Hz unless each frame
// shows a blend of the last two. Keep what is drawn in a [Value], or in a
// [Slice] for thousands of entities: set it in the tick, and read it in the
// frame. Game logic never sees a blended value.
//
// A value is stamped with its tick's time, so it works on any lane, and stops moving
// when it is no longer set.
package interp

import "github.com/steady-go/steady"

// A Value is one thing that is set in ticks and drawn in frames. Make it with
// [New]; the zero value does not blend.
type Value[T any] struct {
	prev, next T
	stamp      stamp
	lerp       func(a, b T, t float64) T
}

// New returns a stationary value at start. lerp returns the point that is the
// fraction t of the way from a to b; [Value.Ahead] gives it a t above 1.
func New[T any](start T, lerp func(a, b T, t float64) T) Value[T] {
	return Value[T]{prev: start, next: start, lerp: lerp}
}

// SetLerp changes how the value blends. JSON and gob do not store the lerp, so a new
// value that is loaded from them does not blend until this is called.
func (v *Value[T]) SetLerp(lerp func(a, b T, t float64) T) { v.lerp = lerp }

// Set gives the state at the end of a tick. Of several in one tick, the last
// counts.
func (v *Value[T]) Set(tick steady.Tick, value T) {
	if v.stamp.set(tick) {
		v.prev = v.next
	}
	v.next = value
}

// Get returns the true state, for game logic.
func (v *Value[T]) Get() T { return v.next }

// Teleport sets the value without blending from the old one.
func (v *Value[T]) Teleport(value T) { v.prev, v.next = value, value }

// Shift applies move to both the current and the previous state, so that the drawn
// motion stays smooth when the world's origin moves.
func (v *Value[T]) Shift(move func(T) T) { v.prev, v.next = move(v.prev), move(v.next) }

// At returns the value to draw, interpolated. It shows the state one tick ago,
// and never a place that the game did not pass.
func (v *Value[T]) At(frame *steady.Frame) T { return v.blend(v.stamp.behind(frame)) }

// Ahead returns the value to draw, extrapolated from the last two ticks. It has
// no delay, and overshoots when the motion changes.
func (v *Value[T]) Ahead(frame *steady.Frame) T { return v.blend(v.stamp.ahead(frame)) }

func (v *Value[T]) blend(t float64) T {
	if t == 1 || v.lerp == nil {
		return v.next
	}
	return v.lerp(v.prev, v.next, t)
}
