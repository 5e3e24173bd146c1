// Package portable computes elementary functions with the same bits on every
// processor.
//
// It uses only operations that IEEE 754 rounds exactly, and wraps each product
// in float64(…), which forbids the compiler to fuse it with an addition. The
// polynomials are plain Taylor series, long enough to be exact in a float64.
package portable

import "math"

// ln 2 in two parts. The first has 32 bits, so its product with any exponent
// is exact.
const (
	ln2Hi = 0xb17217f7p-32
	ln2Lo = math.Ln2 - ln2Hi
)

// inverseFactorials[i] is 1/(i+2)!.
var inverseFactorials = [...]float64{
	1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800,
	1. / 39916800, 1. / 479001600, 1. / 6227020800, 1. / 87178291200, 1. / 1307674368000,
	1. / 20922789888000, 1. / 355687428096000, 1. / 6402373705728000,
}

// polynomial returns c[0] + c[1]·x + c[2]·x² + …
func polynomial(x float64, c []float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = float64(sum*x) + c[i]
	}
	return sum
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	// x = k·ln 2 + r, with |r| ≤ ½·ln 2.
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	hi, lo := x-float64(k*ln2Hi), float64(k*ln2Lo)
	r := hi - lo
	tail := float64(float64(r*r) * polynomial(r, inverseFactorials[:13]))
	return math.Ldexp(1+(hi+(tail-lo)), int(k))
}

// Phi2 returns (eˣ − 1 − x)/x² for |x| ≤ 1, where the direct formula loses precision.
func Phi2(x float64) float64 { return polynomial(x, inverseFactorials[:]) }

// Phi1 returns (eˣ − 1)/x, which is 1 at 0.
func Phi1(x float64) float64 {
	if math.Abs(x) <= 1 {
		return 1 + float64(x*Phi2(x))
	}
	return (Exp(x) - 1) / x
}

// Expm1 returns eˣ − 1, accurately even near 0.
func Expm1(x float64) float64 {
	if math.Abs(x) <= 1 {
		return float64(x * Phi1(x))
	}
	return Exp(x) - 1
}

// inverseOdds[i] is 1/(2i+3).
var inverseOdds = [...]float64{
	1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21, 1. / 23,
	1. / 25, 1. / 27, 1. / 29, 1. / 31, 1. / 33, 1. / 35, 1. / 37, 1. / 39, 1. / 41, 1. / 43,
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	// x = 2ᵏ·(1+f), with 1+f within a factor √2 of 1.
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, e = m+m, e-1
	}
	f, k := m-1, float64(e)
	// With s = f/(2+f), ln(1+f) = 2·atanh s = 2s + s·tail, and 2s = f − s·f.
	s := f / (2 + f)
	z := float64(s * s)
	tail := float64((z + z) * polynomial(z, inverseOdds[:11]))
	return float64(k*ln2Hi) + (f - (float64(s*(f-tail)) - float64(k*ln2Lo)))
}

// Log1p returns ln(1+x), accurately even near 0.
func Log1p(x float64) float64 {
	u := 1 + x
	if !(u > 0 && u < 2) {
		return Log(u)
	}
	return Log(u) + (x-(u-1))/u // the second term restores what 1+x rounded away
}
