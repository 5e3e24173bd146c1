package steadytest_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/steadytest"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

type vec struct{ X, Y float64 }

type world struct {
	Player struct{ Pos, vel vec }
	shots  int
	crates map[string]float64
	small  float32

	jumped  bool          `state:"nohash"`
	mouse   float64       `state:"nohash"`
	elapsed float64       `state:"nohash"`
	gun     timer.Emitter `state:"nohash"`
	random  *rand.Rand    `state:"nohash"`
}

func newWorld() *world {
	w := &world{crates: map[string]float64{"a": 1, "b": 2, "c": 3}, gun: timer.NewEmitter(13.3), random: rand.New(rand.NewPCG(1, 2))}
	w.Player.vel.X = 5
	return w
}

type update func(w *world, pos, vel *vec, dt float64)

func gameOf(u update) steadytest.Game[*world] {
	g := steadytest.Update(newWorld, func(w *world, dt float64) {
		u(w, &w.Player.Pos, &w.Player.vel, dt)
		w.jumped, w.mouse = false, 0
	})
	g.Script = []steadytest.Event[*world]{{At: time.Second, Do: func(w *world) { w.jumped, w.mouse = true, 40 }}}
	return g
}

func walk(_ *world, pos, vel *vec, dt float64)  { pos.X += vel.X * dt }
func glide(_ *world, pos, _ *vec, dt float64)   { pos.X = motion.Damp(pos.X, 100, 0.2, dt) }
func slide(_ *world, pos, vel *vec, dt float64) { pos.X, vel.X = motion.Drag(pos.X, vel.X, 0, 2, dt) }
func shoot(w *world, _, _ *vec, dt float64) {
	w.shots += w.gun.Advance(time.Duration(math.Round(dt * 1e9)))
}

func fall(_ *world, pos, vel *vec, dt float64) {
	pos.Y, vel.Y = motion.Accelerate(pos.Y, vel.Y, -20, dt)
}

func jump(impulse func(dt float64) float64) update {
	return func(w *world, pos, vel *vec, dt float64) {
		if w.jumped {
			vel.Y = impulse(dt)
		}
		pos.Y, vel.Y = motion.Bounce(pos.Y, vel.Y, -20, 0, 0, dt)
	}
}

var games = map[string]struct {
	want          steadytest.Diagnosis
	field         string
	at            time.Duration
	broken, fixed update
}{
	"a step per frame": {steadytest.GrowsWithFPS, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, _ float64) { pos.X += 0.1 }, walk},
	"gravity per frame": {steadytest.GrowsWithFPS, "Player.Pos.Y", 500, func(_ *world, pos, vel *vec, dt float64) {
		vel.Y -= 0.3
		pos.Y += vel.Y * dt
	}, fall},
	"lerp by a constant": {steadytest.GrowsWithFPS, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, _ float64) { pos.X += (100 - pos.X) * 0.1 }, glide},
	"friction by a constant": {steadytest.GrowsWithFPS, "Player.vel.X", 500, func(_ *world, pos, vel *vec, dt float64) {
		vel.X *= 0.95
		pos.X += vel.X * dt
	}, slide},
	"a chance per frame": {steadytest.GrowsWithFPS, "shots", 500, func(w *world, _, _ *vec, _ float64) {
		if w.random.Float64() < 0.2 {
			w.shots++
		}
	}, shoot},
	"an impulse times dt": {
		steadytest.ShrinksWithFPS, "Player.vel.Y", 1500,
		func(w *world, pos, vel *vec, dt float64) {
			if w.jumped {
				vel.Y += 600 * dt
			}
			vel.Y -= 20 * dt
			pos.X += vel.X * dt
		},
		jump(func(float64) float64 { return 9 }),
	},
	"a jump times dt": {
		steadytest.ShrinksWithFPS, "Player.Pos.Y", 1500,
		jump(func(dt float64) float64 { return 600 * dt }), jump(func(float64) float64 { return 9 }),
	},
	"the mouse times dt": {
		steadytest.ShrinksWithFPS, "Player.Pos.X", 1500,
		func(w *world, pos, _ *vec, dt float64) { pos.X += w.mouse * dt }, func(w *world, pos, _ *vec, _ float64) { pos.X += w.mouse },
	},
	"dt twice": {steadytest.ShrinksWithFPS, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, dt float64) { pos.X += 300 * dt * dt }, walk},
	"speed first": {steadytest.InexactStep, "Player.Pos.Y", 500, func(_ *world, pos, vel *vec, dt float64) {
		vel.Y -= 20 * dt
		pos.Y += vel.Y * dt
	}, fall},
	"speed last": {steadytest.InexactStep, "Player.Pos.Y", 500, func(_ *world, pos, vel *vec, dt float64) {
		pos.Y += vel.Y * dt
		vel.Y -= 20 * dt
	}, fall},
	"lerp by speed·dt":     {steadytest.InexactStep, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, dt float64) { pos.X += (100 - pos.X) * 3 * dt }, glide},
	"friction by 1 − k·dt": {steadytest.InexactStep, "Player.vel.X", 500, func(_ *world, _, vel *vec, dt float64) { vel.X *= 1 - 2*dt }, slide},
	"a stiff spring": {
		steadytest.BreaksOnStall, "Player.Pos.Y", 500,
		func(_ *world, pos, vel *vec, dt float64) {
			vel.Y += (90*(1-pos.Y) - 6*vel.Y) * dt
			pos.Y += vel.Y * dt
		},
		func(_ *world, pos, vel *vec, dt float64) { pos.Y, vel.Y = motion.Spring(pos.Y, vel.Y, 1, 1.5, 0.3, dt) },
	},
	"a thin wall": {
		steadytest.BreaksOnStall, "Player.Pos.X", 500,
		func(_ *world, pos, vel *vec, dt float64) {
			pos.X += vel.X * dt
			if pos.X > 1.1 && pos.X < 1.4 {
				pos.X = 1.1
			}
		},
		func(_ *world, pos, vel *vec, dt float64) { pos.X = min(pos.X+vel.X*dt, 1.1) },
	},
	"one shot a frame at most": {steadytest.BreaksOnStall, "shots", 500, func(w *world, _, _ *vec, dt float64) {
		w.elapsed += dt
		if w.elapsed >= 0.075 {
			w.elapsed -= 0.075
			w.shots++
		}
	}, shoot},
	"whole milliseconds": {steadytest.Unknown, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, dt float64) { pos.X += math.Floor(dt * 1000) }, walk},
	"a float32":          {steadytest.Rounding, "small", 500, func(w *world, _, _ *vec, dt float64) { w.small += float32(3 * dt) }, walk},
	"map order": {steadytest.Unrepeatable, "Player.Pos.X", 500, func(w *world, pos, _ *vec, _ float64) {
		for _, weight := range w.crates {
			pos.X = pos.X*0.99 + weight
		}
	}, walk},
	"unseeded randomness": {steadytest.Unrepeatable, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, dt float64) { pos.X += rand.Float64() * dt }, walk},
	"the wall clock": {steadytest.Unrepeatable, "Player.Pos.X", 500, func(_ *world, pos, _ *vec, _ float64) {
		// Waiting for the clock to move makes this hold where it is coarse.
		if start := time.Now(); pos.X == 0 {
			for time.Since(start) < time.Microsecond {
				continue
			}
			pos.X = 1 + float64(time.Now().UnixNano()%1e8)
		}
	}, walk},
}

func TestBrokenGamesGetTheRightDiagnosisAndTheirTwinsPass(t *testing.T) {
	for name, g := range games {
		t.Run(name, func(t *testing.T) {
			err := steadytest.Run(gameOf(g.broken))
			failure, ok := errors.AsType[*steadytest.Failure](err)
			if !ok || failure.Diagnosis != g.want || failure.Field != g.field || failure.At != g.at*time.Millisecond {
				t.Errorf("want %q of %s at %d ms, got:\n%v", g.want, g.field, g.at, err)
			}
			check.NoError(t, steadytest.Run(gameOf(g.fixed)))
		})
	}
}
