package motion

import "math"

// MoveToward2 is [MoveToward] along the straight line to a point. Moving each
// axis on its own would be faster on a diagonal, and would bend the path. V is
// any array type, such as mathgl's.
func MoveToward2[V ~[2]F, F Float](x, target V, speed F, dt float64) V {
	return to2D[V](MoveToward3(to3D(x), to3D(target), speed, dt))
}

// MoveToward3 is [MoveToward2] in three dimensions.
func MoveToward3[V ~[3]F, F Float](x, target V, speed F, dt float64) V {
	if !(dt > 0) {
		return x
	}
	x1, _ := moveToward(widen(x), widen(target), float64(speed), dt)
	return narrow[V](x1)
}

// AccelerateTo2 is [AccelerateTo] for a velocity with a direction: a is the
// length of the acceleration. For a top speed that is the same every way, make
// the target with [Limit2].
func AccelerateTo2[V ~[2]F, F Float](x, v, target V, a F, dt float64) (V, V) {
	x1, v1 := AccelerateTo3(to3D(x), to3D(v), to3D(target), a, dt)
	return to2D[V](x1), to2D[V](v1)
}

// AccelerateTo3 is [AccelerateTo2] in three dimensions.
func AccelerateTo3[V ~[3]F, F Float](x, v, target V, a F, dt float64) (V, V) {
	if !(dt > 0) {
		return x, v
	}
	x1, v1 := accelerateTo(widen(x), widen(v), widen(target), float64(a), dt)
	return narrow[V](x1), narrow[V](v1)
}

// Limit2 returns v, shortened to the given length if it is longer.
func Limit2[V ~[2]F, F Float](v V, length F) V { return MoveToward2(V{}, v, length, 1) }

// Limit3 is [Limit2] in three dimensions.
func Limit3[V ~[3]F, F Float](v V, length F) V { return MoveToward3(V{}, v, length, 1) }

// A vector has up to three dimensions; unused ones are 0.
type vector [3]float64

func to3D[V ~[2]F, F Float](v V) [3]F     { return [3]F{v[0], v[1]} }
func to2D[V ~[2]F, F Float](v [3]F) V     { return V{v[0], v[1]} }
func widen[V ~[3]F, F Float](v V) vector  { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }
func narrow[V ~[3]F, F Float](v vector) V { return V{F(v[0]), F(v[1]), F(v[2])} }

// heading returns the direction from x to target and their distance.
func heading(x, target vector) (unit vector, distance float64) {
	gap := vector{target[0] - x[0], target[1] - x[1], target[2] - x[2]}
	if gap[1] == 0 && gap[2] == 0 { // exact, and right for an infinite target
		return vector{math.Copysign(1, gap[0])}, math.Abs(gap[0])
	}
	distance = math.Sqrt(float64(gap[0]*gap[0]) + float64(gap[1]*gap[1]) + float64(gap[2]*gap[2]))
	return vector{gap[0] / distance, gap[1] / distance, gap[2] / distance}, distance
}

// moveToward returns the new position, and how much of dt was spent moving.
func moveToward(x, target vector, speed, dt float64) (vector, float64) {
	unit, distance := heading(x, target)
	reach := times(max(speed, 0), dt)
	switch {
	case distance == 0:
		return target, 0
	case reach >= distance:
		return target, min(distance/speed, dt)
	case math.IsNaN(distance):
		reach = distance
	}
	for i := range x {
		x[i] += times(unit[i], reach)
	}
	return x, dt
}

func accelerateTo(x, v, target vector, a, dt float64) (vector, vector) {
	v1, changing := moveToward(v, target, a, dt)
	for i := range x {
		x[i] += times(float64((v[i]+v1[i])/2), changing)
		if changing < dt {
			x[i] += times(v1[i], dt-changing)
		}
	}
	return x, v1
}
