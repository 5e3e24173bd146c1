package portable

import (
	"math"
	"math/bits"
)

// The coefficients of sin x from x³ on, and of cos x from x⁴ on, in steps of x².
var (
	sinSeries = [...]float64{
		-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800,
		1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000,
	}
	cosSeries = [...]float64{
		1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600,
		-1. / 87178291200, 1. / 20922789888000, -1. / 6402373705728000,
	}
)

// Sincos returns the sine and the cosine of x radians.
func Sincos(x float64) (sin, cos float64) {
	switch {
	case x == 0:
		return x, 1
	case math.IsNaN(x) || math.IsInf(x, 0):
		return math.NaN(), math.NaN()
	}
	quarters, r, tail := reduce(math.Abs(x))
	z := float64(r * r)
	half := float64(z / 2)
	sin = r + (float64(float64(r*z)*polynomial(z, sinSeries[:])) + float64(tail*(1-half)))
	cos = 1 - (half - (float64(float64(z*z)*polynomial(z, cosSeries[:])) - float64(r*tail)))
	for range quarters {
		sin, cos = cos, -sin
	}
	if x < 0 {
		sin = -sin
	}
	return sin, cos
}

// twoOverPi is 2/π in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

const quarterPi = 0xc90fdaa22168c235 // times 2⁶⁴

// reduce writes x ≥ 0 as quarters·π/2 + r + tail, modulo 2π, with |r| ≤ π/4 and tail
// smaller than r's last bit. It multiplies x by 2/π in integers, using only the 192
// bits of 2/π that affect the product modulo 4 (Payne and Hanek's method).
func reduce(x float64) (quarters uint64, r, tail float64) {
	if x <= math.Pi/4 {
		return 0, x, 0
	}
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := raw>>52 - 1075 + 62 // the first bit that matters
	word := func(i uint64) uint64 {
		i += first / 64
		return twoOverPi[i]<<(first%64) | twoOverPi[i+1]>>(64-first%64)
	}
	carryIn, lo := bits.Mul64(mantissa, word(2))
	hi, mid := bits.Mul64(mantissa, word(1))
	mid, carry := bits.Add64(mid, carryIn, 0)
	hi += mantissa*word(0) + carry

	quarters = hi >> 62
	hi, mid = hi<<2|mid>>62, mid<<2|lo>>62
	sign := 1.0
	if hi>>63 == 1 { // the next quarter is nearer
		quarters, hi, mid, sign = (quarters+1)%4, ^hi, ^mid, -1
	}
	zeros := bits.LeadingZeros64(hi)
	angle, _ := bits.Mul64(hi<<zeros|mid>>(64-zeros), quarterPi)
	unit := math.Ldexp(sign, -52-zeros)
	return quarters, float64(float64(int64(angle>>11)) * unit), float64(float64(int64(angle&2047)) * float64(unit/2048))
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) || math.IsNaN(x+y) {
		return math.Atan2(y, x) // a constant in each of these cases
	}
	ax, ay := math.Abs(x), math.Abs(y)
	t, angle := min(ax, ay)/max(ax, ay), 0.0
	if t > math.Sqrt2-1 {
		t, angle = (t-1)/(t+1), math.Pi/4
	}
	z := float64(t * t)
	angle += t - float64(float64(t*z)*polynomial(-z, inverseOdds[:]))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}
