package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Bounce is [Accelerate] for a body that bounces off a floor. restitution, from 0 to
// 1, is the fraction of its speed that it keeps at each bounce. The cost does not
// depend on the number of bounces in the step, and the body finally stops exactly on
// the floor.
//
// The floor lies on the side toward which a pulls, so y may point up or down. A
// body that starts beyond the floor is put on it. With an a of 0, the body
// stays on the side where it is.
//
// A float32 body with a restitution between 0.6 and 1 stops once its hops are lower
// than a small fraction of the floor's coordinate, at most 1/4096. Rounding would
// otherwise keep it hopping for ever.
func Bounce[F Float](x, v, a, floor F, restitution, dt float64) (F, F) {
	if !(dt > 0) {
		return x, v
	}
	up := 1.0
	if a > 0 || a == 0 && (x < floor || x == floor && v < 0) {
		up = -1
	}
	height := max(float64(up*(float64(x)-float64(floor))), 0)
	g, e := math.Abs(float64(a)), min(max(restitution, 0), 1)
	height, rise := bounce(height, float64(up*float64(v)), g, e, lowestHop(floor, e), dt)
	x = F(float64(floor) + float64(up*height))
	if a == 0 && x == floor && rise < 0 {
		rise = float64(-e * rise) // or the next step would take it to be on the other side
	}
	if height == 0 && rise == 0 {
		return floor, 0
	}
	return x, F(up * rise)
}

// lowestHop returns the height under which a bouncing body stops. Rounding a
// position to a float32 gives it a little energy, and at this height that would
// make up for what a bounce takes. With a restitution up to 0.6 it never does.
func lowestHop[F Float](floor F, e float64) float64 {
	one := F(1)
	if isFloat64 := one+0x1p-30 != one; isFloat64 || e <= 0.6 || e == 1 {
		return 0
	}
	roundingError := math.Abs(float64(floor)) * 0x1p-24
	return roundingError * min(max(2/(1-e), 0.4/((1-e)*(1-e))), 4096)
}

// bounce works with the floor at 0 and gravity g pulling down.
func bounce(h, v, g, e, lowest, dt float64) (float64, float64) {
	impact := math.Sqrt(float64(v*v) + float64(2*g*h))
	var fall float64 // time to the first impact; each case avoids float cancellation
	switch {
	case v < 0:
		fall = 2 * h / (impact - v)
	case g > 0:
		fall = (v + impact) / g
	default:
		return accelerate(h, v, 0, dt)
	}
	if dt >= fall {
		h, v, dt = 0, float64(e*impact), dt-fall
		if g > 0 {
			v, dt = lastTakeOff(v, g, e, dt)
		}
		if v == 0 || v*v < 2*g*lowest {
			return 0, 0
		}
	}
	h, v = accelerate(h, v, -g, dt)
	return max(h, 0), v
}

// lastTakeOff follows a body that leaves the floor at speed v for the time dt.
// It returns the speed of its latest take-off, which is 0 if it has come to
// rest, and the time since.
func lastTakeOff(v, g, e, dt float64) (speed, since float64) {
	flight := 2 * v / g
	switch {
	case v == 0:
		return 0, 0
	case dt < flight:
		return v, dt
	case e == 1:
		return v, math.Mod(dt, flight)
	}
	// Each flight is e times the last, so n of them take total·(1 − eⁿ).
	total := flight / (1 - e)
	if dt >= total {
		return 0, 0
	}
	logE := portable.Log(e)
	z := float64(math.Floor(portable.Log1p(-dt/total)/logE) * logE)
	return float64(v * portable.Exp(z)), max(dt+float64(total*portable.Expm1(z)), 0)
}
