package interp

import "github.com/steady-go/steady/internal/funcs"

type (
	xy[F any]  = struct{ X, Y F }
	xyz[F any] = struct{ X, Y, Z F }
	wv[F any]  = struct {
		W F
		V [3]F
	}
)

// A saved world may hold any of the lerps, though a new one has none yet.
func init() {
	funcs.Plain = append(funcs.Plain,
		Linear[float32], Angle[float32], Degrees[float32], Vec2[[2]float32], Vec3[[3]float32],
		XY[xy[float32]], XYZ[xyz[float32]], Quat[[4]float32], QuatWV[wv[float32]],
		Linear[float64], Angle[float64], Degrees[float64], Vec2[[2]float64], Vec3[[3]float64],
		XY[xy[float64]], XYZ[xyz[float64]], Quat[[4]float64], QuatWV[wv[float64]])
	funcs.AddClosure("interp.Wrap", wrap32)
	funcs.AddClosure("interp.Wrap", wrap64)
	funcs.AddClosure("interp.Wrap2", wrapBox32)
	funcs.AddClosure("interp.Wrap2", wrapBox64)
}
