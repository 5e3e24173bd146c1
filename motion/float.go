package motion

// Float is the type of a position or a velocity. The arithmetic is done in
// float64 for both.
type Float interface{ ~float32 | ~float64 }

const negligible = 1e-30

// flush returns 0 for a value that has decayed to nearly nothing.
func flush(x float64) float64 {
	if x < negligible && x > -negligible {
		return 0
	}
	return x
}

// times returns x·t, rounded so that the compiler cannot fuse it into an FMA. It
// returns 0, not NaN, when x is 0 and t is infinite.
func times(x, t float64) float64 {
	if x == 0 {
		return 0
	}
	return float64(x * t)
}
