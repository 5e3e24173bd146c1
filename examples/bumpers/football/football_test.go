package football_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/netplaytest"
	"github.com/steady-go/steady/state"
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

// play lets four bots play some ticks, and returns the hash after each.
func play(t *testing.T, w *football.World, from int64, seconds time.Duration) (hashes []uint64) {
	loop, keys := check.Loop(t, steady.Config{MaxDelta: steady.NoCap}), make([]input.Buffer[string], 4)
	check.NoError(t, loop.SetTick(from))
	for tick := range loop.Advance(seconds * time.Second).Ticks() {
		players := make([]netplay.Player[string], len(keys))
		for seat := range keys {
			w.Autopilot(seat, &keys[seat])
			players[seat] = netplay.Player[string]{State: keys[seat].Tick(tick), Present: true}
		}
		football.Game.Tick(w, tick, players)
		hashes = append(hashes, state.Hash(w))
	}
	return hashes
}

func TestASavedMatchGoesOnInAnotherProcess(t *testing.T) {
	if file := check.InOtherProcess(t); file != nil {
		w := football.Game.Start(1)
		_, err := state.Load(bytes.NewReader(file), w)
		check.NoError(t, err)
		check.Answer(play(t, w, 600, 20))
		return
	}
	w := football.Game.Start(60)
	play(t, w, 0, 10)
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, w))
	goals := w.Score
	check.OtherProcessAnswers(t, file.Bytes(), play(t, w, 600, 20))
	check.Equal(t, "there were more goals", w.Score != goals, true)
}
