package netplaytest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/netplaytest"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestASoundGamePasses(t *testing.T) {
	netplaytest.Check(t, match.TallyGame())
	check.NoError(t, netplaytest.Match[match.Tally, int]{Game: match.TallyGame(), Config: netplay.Config{Players: 3, Seats: 4, Prediction: netplay.Lockstep},
		Send: func(_ int, _ *match.Tally, random *rand.Rand) []byte {
			return [20][]byte{[]byte("hello")}[random.IntN(20)]
		},
	}.Run())
}

func TestPlayMayKeepStateOfItsOwn(t *testing.T) {
	frames := 0
	check.NoError(t, netplaytest.Match[match.Tally, int]{
		Game: match.TallyGame(), Networks: netplaytest.Standard()[:1],
		Play: func(_ int, keys *input.Buffer[int], _ *match.Tally, _ *rand.Rand) {
			frames++
			keys.SetAxis(match.Stick, float64(frames), 0)
		},
	}.Run())
}

func TestTheGamesOwnTickRateIsPlayed(t *testing.T) {
	game, rates := match.TallyGame(), map[float64]bool{}
	game.TickRate = 25
	game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		rates[1/tick.Dt] = true
		w.Tick(tick, players)
	}
	netplaytest.Check(t, game)
	check.Equal(t, "the rates", fmt.Sprint(rates), "map[25:true]")
}

func TestEachKindOfFaultIsNamed(t *testing.T) {
	type world struct {
		Last, Sum int
		Later     func() int
		table     map[int]int `state:"shared"`
	}
	wind := 0
	faults := map[string]func(*world, netplay.Player[string]){
		"Last is": func(w *world, _ netplay.Player[string]) {
			for key := range w.table {
				w.Last = key
			}
		},
		`"jmup"; add it to Game.Actions`: func(_ *world, p netplay.Player[string]) { p.Down("jmup") },
		"such as a global":               func(w *world, _ netplay.Player[string]) { wind++; w.Sum += wind },
		"input changed nothing":          func(w *world, _ netplay.Player[string]) { w.Sum++ },
		"Later":                          func(w *world, p netplay.Player[string]) { n := p.Presses("jump"); w.Later = func() int { return n } },
		"Sum is":                         func(w *world, _ netplay.Player[string]) { w.table[0]++; w.Sum = w.table[0] },
	}
	for says, fault := range faults {
		check.Says(t, fmt.Sprint(netplaytest.Match[world, string]{Game: netplay.Game[world, string]{
			Actions: []string{"jump"},
			Start:   func(uint64) *world { return &world{table: map[int]int{0: 0, 1: 0, 2: 0}} },
			Tick:    func(w *world, _ steady.Tick, players []netplay.Player[string]) { fault(w, players[0]) },
		}}.Run()), says)
	}
}

func TestAChangeToSharedDataIsNamed(t *testing.T) {
	type art struct{ cache map[string]*int }
	type world struct {
		art    *art `state:"shared"`
		sprite *int
		Jumps  int
	}
	for says, change := range map[string]func(*world){
		`changed art.cache["hero"]`:          func(w *world) { *w.art.cache["hero"]++ },
		`changed art.cache`:                  func(w *world) { w.art.cache["boss"] = new(int) },
		`art.cache["boss"], which was added`: func(w *world) { w.sprite = new(int); w.art.cache["boss"] = w.sprite },
	} {
		loaded := &art{map[string]*int{"hero": new(int)}} // once for the process, as a loader is
		check.Says(t, fmt.Sprint(netplaytest.Match[world, string]{Game: netplay.Game[world, string]{
			Actions: []string{"jump"},
			Hash:    func(w *world) uint64 { return uint64(w.Jumps) },
			Start:   func(uint64) *world { return &world{art: loaded} },
			Tick: func(w *world, tick steady.Tick, players []netplay.Player[string]) {
				w.Jumps += players[0].Presses("jump")
				if tick.Index == 5 && len(w.art.cache) == 1 {
					change(w)
				}
			},
		}}.Run()), says, "shared data", "before the game starts")
	}
}

func TestOldSavesAreKeptAndMustLoad(t *testing.T) {
	folder, game := filepath.Join(check.Folder(t), "saves"), match.TallyGame()
	for i, version := range []string{"1", "1", "2", "2"} {
		game.Version = version
		netplaytest.CheckSaves(t, game, folder)
		files, _ := os.ReadDir(folder)
		check.Equal(t, "saves", len(files), i/2+1)
	}
	type renamed struct {
		Total uint64
		Ticks int64
	}
	err := netplaytest.Match[renamed, int]{Game: netplay.Game[renamed, int]{
		Start: func(uint64) *renamed { return new(renamed) }, Tick: func(*renamed, steady.Tick, []netplay.Player[int]) {},
	}}.RunSaves(folder)
	check.Says(t, fmt.Sprint(err), "001.save", "002.save", "was=Sum")

	game.Tick = func(w *match.Tally, _ steady.Tick, _ []netplay.Player[int]) { w.Ticks++ } // as in a menu
	check.Says(t, fmt.Sprint(netplaytest.Match[match.Tally, int]{Game: game}.RunSaves(check.Folder(t))), "input changed nothing")
}

// A closure's variable is not rolled back.
func ExampleMatch_Run() {
	type world struct {
		Shots int
		count func() int
	}
	game := netplay.Game[world, string]{
		Actions: []string{"fire"},
		Start: func(uint64) *world {
			n := 0
			return &world{count: func() int { n++; return n }}
		},
		Tick: func(w *world, _ steady.Tick, players []netplay.Player[string]) {
			if players[0].Pressed("fire") || players[1].Pressed("fire") {
				w.Shots = w.count()
			}
		},
	}
	err := netplaytest.Match[world, string]{Game: game}.Run()
	if desync, ok := errors.AsType[*replay.DesyncError](err); ok {
		fmt.Println(desync.Field)
	}
	// Output: Shots
}
