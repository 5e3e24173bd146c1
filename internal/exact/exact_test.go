package exact

import (
	"math"
	"testing"
)

func TestRatioOfFindsTheFractionThatWasMeant(t *testing.T) {
	tenth := 0.1
	for x, want := range map[float64]Ratio{
		0: {0, 1}, 1: {1, 1}, 59.94: {2997, 50}, 1.0 / 3: {1, 3}, 0.001: {1, 1000}, 100000: {100000, 1},
		60000.0 / 1001: {60000, 1001}, tenth + 0.2: {3, 10}, 1e-300: {0, 1}, 143.856: {17982, 125},
	} {
		if got := RatioOf(x); got != want {
			t.Errorf("RatioOf(%v) = %v, want %v", x, got, want)
		}
	}
	for _, x := range []float64{math.Pi, 99999.123456789, 0.00123456789123, float64(float32(59.94)), 1 + 1e-12} {
		r := RatioOf(x)
		if got := float64(r.Num) / float64(r.Den); r.Den > maxDen || math.Abs(got/x-1) > 1e-9 {
			t.Errorf("RatioOf(%v) = %v", x, r)
		}
	}
}

func TestSkipAndDueAgreeWithStepping(t *testing.T) {
	for _, rate := range []float64{MinRate, 59.94, 60, math.Pi, MaxRate} {
		start := NewCadence(rate, 5)
		stepped := start
		for n := range int64(200) {
			skipped := start
			skipped.Skip(n)
			if skipped != stepped || start.Due(stepped.Next-1) != n || start.Due(stepped.Next) != n+1 {
				t.Fatalf("rate %v, %d steps: skipped to %+v, stepped to %+v", rate, n, skipped, stepped)
			}
			stepped.Step()
		}
	}
}
