// Package fingerprint hashes the float results that differ between processors
// and builds. It is written as a game would be, with no care for portability.
//
// Replays store the hash, so the samples must never change.
package fingerprint

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Portable is the hash with no fused products and with package math in pure Go.
// It holds for Go 1.26 and 1.27.
const Portable = 0xc7ae71ec47076db5

// Measure returns the hash of this build on this processor, which is never 0.
func Measure() uint64 {
	hash := fnv.New64a()
	add := func(values ...float64) { _ = binary.Write(hash, binary.LittleEndian, values) } // a hash never fails
	random := rand.New(rand.NewPCG(1, 2))
	for range 256 {
		a, b, c := random.Float64(), random.Float64(), random.Float64()
		add(a*b+c, c-a*b, float64(float32(a)*float32(b)+float32(c)))

		z := complex(a, b) * complex(c, a) / complex(1+b, c)
		add(real(z), imag(z), cmplx.Abs(z))

		x := 1 + 20*a
		add(math.Exp(x), math.Exp2(x), math.Expm1(a), math.Log(x), math.Log2(x), math.Log10(x), math.Log1p(a), math.Pow(x, b))
		add(math.Sin(x), math.Cos(x), math.Tan(x), math.Asin(a), math.Acos(a), math.Atan(x), math.Atan2(a, b), math.Tanh(a))
		add(math.Hypot(x, b), math.Cbrt(x), random.NormFloat64(), random.ExpFloat64())
	}
	return max(hash.Sum64(), 1)
}
