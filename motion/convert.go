package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// HalfLife returns the half-life at which [Damp] matches "x += (target−x)·factor" run
// at the given frame rate. A factor of 1 or more gives 0, and one of 0 or less gives
// +Inf.
func HalfLife(factor, fps float64) float64 { return math.Ln2 / ChanceRate(factor, fps) }

// DragRate returns the k at which [Drag] slows a body as "v *= factor" did at
// the given frame rate. A factor of 0 or less gives +Inf.
func DragRate(factor, fps float64) float64 {
	return times(max(fps, 0), 0-portable.Log(max(factor, 0)))
}

// ChanceRate returns the rate at which [Chance] matches a chance that was
// rolled once a frame at the given frame rate. A chance of 1 or more gives +Inf.
func ChanceRate(perFrame, fps float64) float64 {
	return times(max(fps, 0), 0-portable.Log1p(-min(max(perFrame, 0), 1)))
}

// Chance returns the probability of at least one event in dt, when events come
// at random at a mean rate of perSecond.
func Chance(perSecond, dt float64) float64 {
	if !(dt > 0) {
		return 0
	}
	return 0 - portable.Expm1(-times(max(perSecond, 0), dt))
}
