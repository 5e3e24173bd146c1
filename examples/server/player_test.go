package main

import (
	"math"
	"testing"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/tool/check"
)

func TestMoreOrLargerInputsAreNoFaster(t *testing.T) {
	p := newPlayer(1)
	for range wire.TickRate {
		for range 10 {
			p.inputs <- wire.Input{Steer: [2]float64{math.MaxFloat64, 0}}
		}
		p.move(steady.Tick{Dt: 1.0 / wire.TickRate})
	}
	check.Near(t, "x after a second", p.Place[0], run(1), 1e-9)
}

// run returns how far a player gets from rest, for a time in which it reaches top speed.
func run(seconds float64) float64 {
	return wire.TopSpeed*seconds - wire.TopSpeed*wire.TopSpeed/(2*wire.Acceleration)
}
