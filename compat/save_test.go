package compat_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/solarlune/resolv"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/compat"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/netplaytest"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

var games = map[string]func() game{
	"Chipmunk":       func() game { return compat.NewPile(30) },
	"donburi":        func() game { return compat.NewFireworks() },
	"listed donburi": func() game { return &listingFireworks{compat.NewFireworks()} },
	"resolv":         func() game { return compat.NewRain() },
}

// playTicks returns, for each second, the game's own hash and both of steady's.
func playTicks(t *testing.T, g game, from, to int) (hashes [][3]uint64) {
	ticks, inputs := script(t, 20*time.Second)
	for i := from; i < to; i++ {
		if g.Tick(ticks[i], inputs[i]); i%60 == 0 {
			sum, err := new(checksum.Hasher).Sum(g)
			check.NoError(t, err)
			hashes = append(hashes, [3]uint64{g.Hash(), state.Hash(g), sum})
		}
	}
	return hashes
}

func TestALoadedWorldGoesOnInAnotherProcessAsTheSavedOneDoes(t *testing.T) {
	for name, start := range games {
		t.Run(name, func(t *testing.T) {
			g := start()
			if file := check.InOtherProcess(t); file != nil {
				playTicks(t, g, 0, 20) // the libraries' globals are then not as they were
				changes, err := state.Load(bytes.NewReader(file), g)
				check.NoError(t, err)
				check.Equal(t, "changes", fmt.Sprint(changes), "")
				check.Answer(playTicks(t, g, 400, 1200))
				return
			}
			playTicks(t, g, 0, 400)
			var file bytes.Buffer
			check.NoError(t, state.Save(&file, g))
			t.Log(file.Len(), "bytes")
			check.OtherProcessAnswers(t, file.Bytes(), playTicks(t, g, 400, 1200))
		})
	}
}

func TestAShapeMadeAfterALoadMeetsTheLoadedOnes(t *testing.T) {
	type world struct{ C *resolv.Circle }
	if file := check.InOtherProcess(t); file != nil {
		w, space := new(world), resolv.NewSpace(32, 32, 16, 16)
		_, err := state.Load(bytes.NewReader(file), w)
		check.NoError(t, err)
		space.Add(w.C)
		for range w.C.ID() + 1 {
			space.Add(resolv.NewCircle(5, 5, 4))
		}
		met := 0
		space.FilterCells(w.C.Bounds()).ForEach(func(resolv.IShape) bool { met++; return true })
		check.Answer(met)
		return
	}
	w, file := &world{resolv.NewCircle(5, 5, 4)}, new(bytes.Buffer)
	check.NoError(t, state.Save(file, w))
	check.OtherProcessAnswers(t, file.Bytes(), w.C.ID()+2)
}

func TestEachLibraryPlaysOnlineWithNoHashOfItsOwn(t *testing.T) {
	type world struct{ game game }
	for name, start := range games {
		t.Run(name, func(t *testing.T) {
			check.NoError(t, netplaytest.Match[world, string]{Duration: 2 * time.Second, Game: netplay.Game[world, string]{
				Actions: []string{compat.Push},
				Start:   func(uint64) *world { return &world{start()} },
				Tick: func(w *world, tick steady.Tick, players []netplay.Player[string]) {
					w.game.Tick(tick, []*input.State[string]{players[0].State, players[1].State}[tick.Index%2])
				},
			}}.Run())
		})
	}
}
