package timer

import (
	"time"

	"github.com/steady-go/steady/motion"
)

// A Tween takes a number from one value to another in a set time. For any other
// type, tween from 0 to 1 and blend by the result.
type Tween[F motion.Float] struct {
	from, to F
	ease     Ease
	timer    Timer
}

// NewTween returns a tween at its start. A nil ease is [Linear]. With a
// duration of 0 or less, the tween is at its end from the start.
func NewTween[F motion.Float](from, to F, duration time.Duration, ease Ease) Tween[F] {
	return Tween[F]{from: from, to: to, ease: ease, timer: After(duration)}
}

// SetEase changes the ease. JSON and gob do not store it, so a new tween that is loaded
// from them is linear until this is called.
func (t *Tween[F]) SetEase(ease Ease) { t.ease = ease }

// Advance lets time pass and returns what was left over after the tween's end,
// so that tweens chain with no time lost:
//
//	fadeOut.Advance(fadeIn.Advance(tick.Delta))
func (t *Tween[F]) Advance(elapsed time.Duration) (leftover time.Duration) {
	leftover = max(max(elapsed, 0)-t.timer.Remaining(), 0)
	t.timer.Advance(elapsed)
	return leftover
}

// Value returns the number now. At the end it is exactly the target.
func (t *Tween[F]) Value() F {
	if t.Done() {
		return t.to
	}
	progress := t.timer.Progress()
	if t.ease != nil {
		progress = t.ease(progress)
	}
	return F(float64(t.from) + float64((float64(t.to)-float64(t.from))*progress))
}

// Done reports whether the tween has reached its end.
func (t *Tween[F]) Done() bool { return t.timer.Remaining() == 0 }

// Reset goes back to the start.
func (t *Tween[F]) Reset() { t.timer.Reset() }
