package motion_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// A state is up to three positions and then three velocities.
type state [6]float64

// A law is one function beside the equation that it claims to solve.
type law struct {
	step  func(s state, dt float64) state
	slope func(s state) state
	// left is the time until the slope changes abruptly, and jump is what happens then.
	left func(s state) float64
	jump func(s state) state
}

func pair(x, v float64) state { return state{0: x, 3: v} }

func toward(from, to [3]float64) (unit [3]float64, distance float64) {
	distance = math.Hypot(math.Hypot(to[0]-from[0], to[1]-from[1]), to[2]-from[2])
	for i := range unit {
		if distance > 0 {
			unit[i] = (to[i] - from[i]) / distance
		}
	}
	return unit, distance
}

// chase is the equation of three numbers, from s[at] on, that go straight to a target.
func chase(at int, target [3]float64, speed float64, step func(state, float64) state) law {
	return law{
		step: step,
		slope: func(s state) (d state) {
			copy(d[:at], s[at:])
			unit, _ := toward([3]float64(s[at:]), target)
			for i := range unit {
				d[at+i] = speed * unit[i]
			}
			return d
		},
		left: func(s state) float64 {
			if _, distance := toward([3]float64(s[at:]), target); distance > 0 {
				return distance / speed
			}
			return math.Inf(1)
		},
		jump: func(s state) state { copy(s[at:], target[:]); return s },
	}
}

func draw(t *rapid.T, name string) (law, state) {
	number := func(name string, low, high float64) float64 {
		return low + (high-low)*float64(rapid.Uint32().Draw(t, name)*2654435761)/(1<<32)
	}
	x, v, a, target := number("x", -9, 9), number("v", -9, 9), number("a", -20, 20), number("target", -9, 9)
	rate := number("rate", 0.1, 12)
	halfLife := math.Ln2 / rate
	goal := [3]float64{target, a / 2, number("z", -9, 9)}
	flatGoal := [3]float64{goal[0], goal[1]}
	join := func(x, v [3]float64) state { return state(append(x[:], v[:]...)) }
	switch name {
	case "Accelerate":
		return law{
			step:  func(s state, dt float64) state { return pair(motion.Accelerate(s[0], s[3], a, dt)) },
			slope: func(s state) state { return pair(s[3], a) },
		}, pair(x, v)
	case "Drag":
		k := rate * rapid.SampledFrom([]float64{1, 0, 1e-6, 1e-13, -0.1}).Draw(t, "k")
		return law{
			step:  func(s state, dt float64) state { return pair(motion.Drag(s[0], s[3], a, k, dt)) },
			slope: func(s state) state { return pair(s[3], a-k*s[3]) },
		}, pair(x, v)
	case "Spring":
		zeta := rapid.SampledFrom([]float64{0, 0.3, 1 - 1e-15, 1 - 1e-8, 1, 1 + 1e-15, 1 + 1e-8, 1.5, 4}).Draw(t, "damping")
		return law{
			step: func(s state, dt float64) state {
				return pair(motion.Spring(s[0], s[3], target, rate/(2*math.Pi), zeta, dt))
			},
			slope: func(s state) state { return pair(s[3], rate*rate*(target-s[0])-2*zeta*rate*s[3]) },
		}, pair(x, v)
	case "Damp":
		return law{
			step:  func(s state, dt float64) state { return state{motion.Damp(s[0], target, halfLife, dt)} },
			slope: func(s state) state { return state{rate * (target - s[0])} },
		}, state{x}
	case "DampAngle":
		return law{
			step:  func(s state, dt float64) state { return state{motion.DampAngle(s[0], target, halfLife, dt)} },
			slope: func(s state) state { return state{rate * math.Atan2(math.Sincos(target-s[0]))} },
		}, state{x}
	case "Follow":
		return law{
			step: func(s state, dt float64) state {
				return state{motion.Follow(s[0], s[1], s[1]+v*dt, halfLife, dt), s[1] + v*dt}
			},
			slope: func(s state) state { return state{rate * (s[1] - s[0]), v} },
		}, state{x, target}
	case "Chance": // s[0] is the probability of no event so far
		return law{
			step:  func(s state, dt float64) state { return state{s[0] * (1 - motion.Chance(rate, dt))} },
			slope: func(s state) state { return state{-rate * s[0]} },
		}, state{1}
	case "MoveToward":
		return chase(0, [3]float64{target}, rate, func(s state, dt float64) state {
			return state{motion.MoveToward(s[0], target, rate, dt)}
		}), state{x}
	case "MoveToward2":
		return chase(0, flatGoal, rate, func(s state, dt float64) state {
			p := motion.MoveToward2([2]float64(s[:]), [2]float64(goal[:]), rate, dt)
			return state{p[0], p[1]}
		}), state{x, v}
	case "MoveToward3":
		return chase(0, goal, rate, func(s state, dt float64) state {
			return join(motion.MoveToward3([3]float64(s[:]), goal, rate, dt), [3]float64{})
		}), state{x, v, 1}
	case "AccelerateTo":
		return chase(3, [3]float64{target}, rate, func(s state, dt float64) state {
			return pair(motion.AccelerateTo(s[0], s[3], target, rate, dt))
		}), pair(x, v)
	case "AccelerateTo2":
		return chase(3, flatGoal, rate, func(s state, dt float64) state {
			p, u := motion.AccelerateTo2([2]float64(s[:]), [2]float64(s[3:]), [2]float64(goal[:]), rate, dt)
			return state{p[0], p[1], 0, u[0], u[1]}
		}), state{x, 1, 0, v, 2}
	case "AccelerateTo3":
		return chase(3, goal, rate, func(s state, dt float64) state {
			return join(motion.AccelerateTo3([3]float64(s[:]), [3]float64(s[3:]), goal, rate, dt))
		}), state{x, 1, 2, v, 3, 4}
	default:
		g, e := 20+4*rate, rapid.SampledFrom([]float64{0, 0.3, 0.6, 0.9, 1}).Draw(t, "restitution")
		return law{
			step: func(s state, dt float64) state { return pair(motion.Bounce(s[0], s[3], -g, 0, e, dt)) },
			slope: func(s state) state {
				if s == (state{}) {
					return s
				}
				return pair(s[3], -g)
			},
			left: func(s state) float64 {
				if s == (state{}) {
					return math.Inf(1)
				}
				return (s[3] + math.Sqrt(s[3]*s[3]+2*g*max(s[0], 0))) / g
			},
			jump: func(s state) state {
				if s[3] > -1e-11 {
					return state{}
				}
				return pair(0, -e*s[3])
			},
		}, pair(math.Abs(x)/4+0.1, v)
	}
}

// integrate takes small fourth-order Runge–Kutta steps, and stops just short of
// each abrupt change.
func (l law) integrate(s state, total float64) state {
	along := func(s, d state, h float64) state {
		for i := range s {
			s[i] += h * d[i]
		}
		return s
	}
	for total > 0 {
		h, jumps := min(total, 2e-4), false
		if l.left != nil && l.left(s) < h*(1+1e-6) {
			h, jumps = l.left(s), true
		}
		var next state
		if k1 := l.slope(s); jumps { // the acceleration is constant here
			next = along(s, l.slope(along(s, k1, h/2)), h)
		} else {
			k2 := l.slope(along(s, k1, h/2))
			k3 := l.slope(along(s, k2, h/2))
			next = along(along(along(along(s, k1, h/6), k2, h/3), k3, h/3), l.slope(along(s, k3, h)), h/6)
		}
		s, total = next, total-h
		if jumps {
			s = l.jump(s)
		}
	}
	return s
}

func TestAnySplitAgreesWithOneStepAndWithTheEquation(t *testing.T) {
	for _, name := range []string{
		"Accelerate", "Drag", "Spring", "Damp", "DampAngle", "Follow", "Chance", "Bounce",
		"MoveToward", "MoveToward2", "MoveToward3", "AccelerateTo", "AccelerateTo2", "AccelerateTo3",
	} {
		t.Run(name, func(t *testing.T) {
			var worstSplit, worstFine float64
			rapid.Check(t, func(t *rapid.T) {
				l, start := draw(t, name)
				split, total := start, 0.0
				for _, dt := range rapid.SliceOfN(rapid.Float64Range(0, 0.3), 5, 40).Draw(t, "steps") {
					split, total = l.step(split, dt), total+dt
				}
				whole, fine := l.step(start, total), l.integrate(start, total)
				for i := range whole {
					size := max(1, math.Abs(whole[i]))
					check.Near(t, "the split result", split[i], whole[i], 1e-9*size)
					check.Near(t, "the result", whole[i], fine[i], 1e-9*size)
					worstSplit = max(worstSplit, math.Abs(split[i]-whole[i])/size)
					worstFine = max(worstFine, math.Abs(fine[i]-whole[i])/size)
				}
				for _, dt := range []float64{0, -1, math.NaN()} {
					if name != "Follow" { // whose law moves its own target
						check.Equal(t, "the result of no time", l.step(start, dt), start)
					}
				}
			})
			t.Logf("worst relative error: %.1e split, %.1e against the equation", worstSplit, worstFine)
		})
	}
}
