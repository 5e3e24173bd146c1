package interp

import "math"

// Linear blends two numbers. It returns exactly a at 0 and exactly b at 1.
func Linear[F ~float32 | ~float64](a, b F, t float64) F {
	if t == 1 {
		return b
	}
	return F(float64(a) + float64((float64(b)-float64(a))*t))
}

// Angle blends two angles in radians, the short way round. The result is near
// a, and is not wrapped into a range.
func Angle[F ~float32 | ~float64](a, b F, t float64) F {
	return F(shortWay(float64(a), float64(b), t, 2*math.Pi))
}

// Degrees is [Angle] in degrees.
func Degrees[F ~float32 | ~float64](a, b F, t float64) F {
	return F(shortWay(float64(a), float64(b), t, 360))
}

func shortWay(a, b, t, circle float64) float64 {
	return a + float64(math.Remainder(b-a, circle)*t)
}

// Vec2 blends 2D vectors of any array type, such as mathgl's.
func Vec2[V ~[2]F, F ~float32 | ~float64](a, b V, t float64) V {
	return V{Linear(a[0], b[0], t), Linear(a[1], b[1], t)}
}

// Vec3 blends 3D vectors of any array type, such as mathgl's.
func Vec3[V ~[3]F, F ~float32 | ~float64](a, b V, t float64) V {
	return V{Linear(a[0], b[0], t), Linear(a[1], b[1], t), Linear(a[2], b[2], t)}
}

// XY blends structs of an X and a Y, such as Chipmunk's vectors. Go tells struct types
// apart by their tags too, so the fields must have none.
func XY[V ~struct{ X, Y F }, F ~float32 | ~float64](a, b V, t float64) V {
	from, to := struct{ X, Y F }(a), struct{ X, Y F }(b)
	return V{Linear(from.X, to.X, t), Linear(from.Y, to.Y, t)}
}

// XYZ is [XY] for structs of an X, a Y and a Z.
func XYZ[V ~struct{ X, Y, Z F }, F ~float32 | ~float64](a, b V, t float64) V {
	from, to := struct{ X, Y, Z F }(a), struct{ X, Y, Z F }(b)
	return V{Linear(from.X, to.X, t), Linear(from.Y, to.Y, t), Linear(from.Z, to.Z, t)}
}
