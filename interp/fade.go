package interp

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/portable"
)

// A Fade hides the correction of a wrong prediction. The game takes the right value
// at once; the picture keeps the error, and loses half of it in each half-life of real
// time. The zero value hides nothing.
type Fade[T any] struct {
	halfLife time.Duration
	lerp     func(a, b T, t float64) T

	// These change with frames, so they differ between machines.
	wrong, right T             `state:"-"`
	left         float64       `state:"-"` // the share of the error that is still drawn
	real         time.Duration `state:"-"` // of the frame last drawn
}

// NewFade returns a fade with no error yet. lerp is as for [New], and must accept a t of 2.
func NewFade[T any](halfLife time.Duration, lerp func(a, b T, t float64) T) Fade[T] {
	return Fade[T]{halfLife: halfLife, lerp: lerp}
}

// Correct reports a misprediction: wrong is the predicted value, and right is the true
// one. What is left of earlier errors is kept.
func (f *Fade[T]) Correct(wrong, right T) {
	if f.lerp != nil && f.halfLife > 0 {
		f.wrong, f.right, f.left = f.withError(wrong), right, 1
	}
}

// Reset drops the error, as after a teleport.
func (f *Fade[T]) Reset() { f.left = 0 }

// At returns what to draw for the true value. Call it in every frame.
func (f *Fade[T]) At(frame *steady.Frame, value T) T {
	if f.left > 0 {
		f.left *= portable.Exp(-math.Ln2 * float64(max(frame.Real-f.real, 0)) / float64(f.halfLife))
	}
	if f.left < 1e-4 {
		f.left = 0
	}
	f.real = frame.Real
	return f.withError(value)
}

// withError returns value + left·(wrong − right), with nothing but lerp: the
// diagonals of a parallelogram meet at their middles.
func (f *Fade[T]) withError(value T) T {
	if f.left == 0 {
		return value
	}
	middle := f.lerp(value, f.lerp(f.right, f.wrong, f.left), 0.5)
	return f.lerp(f.right, middle, 2)
}
