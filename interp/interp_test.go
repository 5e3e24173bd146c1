package interp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

func TestDrawnSpeedIsConstant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	schedules := map[string]func() time.Duration{
		"60":     func() time.Duration { return time.Second / 60 },
		"144":    func() time.Duration { return time.Second / 144 },
		"jitter": func() time.Duration { return 2*ms + time.Duration(random.Int64N(int64(90*ms))) },
	}
	for name, next := range schedules {
		for _, c := range []struct{ scale, lane float64 }{{1, 0}, {0.05, 0}, {1, 7}} {
			loop := check.Loop(t, steady.Config{TickRate: 50})
			check.NoError(t, loop.SetScale(c.scale))
			x := interp.New(0.0, interp.Linear)
			step := func(tick steady.Tick) { x.Set(tick, x.Get()+3*tick.Dt) }
			delay := 0.02
			if c.lane > 0 {
				_, err := loop.Every(c.lane, step)
				check.NoError(t, err)
				step, delay = func(steady.Tick) {}, 1/c.lane
			}
			var last, worst float64
			for range 1000 {
				frame := loop.Advance(next())
				for tick := range frame.Ticks() {
					step(tick)
				}
				if last > 0 {
					worst = max(worst, math.Abs((x.At(frame)-last)/frame.Dt/3-1))
					check.Near(t, "At", x.At(frame), 3*(frame.Time.Seconds()-delay), 1e-8)
					check.Near(t, "Ahead", x.Ahead(frame), 3*frame.Time.Seconds(), 1e-8)
				}
				last = x.At(frame)
			}
			what := fmt.Sprintf("at %s fps and %+v, the speed's error", name, c)
			t.Log(what, worst)
			check.Near(t, what, worst, 0, 1e-6)
		}
	}
}

// A rig is a value on a loop of 50 Hz, at 10 after one tick from 0.
type rig struct {
	interp.Value[float64]
	loop *steady.Loop
}

func newRig(t *testing.T) *rig {
	r := &rig{interp.New(0.0, interp.Linear), check.Loop(t, steady.Config{TickRate: 50})}
	r.frame(20*ms, r.move)
	return r
}

func (r *rig) move(tick steady.Tick) { r.Set(tick, r.Get()+500*tick.Dt) }

// frame returns At and Ahead.
func (r *rig) frame(d time.Duration, step func(steady.Tick)) [2]float64 {
	frame := r.loop.Advance(d)
	for tick := range frame.Ticks() {
		step(tick)
	}
	return [2]float64{r.At(frame), r.Ahead(frame)}
}

func TestASpawnIsDrawnWhereItIs(t *testing.T) {
	r := newRig(t)
	r.Value = interp.New(500.0, interp.Linear)
	check.Equal(t, "before its first tick", r.frame(10*ms, nil), [2]float64{500, 500})
	check.Equal(t, "after it", r.frame(20*ms, r.move), [2]float64{505, 515})
}

func TestATeleportLeavesNoStreak(t *testing.T) {
	r := newRig(t)
	check.Equal(t, "before Set", r.frame(30*ms, func(tick steady.Tick) { r.Teleport(900); r.move(tick) }), [2]float64{905, 915})
	r = newRig(t)
	check.Equal(t, "after Set", r.frame(30*ms, func(tick steady.Tick) { r.move(tick); r.Teleport(900) }), [2]float64{900, 900})
}

func TestTheLastSetOfATickCounts(t *testing.T) {
	r := newRig(t)
	check.Equal(t, "drawn", r.frame(30*ms, func(tick steady.Tick) { r.Set(tick, -99); r.Set(tick, 20) }), [2]float64{15, 25})
}

func TestAShiftOfTheOriginKeepsTheMotion(t *testing.T) {
	r := newRig(t)
	r.Shift(func(x float64) float64 { return x - 1000 })
	check.Equal(t, "drawn", r.frame(10*ms, nil), [2]float64{-995, -985})
}

func TestAValueThatIsNoLongerSetComesToRest(t *testing.T) {
	r := newRig(t)
	for _, d := range []time.Duration{20, 7, 7, 7, 100} {
		check.Equal(t, "drawn", r.frame(d*ms, func(steady.Tick) {}), [2]float64{10, 10})
	}
	check.Equal(t, "on moving again", r.frame(29*ms, r.move), [2]float64{15, 25})
}

func TestAPauseHoldsThePicture(t *testing.T) {
	r := newRig(t)
	r.frame(10*ms, nil)
	r.loop.Pause()
	check.Equal(t, "drawn", r.frame(time.Second, nil), [2]float64{5, 15})
}

func TestAChangeOfTickRateNeverDrawsBackwards(t *testing.T) {
	for _, rate := range []float64{10, 200} {
		r := newRig(t)
		last := r.frame(2*ms, nil)
		check.NoError(t, r.loop.SetTickRate(rate))
		for range 300 {
			drawn := r.frame(ms, r.move)
			if drawn[0] < last[0] {
				t.Fatalf("%v Hz: At went back from %v to %v", rate, last[0], drawn[0])
			}
			check.Near(t, "Ahead", drawn[1], 500*r.loop.Now().Seconds(), 1e-9)
			last = drawn
		}
		check.Near(t, "At, one new tick behind", last[0], last[1]-500/rate, 1e-9)
	}
}

func TestAnglesAndEdgesAreCrossedTheShortWay(t *testing.T) {
	const degree = math.Pi / 180
	check.Near(t, "350° to 10°", interp.Angle(350*degree, 10*degree, 0.5), 360*degree, 1e-12)
	check.Near(t, "10° to 350°", float64(interp.Angle[float32](10*degree, 350*degree, 0.75)), -5*degree, 1e-6)
	check.Equal(t, "over the high edge", interp.Wrap(-50.0, 50)(48, -44, 0.5), -48)
	check.Equal(t, "over the low edge", interp.Wrap2([2]float32{}, [2]float32{100, 0})([2]float32{2, 0}, [2]float32{94, 80}, 0.5), [2]float32{98, 40})
}

func TestVectorsAndQuaternionsTakeTheUsersTypes(t *testing.T) {
	type vec3 [3]float32
	type quat struct {
		W float32
		V vec3
	}
	check.Equal(t, "Vec3", interp.Vec3(vec3{0, 2, 4}, vec3{4, 2, 0}, 0.25), vec3{1, 2, 3})
	check.Equal(t, "Vec2", interp.Vec2([2]float64{0, 2}, [2]float64{4, 2}, 1.5), [2]float64{6, 2})

	aboutZ := func(angle float64) quat {
		return quat{float32(math.Cos(angle / 2)), vec3{0, 0, float32(math.Sin(angle / 2))}}
	}
	for _, c := range [][4]float64{{0, 2, 0.25, 0.5}, {0, 2, 1.5, 3}, {0.5, 2*math.Pi - 1.5, 0.5, -0.5}, {1, 1, 0.3, 1}} {
		got, want := interp.QuatWV(aboutZ(c[0]), aboutZ(c[1]), c[2]), aboutZ(c[3])
		check.Near(t, "W", float64(got.W), float64(want.W), 1e-6)
		check.Near(t, "Z", float64(got.V[2]), float64(want.V[2]), 1e-6)
	}
}

func TestBlendGivesThePlainLoopsBitsAtAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 100 {
		prev, next, want := make([]float32, n), make([]float32, n), make([]float32, n+1)
		frac := random.Float32()
		for i := range n {
			prev[i], next[i] = float32(random.NormFloat64()*1e3), float32(random.NormFloat64())
			want[i] = prev[i] + float32((next[i]-prev[i])*frac)
		}
		dst, intoPrev, intoNext := make([]float32, n+1), slices.Clone(prev), slices.Clone(next)
		interp.Blend(dst[:n], prev, next, frac)
		interp.Blend(intoPrev, intoPrev, next, frac)
		interp.Blend(intoNext, prev, intoNext, frac)
		if !slices.Equal(dst, want) || !slices.Equal(intoPrev, want[:n]) || !slices.Equal(intoNext, want[:n]) {
			t.Fatalf("length %d: got %v, want %v", n, dst, want)
		}
	}
}

func TestBlendRefusesUnequalLengths(t *testing.T) {
	defer func() { check.Says(t, fmt.Sprint(recover()), "dst has 8, prev 16 and next 16") }()
	interp.Blend(make([]float32, 8), make([]float32, 16), make([]float32, 16), 0)
}

func TestASliceFollowsSpawnsDeathsAndTeleports(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50})
	var s interp.Slice
	s.Append(0, 10, 20, 30, 40, 50)
	frame := loop.Advance(45 * ms)
	for tick := range frame.Ticks() {
		for i := range s.Get() {
			s.Edit(tick)[i] += 4
		}
	}
	s.Delete(0, 2)
	s.Teleport(2, 900, 901)
	s.Append(7, 8)
	s.Shift(100, 0)
	check.Equal(t, "At", fmt.Sprint(s.At(frame)), "[125 35 1000 901 107 8]")
	check.Equal(t, "Ahead", fmt.Sprint(s.Ahead(frame)), "[129 39 1000 901 107 8]")
	check.Equal(t, "at rest", fmt.Sprint(s.At(loop.Advance(50*ms))), "[128 38 1000 901 107 8]")
}

func TestATickAllocatesNothing(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	turn := interp.New([4]float64{1}, interp.Quat)
	var s interp.Slice
	s.Append(make([]float32, 100)...)
	check.NoAllocs(t, func() {
		frame := loop.Advance(25 * ms)
		for tick := range frame.Ticks() {
			turn.Set(tick, [4]float64{0, 1})
			s.Edit(tick)[0]++
		}
		turn.At(frame)
		s.At(frame)
	})
}
