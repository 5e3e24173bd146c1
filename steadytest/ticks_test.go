package steadytest_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/steadytest"
	"github.com/steady-go/steady/tool/check"
)

func TestOneDescriptionServesEveryCheck(t *testing.T) {
	type world struct{ Held [2]int }
	var last *world
	game := netplay.Game[world, string]{
		Actions:  []string{"run"},
		TickRate: 20,
		Start:    func(seed uint64) *world { last = &world{[2]int{int(seed)}}; return last },
		Tick: func(w *world, _ steady.Tick, players []netplay.Player[string]) {
			for i, p := range players {
				if p.Down("run") {
					w.Held[i]++
				}
			}
		},
	}
	keys := []steadytest.Hold[string]{{Action: "run", From: 1010 * time.Millisecond, Until: 2990 * time.Millisecond}}
	test := steadytest.Players(game, nil, keys)
	test.Seed = 7
	steadytest.Check(t, test)
	steadytest.CheckRollback(t, test)
	check.Equal(t, "the seed, and the second player's two seconds", last.Held, [2]int{7, 40})

	misspelt := game
	misspelt.Actions = []string{"rnu"}
	check.Says(t, fmt.Sprint(steadytest.Run(steadytest.Players(misspelt, keys))), `"run"; add it to Game.Actions`)

	calls := 0
	game.Tick = func(w *world, _ steady.Tick, _ []netplay.Player[string]) {
		calls++
		w.Held = [2]int{w.Held[0] + 1, calls}
	}
	failure, _ := errors.AsType[*steadytest.Failure](steadytest.RunRollback(steadytest.Players(game, nil)))
	check.Equal(t, "the field that leaks", failure.Field, "Held[1]")

	game.Hash = func(w *world) uint64 { return uint64(w.Held[0]) } // the other no longer counts
	steadytest.Check(t, steadytest.Players(game, nil))
}
