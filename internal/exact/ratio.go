// Package exact does the integer arithmetic that keeps rates and scales from
// drifting.
package exact

import (
	"math"
	"math/bits"
	"time"
)

// maxDen bounds denominators so that one second times a denominator fits in
// 63 bits.
const maxDen = 1 << 32

// A Ratio is the fraction Num/Den.
type Ratio struct{ Num, Den uint64 }

// RatioOf returns the simple fraction that x was most likely written as: the
// first convergent of its continued fraction that is within rounding of x.
// x must be from 0 to 2^20.
func RatioOf(x float64) Ratio {
	if x < 1.0/maxDen {
		return Ratio{0, 1}
	}
	prev, r := Ratio{0, 1}, Ratio{1, 0}
	for rest := x; ; {
		whole := math.Floor(rest)
		if whole > maxDen {
			return r
		}
		next := Ratio{uint64(whole)*r.Num + prev.Num, uint64(whole)*r.Den + prev.Den}
		if whole*float64(r.Den) > maxDen || next.Den > maxDen {
			return r
		}
		prev, r = r, next
		// A few units in the last place are allowed, so that 0.1+0.2 is 3/10.
		if math.Abs(float64(r.Num)/float64(r.Den)-x) <= float64(x*0x1p-51) || rest == whole {
			return r
		}
		rest = 1 / (rest - whole)
	}
}

// MulDiv returns (a·b + c) / d and its remainder, with no overflow on the way.
// A quotient too large for a Duration comes back as the largest one.
func MulDiv(a, b, c, d uint64) (quo time.Duration, rem uint64) {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(lo, c, 0)
	hi += carry
	if hi >= d {
		return math.MaxInt64, 0
	}
	q, rem := bits.Div64(hi, lo, d)
	return time.Duration(min(q, math.MaxInt64)), rem
}

// Add returns a + b for durations that are not negative, or the largest
// Duration if the sum is larger.
func Add(a, b time.Duration) time.Duration {
	if sum := a + b; sum >= a {
		return sum
	}
	return math.MaxInt64
}

// Seconds returns d in seconds. Unlike Duration.Seconds it is one correctly
// rounded division, for any d under 104 days.
func Seconds(d time.Duration) float64 { return float64(d) / 1e9 }
