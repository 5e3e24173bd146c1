package samebits

import (
	"math/rand/v2"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

// A scenario plays a minute of uneven frames, and hashes all that it computes.
type scenario struct {
	replay.Hasher
	random *rand.Rand
	// The two kinds of arithmetic that a game does for itself.
	mulAdd func(a, b, c float64) float64
	exp    func(float64) float64
}

// number returns one from −scale to scale.
func (s *scenario) number(scale float64) float64 {
	return float64(scale * float64(float64(s.random.Int64()-1<<62)/(1<<62)))
}

func (s *scenario) run(t check.T) uint64 {
	s.random = rand.New(rand.NewPCG(1, 2))
	loop, keys := check.Loop(t, steady.Config{TickRate: 59.94, Smooth: true}), input.NewBuffer[int]()
	_, err := loop.Every(7.3, func(tick steady.Tick) { check.NoError(t, loop.SetScale(float64(5+tick.Index%9)/7)) })
	check.NoError(t, err)
	x, clocks := interp.New(0.0, interp.Linear), newClocks(s)
	for i := range 3000 {
		elapsed := 16*time.Millisecond + time.Duration(s.random.Int64N(1_333_333+int64(i/1000)*20e6))
		keys.Press(i%3, loop.Now()+elapsed/3)
		keys.Release((i+1)%3, loop.Now()+elapsed/2)
		keys.Move(3, s.number(9), loop.Now())
		frame := loop.Advance(elapsed)
		for tick := range frame.Ticks() {
			in := keys.Tick(tick)
			x.Set(tick, s.mulAdd(in.Moved(3), tick.Dt, x.Get()))
			s.Float(s.exp(s.number(3)))
			s.Int(tick.Index, int64(tick.Time), int64(tick.Real), int64(in.Presses(0)), int64(in.HeldFor(1)))
			clocks(tick.Delta)
		}
		s.Float(frame.Dt, frame.Alpha, x.At(frame), x.Ahead(frame))
		move[float64](s, frame.Dt)
		move[float32](s, frame.Dt)
		s.blend(frame.Alpha)
	}
	return s.Sum()
}

func move[F motion.Float](s *scenario, dt float64) {
	n := func() F { return F(s.number(10)) }
	size := func() float64 { return max(s.number(4), s.number(4), 0.01) }
	put := func(values ...F) {
		for _, v := range values {
			s.Float(float64(v))
		}
	}
	put2 := func(a, b [2]F) { put(a[0], a[1], b[0], b[1]) }
	put3 := func(a, b [3]F) { put(a[0], a[1], a[2], b[0], b[1], b[2]) }
	v2, v3 := func() [2]F { return [2]F{n(), n()} }, func() [3]F { return [3]F{n(), n(), n()} }
	for _, dt := range []float64{dt, float64(50 * dt)} { // long steps reach the other branches
		put(motion.Accelerate(n(), n(), n(), dt))
		put(motion.AccelerateTo(n(), n(), n(), F(9*size()), dt))
		put2(motion.AccelerateTo2(v2(), v2(), v2(), F(9*size()), dt))
		put3(motion.AccelerateTo3(v3(), v3(), v3(), F(9*size()), dt))
		put(motion.Drag(n(), n(), n(), F(size()), dt))
		put(motion.Bounce(n(), n(), n(), n(), size()/4, dt))
		put(motion.Spring(n(), n(), n(), size(), size(), dt))
		spring := motion.PrepareSpring[F](size(), 1, dt)
		put(spring.Step(n(), n(), n()))
		put(motion.Damp(n(), n(), size(), dt), motion.DampAngle(n(), n(), size(), dt), motion.Follow(n(), n(), n(), size(), dt))
		put(motion.MoveToward(n(), n(), F(size()), dt))
		put2(motion.MoveToward2(v2(), v2(), F(size()), dt), motion.Limit2(v2(), F(size())))
		put3(motion.MoveToward3(v3(), v3(), F(size()), dt), motion.Limit3(v3(), F(size())))
		s.Float(motion.Chance(size(), dt))
	}
	s.Float(motion.HalfLife(size()/4, 60), motion.DragRate(size()/4, 60), motion.ChanceRate(size()/4, 60))
	s.Float(motion.Exp(s.number(50)), motion.Log(size()), motion.Pow(size(), s.number(5)))
	s.Float(motion.Sin(s.number(1e3)), motion.Cos(s.number(1e12)), motion.Atan2(s.number(1), s.number(1)))
}

func (s *scenario) blend(t float64) {
	var dst, prev, next [37]float32
	for i := range dst {
		prev[i], next[i] = float32(s.number(100)), float32(s.number(100))
	}
	interp.Blend(dst[:], prev[:], next[:], float32(t))
	for _, v := range dst {
		s.Float(float64(v))
	}
	a, b := s.number(3), s.number(3)
	q := interp.Quat([4]float64{motion.Cos(a), motion.Sin(a)}, [4]float64{motion.Cos(b), 0, motion.Sin(b)}, t)
	s.Float(q[0], q[1], q[2], interp.Angle(a, b, t), interp.Wrap(-3.0, 3)(a, b, t))
}

func newClocks(s *scenario) func(time.Duration) {
	every, gun, sparks := timer.Every(70*time.Millisecond), timer.NewCooldown(33*time.Millisecond), timer.NewEmitter(2.5)
	walk := timer.NewAnimation(timer.PingPong, 90*time.Millisecond, 40*time.Millisecond, 70*time.Millisecond)
	var scheduler timer.Scheduler
	scheduler.Every(123*time.Millisecond, func() { s.Int(int64(scheduler.Now())) })
	var tweens []timer.Tween[float64]
	for _, ease := range []timer.Ease{timer.Linear, timer.Quad, timer.Cubic, timer.Sine, timer.Expo, timer.Circ, timer.Back, timer.Elastic, timer.Bounce} {
		for _, form := range []timer.Ease{ease, timer.Out(ease), timer.InOut(ease)} {
			tweens = append(tweens, timer.NewTween(0.1, 7.7, time.Minute, form))
		}
	}
	return func(d time.Duration) {
		walk.Advance(d)
		scheduler.Advance(d)
		s.Int(int64(every.Advance(d)), int64(gun.Advance(d, true)), int64(sparks.Advance(d)), int64(walk.Sprite()))
		for i := range tweens {
			tweens[i].Advance(d)
			s.Float(tweens[i].Value())
		}
	}
}
