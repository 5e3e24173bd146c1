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

// times is a product that cannot be fused, and is 0 for an x of 0 even over an
// infinite time.
func times(x, t float64) float64 {
	if x == 0 {
		return 0
	}
	return float64(x * t)
}
