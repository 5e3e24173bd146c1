package main

import (
	"math"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/tool/check"
)

func TestAShotHitsWhatWasOnTheShootersScreenOrSaysThatItWasLate(t *testing.T) {
	for _, c := range []struct {
		what string
		at   time.Duration
		x    float64
		hits int
		late time.Duration
	}{
		{"where it was drawn", 750 * ms, 150, 1, 0},
		{"where it is now", 750 * ms, 200, 0, 0},
		{"at the limit", 500 * ms, 100, 1, 0},
		{"beyond the limit, where it was drawn", 300 * ms, 60, 0, 200 * ms},
		{"beyond the limit, aimed ahead", 300 * ms, 100, 1, 200 * ms},
		{"before the game began", math.MinInt64, 0, 0, 500 * ms},
	} {
		shooter, target := newPlayer(1), newPlayer(2)
		r := room{players: []*player{shooter, target}}
		for now := time.Duration(0); now <= time.Second; now += 100 * ms {
			target.Place[0] = wire.TopSpeed * now.Seconds()
			r.broadcast(steady.Tick{Time: now})
		}
		shot := wire.Shot{At: c.at, Aim: [2]float64{c.x, 0}}
		r.shoot(shooter, shot)
		check.Equal(t, c.what, shooter.Shot, wire.Outcome{Number: 1, Aim: shot.Aim, Hit: c.hits == 1, Late: c.late})
		r.shoot(shooter, shot) // a body dies once
		check.Equal(t, c.what, [2]int{shooter.Hits, target.Deaths}, [2]int{c.hits, c.hits})
	}
}
