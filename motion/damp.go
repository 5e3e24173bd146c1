package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Damp closes half of the distance to the target in every halfLife seconds. It
// never overshoots. It is the exact form of "x += (target−x)·factor"; see
// [HalfLife]. For a target that moves, use [Follow].
func Damp[F Float](x, target F, halfLife, dt float64) F {
	if !(dt > 0) {
		return x
	}
	return F(damp(float64(x), float64(target), exponent(halfLife, dt)))
}

// DampAngle is [Damp] for radians, the short way round. The result is near x,
// and is not wrapped into a range.
func DampAngle[F Float](x, target F, halfLife, dt float64) F {
	if !(dt > 0) {
		return x
	}
	near := float64(x) + math.Remainder(float64(target)-float64(x), 2*math.Pi)
	return F(damp(float64(x), near, exponent(halfLife, dt)))
}

// Follow is [Damp] for a target that moves at constant speed during the step, between
// from and to. A camera that uses it lags by the same distance at any frame rate; one
// that damps toward the target's latest position does not.
func Follow[F Float](x, from, to F, halfLife, dt float64) F {
	if !(dt > 0) {
		return x
	}
	z := exponent(halfLife, dt)
	moved := float64(to) - float64(from)
	return F(damp(float64(x), float64(from), z) + float64(moved*(1-portable.Phi1(z))))
}

// exponent returns z such that the fraction eᶻ of the distance remains after dt.
func exponent(halfLife, dt float64) float64 {
	if math.IsInf(halfLife, 1) {
		return 0
	}
	return float64(-math.Ln2 * (dt / max(halfLife, 0)))
}

// damp computes the result from the nearer of x and target, so that it is accurate and
// never leaves the range between them.
func damp(x, target, z float64) float64 {
	gap := x - target
	switch {
	case flush(gap) == 0:
		return target
	case z > -math.Ln2:
		return x + float64(gap*portable.Expm1(z))
	default:
		return target + flush(gap*portable.Exp(z))
	}
}
