package portable

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// The oracle sums series in math/big, with hundreds of bits to spare.
const precision = 320

func wide(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

// series sums term, term·next(1), term·next(1)·next(2)… to the term's precision.
func series(term *big.Float, next func(n float64) *big.Float) *big.Float {
	sum := new(big.Float).Copy(term)
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(term.Prec()); n++ {
		sum.Add(sum, term.Mul(term, next(n)))
	}
	return sum
}

func wideExp(x *big.Float) *big.Float {
	small := new(big.Float).SetMantExp(x, -16)
	e := series(wide(1), func(n float64) *big.Float { return wide(0).Quo(small, wide(n)) })
	for range 16 {
		e.Mul(e, e)
	}
	return e
}

// wideLog corrects an estimate by Halley's method. The estimate avoids
// math.Log, which is wrong for denormals on some processors.
func wideLog(x float64) *big.Float {
	m, k := math.Frexp(x)
	y := wide(math.Log(m) + float64(k)*math.Ln2)
	for range 2 {
		e := wideExp(y)
		step := wide(0).Quo(wide(0).Sub(wide(x), e), wide(0).Add(wide(x), e))
		y.Add(y, step.Mul(step, wide(2)))
	}
	return y
}

// tau is 2π = 4·Σ n!/(2n+1)!!, long enough for the largest float64.
var tau = series(wide(4).SetPrec(1400), func(n float64) *big.Float {
	return new(big.Float).SetPrec(1400).Quo(wide(n), wide(2*n+1))
})

func wideSincos(x float64) (sin, cos *big.Float) {
	r := new(big.Float).SetPrec(1400).Quo(wide(x), tau)
	turns, _ := r.Int(nil)
	r.Sub(wide(x), r.Mul(r.SetInt(turns), tau)).SetPrec(precision)
	square := wide(0).Neg(wide(0).Mul(r, r))
	return series(r, func(n float64) *big.Float { return wide(0).Quo(square, wide(2*n*(2*n+1))) }),
		series(wide(1), func(n float64) *big.Float { return wide(0).Quo(square, wide(2*n*(2*n-1))) })
}

func ulps(got float64, want *big.Float) float64 {
	nearest, _ := want.Float64()
	ulp := math.Nextafter(math.Abs(nearest), math.Inf(1)) - math.Abs(nearest)
	off, _ := wide(0).Quo(wide(0).Sub(wide(got), want), wide(ulp)).Float64()
	return math.Abs(off)
}

func TestErrorInUnitsOfTheLastPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	worst := map[string]float64{}
	within := func(limit float64, name string, x, got float64, want *big.Float) {
		t.Helper()
		off := ulps(got, want)
		worst[name] = max(worst[name], off)
		if off > limit {
			t.Errorf("%s(%v) = %v is off by %.2f ulp", name, x, got, off)
		}
	}
	for i := range 600 {
		unit := 2*random.Float64() - 1
		anySize := math.Ldexp(0.5+random.Float64()/2, random.IntN(2090)-1068)
		for _, x := range []float64{unit, 727*unit - 18} {
			within(2, "Exp", x, Exp(x), wideExp(wide(x)))
		}
		for _, x := range []float64{1 + unit/2, 1 + unit/1e6, 2 + unit, anySize} {
			within(2, "Log", x, Log(x), wideLog(x))
		}
		// The last is the float64 that lies closest to a multiple of π/2.
		for _, x := range []float64{7 * unit, anySize, float64(i+1) * math.Pi / 2, 6381956970095103 * 0x1p797} {
			sin, cos := Sincos(x)
			wantSin, wantCos := wideSincos(x)
			within(2, "Sin", x, sin, wantSin)
			within(2, "Cos", x, cos, wantCos)
		}
		for _, x := range []float64{2 * unit, unit / 1e9} {
			within(3, "Expm1", x, Expm1(x), wide(0).Sub(wideExp(wide(x)), wide(1)))
		}
		// The error of an angle a is the tangent (y·cos a − x·sin a)/(x·cos a + y·sin a).
		y, x := wide(unit), wide(2*random.Float64()-1)
		xf, _ := x.Float64()
		angle := Atan2(unit, xf)
		sin, cos := wideSincos(angle)
		off := wide(0).Sub(wide(0).Mul(y, cos), wide(0).Mul(x, sin))
		along := wide(0).Add(wide(0).Mul(x, cos), wide(0).Mul(y, sin))
		within(4, "Atan2", unit, angle, off.Add(off.Quo(off, along.Abs(along)), wide(angle)))
		if math.Abs(angle-math.Atan2(unit, xf)) > 1e-12 {
			t.Errorf("Atan2(%v, %v) = %v is in the wrong half", unit, xf, angle)
		}
	}
	t.Log("worst errors:", worst)
}

func TestSpecialValuesAreThoseOfPackageMath(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	sin := func(x float64) float64 { s, _ := Sincos(x); return s }
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Exp(709.9), inf}, {Exp(nan), nan},
		{Log(1), 0}, {Log(0), -inf}, {Log(-1), nan}, {Log(inf), inf}, {Log(nan), nan},
		{Log1p(1e-300), 1e-300}, {Log1p(-1), -inf}, {Expm1(-inf), -1}, {Phi1(0), 1}, {Phi1(-inf), 0},
		{sin(0), 0}, {sin(inf), nan}, {Atan2(0, -1), math.Pi}, {Atan2(1, 0), math.Pi / 2},
	} {
		if c[0] != c[1] && (!math.IsNaN(c[0]) || !math.IsNaN(c[1])) {
			t.Errorf("case %d is %v, want %v", i, c[0], c[1])
		}
	}
}
