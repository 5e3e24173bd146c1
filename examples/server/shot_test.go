package main

import (
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/internal/tool/check"
)

func TestAShotHitsWhatWasOnTheShootersScreen(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		what string
		at   time.Duration
		x    float64
		hits int
	}{
		{"where it was drawn", 750 * ms, 150, 1},
		{"where it is now", 750 * ms, 200, 0},
		{"beyond the limit", 450 * ms, 90, 0},
		{"beyond the limit, at the oldest place", 450 * ms, 100, 0},
	} {
		shooter, target := newPlayer(1), newPlayer(2)
		r := room{players: []*player{shooter, target}}
		for now := time.Duration(0); now <= time.Second; now += 100 * ms {
			target.Place[0] = topSpeed * now.Seconds()
			r.broadcast(steady.Tick{Time: now})
		}
		for range 2 { // a body dies once
			r.shoot(shooter, wire.Shot{At: c.at, Aim: [2]float64{c.x, 0}})
		}
		check.Equal(t, c.what, [2]int{shooter.Hits, target.Deaths}, [2]int{c.hits, c.hits})
	}
}
