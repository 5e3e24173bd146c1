package motion_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/tool/check"
)

var inf = math.Inf(1)

func TestAJumpIsAsHighAtEveryFrameRate(t *testing.T) {
	for _, fps := range []int{10, 30, 144, 1000} {
		var y, v float32 = 0, 10
		for range fps / 2 {
			y, v = motion.Accelerate(y, v, -20, 1/float64(fps))
		}
		check.Near(t, "height", float64(y), 2.5, 1e-4)
	}
}

func TestKnownValues(t *testing.T) {
	x, v := motion.Accelerate(0.0, 0, 10, 0.5)
	check.Equal(t, "two steps from rest", pair(motion.Accelerate(x, v, 10, 0.5)), pair(5, 10))
	x, v = motion.AccelerateTo(0.0, 0, 3, 10, 1)
	check.Near(t, "distance with a top speed", x, 2.55, 1e-15)
	check.Equal(t, "top speed", v, 3)
	check.Near(t, "damping over a 2 s stall", motion.Damp(0.0, 100, 0.1, 2), 100-100.0/(1<<20), 1e-12)
	check.Equal(t, "a diagonal at top speed", motion.Limit2([2]float32{30, 40}, 5), [2]float32{3, 4})
	check.Equal(t, "a short vector", motion.Limit3([3]float64{1, 2, 2}, 5), [3]float64{1, 2, 2})
	check.Near(t, "Pow", motion.Pow(-2, 5)+motion.Pow(9, 0.5)+motion.Pow(-3, -2), -29+1.0/9, 1e-13)
	check.Near(t, "an angle, round and back", motion.Atan2(motion.Sin(2), motion.Cos(2)), 2, 1e-15)
}

func TestConvertedConstantsMatchOneFrameAtTheirRate(t *testing.T) {
	check.Near(t, "lerp", motion.Damp(0.0, 1, motion.HalfLife(0.2, 30), 1.0/30), 0.2, 1e-15)
	_, v := motion.Drag(0.0, 1, 0, motion.DragRate(0.9, 60), 1.0/60)
	check.Near(t, "friction", v, 0.9, 1e-15)
	check.Near(t, "chance", motion.Chance(motion.ChanceRate(0.01, 60), 1.0/60), 0.01, 1e-17)
	check.Equal(t, "half-lives at the ends", [3]float64{motion.HalfLife(0, 60), motion.HalfLife(1, 60), motion.HalfLife(2, 60)}, [3]float64{inf, 0, 0})
}

func TestACameraLagsTheSameAtEveryFrameRate(t *testing.T) {
	for _, fps := range []float64{30, 144} {
		var camera, target float64
		for range int(10 * fps) {
			camera, target = motion.Follow(camera, target, target+5/fps, 0.1, 1/fps), target+5/fps
		}
		check.Near(t, "lag", target-camera, 5*0.1/math.Ln2, 1e-9)
	}
}

func TestABallBouncesAlikeAtEveryFrameRateAndComesToRest(t *testing.T) {
	// From 5 m under 10 m/s², keeping half its speed, it lands at 1, 2, 2.5… s and rests at 3.
	for _, up := range []float64{1, -1} {
		for _, fps := range []int{10, 240} {
			y, v := 7+5*up, 0.0
			for i := 1; i <= 4*fps; i++ {
				y, v = motion.Bounce(y, v, -10*up, 7, 0.5, 1/float64(fps))
				switch 10 * i {
				case 15 * fps:
					check.Near(t, "the first bounce's height", y, 7+1.25*up, 1e-9)
				case 29 * fps:
					check.Equal(t, "moving at 2.9 s", v != 0, true)
				case 31 * fps, 40 * fps:
					check.Equal(t, "at rest", pair(y, v), pair(7, 0))
				}
			}
		}
	}
	check.Equal(t, "a wall with no gravity", pair(motion.Bounce(-1.0, 2, 0, 0, 0.5, 1.5)), pair(-1, -1))
	// A million bounces in one step come n²·1e-14 = 0.01 s early, so it has fallen 0.5 mm from the top.
	y, _ := motion.Bounce(5.0, 0, -10, 0, 1-1e-14, 2e6)
	check.Near(t, "a nearly perfect ball", y, 5-0.0005, 1e-5)
}

func TestOddArguments(t *testing.T) {
	for name, c := range map[string][2]state{
		"half-life 0":         {{motion.Damp(1.0, 5, 0, 0.1)}, {5}},
		"half-life 0, dt 0":   {{motion.Damp(1.0, 5, 0, 0)}, {1}},
		"negative half-life":  {{motion.Follow(1.0, 4, 5, -1, 0.1)}, {5}},
		"infinite half-life":  {{motion.Follow(1.0, 4, 5, inf, inf)}, {1}},
		"Follow, dt 0":        {{motion.Follow(1.0, 4, 5, 1, 0)}, {1}},
		"Damp for ever":       {{motion.Damp(1.0, 5, 1, inf)}, {5}},
		"negative speed":      {{motion.MoveToward(1.0, 5, -1, inf)}, {1}},
		"infinite speed":      {{motion.MoveToward(1.0, 5, inf, 0.1)}, {5}},
		"braking for ever":    {pair(motion.AccelerateTo(0.0, 4, 0, 2, inf)), pair(4, 0)},
		"instant top speed":   {pair(motion.AccelerateTo(0.0, 0, 3, inf, 1)), pair(3, 3)},
		"no top speed":        {pair(motion.AccelerateTo(0.0, 0, inf, 10, 1)), pair(5, 10)},
		"no acceleration":     {pair(motion.AccelerateTo(0.0, 2, 9, 0, 1)), pair(2, 2)},
		"friction for ever":   {pair(motion.Drag(0.0, 6, 0, 2, inf)), pair(3, 0)},
		"infinite drag":       {pair(motion.Drag(1.0, 6, 5, inf, 1)), pair(1, 0)},
		"a spring for ever":   {pair(motion.Spring(1.0, 6, 5, 2, 0.5, inf)), pair(5, 0)},
		"a spring's long nap": {pair(motion.Spring(1.0, 6, 5, 2, 300, 1e9)), pair(5, 0)},
		"a rigid spring":      {pair(motion.Spring(1.0, 6, 5, inf, 1, 1)), pair(5, 0)},
		"no spring":           {pair(motion.Spring(1.0, 6, 5, -2, 1, 1)), pair(7, 6)},
		"a ball for ever":     {pair(motion.Bounce(1.0, 6, -5, 0, 0.9, inf)), {}},
		"chances":             {{motion.Chance(-1, 1), motion.Chance(inf, 1), motion.Chance(0, inf)}, {0, 1, 0}},
	} {
		check.Equal(t, name, c[0], c[1])
	}
	nan := math.NaN()
	spring, _ := motion.Spring(1.0, 0, 5, nan, 1, 1)
	for i, x := range []float64{motion.Damp(1.0, 5, nan, 1), motion.MoveToward(1, nan, 1, 1), motion.MoveToward(1, 5, nan, 1), spring} {
		if !math.IsNaN(x) {
			t.Errorf("case %d turns NaN into %v", i, x)
		}
	}
}

func TestDecayEndsAtZeroAndNotInDenormals(t *testing.T) {
	s := [4]float32{1, 1, 1, 1}
	spring := motion.PrepareSpring[float32](2, 0.5, 1.0/60)
	for range 5000 {
		s[0] = motion.Damp(s[0], 0, 0.1, 1.0/60)
		_, s[1] = motion.Drag(0, s[1], 0, 5, 1.0/60)
		s[2], s[3] = spring.Step(s[2], s[3], 0)
		for _, x := range s {
			if x != 0 && math.Abs(float64(x)) < 0x1p-126 {
				t.Fatalf("denormal in %v", s)
			}
		}
	}
	check.Equal(t, "the end", s, [4]float32{})
}

func TestAStepAllocatesNothing(t *testing.T) {
	var x, v float64
	var p, u [2]float32
	check.NoAllocs(t, func() {
		x, v = motion.Spring(x, v, 5, 2, 0.5, 0.01)
		x, v = motion.Drag(x, v, 1, 2, 0.01)
		x, v = motion.Bounce(x, v, -9, 0, 0.5, 1)
		x = motion.Follow(x, 1, 2, 0.1, 0.01)
		p, u = motion.AccelerateTo2(p, u, [2]float32{1, 2}, 3, 0.01)
	})
}

func TestABodyWithNoGravityNeverCrossesTheFloor(t *testing.T) {
	for fps := 1.0; fps <= 300; fps++ {
		for _, side := range []float64{1, -1} {
			x, v := 10+40*side, -200*side
			small, smallV := float32(x), float32(v)
			for range int(fps) {
				x, v = motion.Bounce(x, v, 0, 10, 1, 1/fps)
				small, smallV = motion.Bounce(small, smallV, 0, 10, 1, 1/fps)
			}
			check.Near(t, "x after a second", x, 10+160*side, 1e-9)
			check.Near(t, "the same in float32", float64(small), 10+160*side, 0.01)
		}
	}
}

func TestAFloat32BodyComesToRestAboutOnTime(t *testing.T) {
	for _, floor := range []float32{1, 480, -1000} {
		for _, e := range []float64{0.5, 0.9, 0.95, 0.99} {
			for _, fps := range []float64{30, 60, 144, 1000} {
				for _, g := range []float32{9.81, 980} {
					// Dropped from a height h, it stops after √(2h/g)·(1+e)/(1−e).
					want := math.Sqrt(2*100/float64(g)) * (1 + e) / (1 - e)
					x, v := motion.Bounce(floor-100, 0, g, floor, e, 1/fps)
					steps := 1.0
					for ; (x != floor || v != 0) && steps/fps < 2*want; steps++ {
						x, v = motion.Bounce(x, v, g, floor, e, 1/fps)
					}
					check.Near(t, fmt.Sprint("seconds until rest for ", floor, e, fps, g), steps/fps, want, 0.05*want+1/fps)
				}
			}
		}
	}
}
