package football_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/netplaytest"
)

func TestBotsScoreOnEveryNetworkWithNoDesync(t *testing.T) {
	goals := 0
	check.NoError(t, netplaytest.Match[football.World, string]{
		Game: football.Game, Config: netplay.Config{Seed: 60}, Duration: 6 * time.Second,
		Play: func(seat int, keys *input.Buffer[string], w *football.World, _ *rand.Rand) {
			w.Autopilot(seat, keys)
			goals = max(goals, w.Score[0]+w.Score[1])
		},
	}.Run())
	check.Equal(t, "there was a goal", goals > 0, true)
}
