package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Accelerate moves under a constant acceleration a, such as gravity.
func Accelerate[F Float](x, v, a F, dt float64) (F, F) {
	if !(dt > 0) {
		return x, v
	}
	x1, v1 := accelerate(float64(x), float64(v), float64(a), dt)
	return F(x1), F(v1)
}

func accelerate(x, v, a, dt float64) (float64, float64) {
	gain := times(a, dt)
	return x + times(v+float64(gain/2), dt), v + gain
}

// AccelerateTo changes v toward a target velocity at the rate a, and keeps it
// there. It is exact even if the target is reached in the middle of the step.
// A target of 0 brakes.
func AccelerateTo[F Float](x, v, target, a F, dt float64) (F, F) {
	if !(dt > 0) {
		return x, v
	}
	x1, v1 := accelerateTo(vector{float64(x)}, vector{float64(v)}, vector{float64(target)}, float64(a), dt)
	return F(x1[0]), F(v1[0])
}

// Drag moves under a constant acceleration a and a drag in proportion to speed:
// v′ = a − k·v. The speed tends to a/k. With an a of 0 it is friction. A
// negative k makes the speed grow.
func Drag[F Float](x, v, a, k F, dt float64) (F, F) {
	if !(dt > 0) {
		return x, v
	}
	x1, v1 := drag(float64(x), float64(v), float64(a), float64(k), dt)
	return F(x1), F(v1)
}

func drag(x, v, a, k, dt float64) (float64, float64) {
	if k == 0 {
		return accelerate(x, v, a, dt)
	}
	z := float64(-k * dt)
	decay := portable.Exp(z)
	// once is the integral of the decay over the step; twice is its double integral.
	var once, twice float64
	if math.Abs(z) <= 1 {
		once, twice = dt*portable.Phi1(z), dt*dt*portable.Phi2(z)
	} else {
		once = (1 - decay) / k
		twice = (dt - once) / k
	}
	return x + (times(v, once) + times(a, twice)), flush(times(v, decay) + times(a, once))
}

// MoveToward moves at a constant speed and stops exactly on the target.
func MoveToward[F Float](x, target, speed F, dt float64) F {
	if !(dt > 0) {
		return x
	}
	x1, _ := moveToward(vector{float64(x)}, vector{float64(target)}, float64(speed), dt)
	return F(x1[0])
}
