package interp

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Quat blends unit quaternions along the shortest arc, at constant angular
// speed. Their four parts may be in any order.
func Quat[Q ~[4]F, F ~float32 | ~float64](a, b Q, t float64) Q {
	var wideA, wideB [4]float64
	for i := range wideA {
		wideA[i], wideB[i] = float64(a[i]), float64(b[i])
	}
	q := slerp(wideA, wideB, t)
	return Q{F(q[0]), F(q[1]), F(q[2]), F(q[3])}
}

// QuatWV is [Quat] for quaternions that are a struct of W and V, as mathgl's
// are.
func QuatWV[Q ~struct {
	W F
	V V
}, V ~[3]F, F ~float32 | ~float64](a, b Q, t float64) Q {
	type wv = struct {
		W F
		V V
	}
	from, to := wv(a), wv(b)
	q := Quat([4]F{from.W, from.V[0], from.V[1], from.V[2]}, [4]F{to.W, to.V[0], to.V[1], to.V[2]}, t)
	return Q(wv{q[0], V{q[1], q[2], q[3]}})
}

func slerp(a, b [4]float64, t float64) [4]float64 {
	// The angle comes from the lengths of a−b and a+b, which unlike the dot
	// product stay accurate when it is small.
	var apart, together float64
	for i := range a {
		apart += float64((a[i] - b[i]) * (a[i] - b[i]))
		together += float64((a[i] + b[i]) * (a[i] + b[i]))
	}
	sign := 1.0
	if apart > together { // −b is the same rotation, and nearer
		apart, together, sign = together, apart, -1
	}
	half := portable.Atan2(math.Sqrt(apart), math.Sqrt(together))
	angle := half + half
	ofA, ofB := 1-t, t
	if angle > 1e-9 {
		sin, cos := portable.Sincos(angle)
		sinT, cosT := portable.Sincos(angle * t)
		ofB = sinT / sin
		ofA = cosT - float64(cos*ofB)
	}
	for i := range a {
		a[i] = float64(a[i]*ofA) + float64(b[i]*ofB*sign)
	}
	return a
}
