package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Spring pulls x to the target on a damped spring. hz is how often it would
// swing in a second with no damping. damping is a ratio: under 1 it overshoots,
// 1 is the fastest approach that does not, and over 1 it creeps. It is stable
// for any step.
func Spring[F Float](x, v, target F, hz, damping, dt float64) (F, F) {
	s := PrepareSpring[F](hz, damping, dt)
	return s.Step(x, v, target)
}

// A PreparedSpring is a [Spring] for one dt, such as a tick's, with the costly
// part done once. It gives the same bits. The zero value moves nothing.
type PreparedSpring[F Float] struct {
	// The 2×2 matrix from the old (offset from target, velocity) to the new.
	xx, xv, vx, vv float64
	moves          bool
}

// PrepareSpring returns a spring for steps of dt.
func PrepareSpring[F Float](hz, damping, dt float64) PreparedSpring[F] {
	if !(dt > 0) {
		return PreparedSpring[F]{}
	}
	xx, xv, vx, vv := springStep(float64(2*math.Pi*max(hz, 0)), max(damping, 0), dt)
	return PreparedSpring[F]{xx, xv, vx, vv, true}
}

// Step moves by one step.
func (s *PreparedSpring[F]) Step(x, v, target F) (F, F) {
	d, u := float64(x)-float64(target), float64(v)
	d, u = float64(d*s.xx)+float64(u*s.xv), float64(d*s.vx)+float64(u*s.vv)
	if u*u >= negligible*negligible || s.moves && !(d*d < negligible*negligible) {
		return F(float64(target) + d), F(u)
	}
	if s.moves {
		return target, 0
	}
	return x, v
}

// springStep solves d″ = −ω²·d − 2ζω·d′ over dt.
func springStep(omega, zeta, dt float64) (xx, xv, vx, vv float64) {
	switch {
	case omega == 0:
		return 1, dt, 0, 1
	case math.IsInf(omega, 1), math.IsInf(dt, 1) && zeta > 0:
		return 0, 0, 0, 0
	case math.IsInf(zeta, 1):
		return 1, 0, 0, 0
	case zeta < 1:
		rate, swing := zeta*omega, omega*math.Sqrt((1-zeta)*(1+zeta))
		decay := portable.Exp(float64(-rate * dt))
		sin, cos := portable.Sincos(float64(swing * dt))
		xv = decay * sin / swing
		along, across := float64(decay*cos), float64(rate*xv)
		xx, vv = along+across, along-across
	default:
		// Critically damped or overdamped: the sum of a slow and a fast decay. Phi1 gives
		// their difference divided by the difference of their rates, which stays finite as
		// the rates meet at ζ = 1.
		root := float64(math.Sqrt(zeta-1) * math.Sqrt(zeta+1))
		slow, fast := omega/(zeta+root), omega*(zeta+root)
		decay := portable.Exp(float64(-slow * dt))
		xv = decay * dt * portable.Phi1(float64(-2*omega*root*dt))
		xx, vv = decay+float64(slow*xv), portable.Exp(float64(-fast*dt))-float64(slow*xv)
	}
	return xx, xv, -omega * (omega * xv), vv
}
