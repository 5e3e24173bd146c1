// Package compat holds small games that are written as anyone would write them,
// on libraries that know nothing of steady. They keep none of the five rules of
// portability. Its tests and benchmarks try steady's promises on them.
//
// Two of them have replays, recorded on amd64. Package e2e requires that
// under "steady go" both verify on all seven targets, and that built plainly
// both fail on arm64 and with GOAMD64=v3.
package compat

import (
	"math"
	"math/rand/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

// Push is the one action of each game.
const Push = "push"

// A Swarm is birds that chase a wandering light.
type Swarm struct {
	Birds  []Bird
	Clock  float64
	random *rand.Rand
}

// A Bird is one of a swarm.
type Bird struct{ X, Y, VX, VY, Heading float64 }

// NewSwarm returns birds at random places.
func NewSwarm(birds int) *Swarm {
	s := &Swarm{random: rand.New(rand.NewPCG(1, 2))}
	for range birds {
		s.Birds = append(s.Birds, Bird{X: 100 * s.random.NormFloat64(), Y: 100 * s.random.NormFloat64()})
	}
	return s
}

// Tick moves the birds. A push scatters them.
func (s *Swarm) Tick(tick steady.Tick, in *input.State[string]) {
	dt, scatter := tick.Dt, in.Pressed(Push)
	s.Clock += dt
	lightX, lightY := 200*math.Sin(s.Clock), 200*math.Cos(1.3*s.Clock)
	for i := range s.Birds {
		b := &s.Birds[i]
		b.Heading = math.Atan2(lightY-b.Y, lightX-b.X)
		drag := math.Exp(-0.01 * math.Hypot(b.VX, b.VY) * dt)
		b.VX = b.VX*drag + 300*math.Cos(b.Heading)*dt
		b.VY = b.VY*drag + 300*math.Sin(b.Heading)*dt
		if scatter {
			b.VX += 50 * s.random.NormFloat64()
		}
		b.X += b.VX * dt
		b.Y += b.VY * dt
	}
}

// Hash returns a hash of the birds.
func (s *Swarm) Hash() uint64 {
	var h replay.Hasher
	for _, b := range s.Birds {
		h.Float(b.X, b.Y, b.VX, b.VY)
	}
	return h.Sum()
}
