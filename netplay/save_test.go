package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// The file is a replay of format 2, as Save once wrote: 25 coins in five seconds.
func TestASaveThatIsAReplayOfFormat2Loads(t *testing.T) {
	type purse struct{ Gold, Ticks int }
	s := must(netplay.Play(check.Loop(t, steady.Config{}), netplay.Game[purse, string]{
		Actions: []string{"coin"}, Version: "1", Start: func(uint64) *purse { return new(purse) },
		Tick: func(w *purse, _ steady.Tick, players []netplay.Player[string]) {
			*w = purse{w.Gold + players[0].Presses("coin"), w.Ticks + 1}
		},
	}, netplay.Config{}))
	check.NoError(t, s.Load(bytes.NewReader(must(os.ReadFile("testdata/offline-format-2.save")))))
	check.Equal(t, "the world, and the tick", fmt.Sprint(*s.World(), s.NextTick().Index), "{25 300} 300")
}

func TestASaveLoadsAfterAnUpdateAndTheGameIsToldWhatChanged(t *testing.T) {
	old := newShop(t, purseGame())
	old.earn(10)
	var file bytes.Buffer
	check.NoError(t, old.Save(&file))

	type updated struct {
		Coins       int `state:"was=Gold"`
		Ticks, Gems int
		Rings       netplay.Effects[int]
	}
	told, refusal := "", errors.New("too old")
	game := netplay.Game[updated, string]{
		Actions: []string{"gem"}, Version: "2", TickRate: 120,
		Start: func(uint64) *updated { return &updated{Gems: 3} },
		Tick:  func(*updated, steady.Tick, []netplay.Player[string]) {},
		Migrate: func(w *updated, version string, changes state.Changes) error {
			told, w.Coins = fmt.Sprint("version ", version, changes), 2*w.Coins
			return refusal
		},
	}
	loop := check.Loop(t, steady.Config{})
	s := must(netplay.Play(loop, game, netplay.Config{}))
	// X is gone and Gems is new, but they are not alike, so this is no rename.
	check.Equal(t, "it is refused", errors.Is(s.Load(bytes.NewReader(file.Bytes())), refusal), true)
	refusal = nil
	check.NoError(t, s.Load(bytes.NewReader(file.Bytes())))
	check.Says(t, told, "version 1", "Gems", "X")
	check.Equal(t, "coins, gems, and the tick after a second", fmt.Sprint(s.World().Coins, s.World().Gems, loop.NextTick().Index), "20 3 120")
}

func TestASaveKeepsWhatInputRemembers(t *testing.T) {
	type world struct{ Held, Late int }
	game := netplay.Game[world, string]{
		Actions: []string{"jump"}, Start: func(uint64) *world { return new(world) },
		Tick: func(w *world, tick steady.Tick, players []netplay.Player[string]) {
			w.Held = int(players[0].HeldFor("jump") / ms)
			if tick.Index == 8 && players[0].Consume("jump", 10) {
				w.Late++
			}
		},
	}
	var file bytes.Buffer
	var worlds [2]world
	for i := range worlds {
		loop, keys := check.Loop(t, steady.Config{}), input.NewBuffer[string]()
		s := must(netplay.Play(loop, game, netplay.Config{}))
		keys.Press("jump", 0)
		check.NoError(t, s.Update(loop.Advance(100*ms+time.Duration(i)*150*ms), keys))
		if i == 0 {
			check.NoError(t, s.Save(&file))
		} else {
			check.NoError(t, s.Load(bytes.NewReader(file.Bytes())))
		}
		check.NoError(t, s.Update(loop.Advance(100*ms), keys))
		worlds[i] = *s.World()
	}
	check.Equal(t, "the loaded one", worlds[1], worlds[0])
	check.Equal(t, "the press was consumed", worlds[1].Late, 1)
}

func TestOfTwoSavesInOneFileTheFirstLoads(t *testing.T) {
	s := newShop(t, purseGame())
	var file bytes.Buffer
	for range 2 {
		s.earn(3)
		check.NoError(t, s.Save(&file))
	}
	check.NoError(t, s.Load(bytes.NewReader(file.Bytes())))
	check.Equal(t, "gold", s.World().Gold, 3)
	_, watchErr := netplay.Watch(s.loop, purseGame(), bytes.NewReader(file.Bytes()))
	_, replayErr := purseGame().Replay(bytes.NewReader(file.Bytes()))
	check.Says(t, fmt.Sprint(watchErr), "but a save")
	check.Says(t, fmt.Sprint(replayErr), "but a save")
}

func TestACutReplayLoadsItsWholeBlocksAndSaysSo(t *testing.T) {
	s := newShop(t, purseGame())
	s.earn(3000)
	check.NoError(t, s.Close())
	other := newShop(t, purseGame())
	check.Equal(t, "it is cut", errors.Is(other.Load(bytes.NewReader(s.recorded.Bytes()[:s.recorded.Len()-1])), replay.ErrCut), true)
	check.Near(t, "gold", float64(other.World().Gold), 2900, 100)
}

func TestAReplayOfAnotherVersionIsRefusedUnderANarrowHash(t *testing.T) {
	game := purseGame()
	game.Hash = func(w *purse) uint64 { return uint64(w.Ticks) }
	s := newShop(t, game)
	s.earn(1)
	check.NoError(t, s.Close())
	game.Version, game.Tick = "2", func(w *purse, _ steady.Tick, _ []netplay.Player[string]) { w.Ticks++ }
	check.Says(t, fmt.Sprint(newShop(t, game).Load(bytes.NewReader(s.recorded.Bytes()))), `version "1" of the game, and this is "2"`)
}

func TestAReplayThatBeginsInMidGameHoldsItsWorld(t *testing.T) {
	s := newShop(t, purseGame())
	s.Session = must(netplay.Play(s.loop, purseGame(), netplay.Config{}))
	s.earn(30)
	s.recorded.Reset()
	check.NoError(t, s.Record(&s.recorded, replay.Header{}))
	s.earn(5)
	check.NoError(t, s.Rewind(second)) // to before its beginning
	s.earn(2)
	s.checkFiles(27, 27*6)
}

func TestAWorldThatCannotBeSavedIsKeptThroughRecord(t *testing.T) {
	type world struct {
		Ticks int
		Later func() int
	}
	game := netplay.Game[world, string]{
		Start: func(uint64) *world { return new(world) },
		Tick: func(w *world, tick steady.Tick, _ []netplay.Player[string]) {
			w.Ticks, w.Later = w.Ticks+1, func() int { return int(tick.Index) }
		},
	}
	loop := check.Loop(t, steady.Config{})
	s := must(netplay.Play(loop, game, netplay.Config{}))
	var file bytes.Buffer
	check.NoError(t, errors.Join(s.Record(&file, replay.Header{}), s.Update(loop.Advance(100*ms), new(input.Buffer[string]))))
	check.Says(t, fmt.Sprint(s.Save(io.Discard)), "Later")
	check.NoError(t, s.Close())
	s = must(netplay.Play(loop, game, netplay.Config{}))
	check.NoError(t, s.Load(bytes.NewReader(file.Bytes())))
	check.Equal(t, "the world", fmt.Sprint(s.World().Ticks, s.World().Later()), "6 5")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, fs.ErrPermission }

func TestWhenATickPanicsTheRecordingHasAllBeforeIt(t *testing.T) {
	game := match.TallyGame()
	game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		w.Tick(tick, players)
		if tick.Index == 200 {
			panic("a bug")
		}
	}
	s := newSofa(t, game, 1)
	func() {
		defer func() { check.Equal(t, "the panic", recover(), any("a bug")) }()
		s.play(5 * time.Second)
	}()
	world, err := match.TallyGame().Replay(bytes.NewReader(s.recorded.Bytes()))
	check.NoError(t, err)
	check.Equal(t, "ticks", world.Ticks, 200)
}

func TestAFailedWriteEndsTheRecordingAndNotTheMatch(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	host := r.Machines[0].Session
	check.NoError(t, host.Record(fullDisk{}, replay.Header{}))
	r.play(3 * second)
	r.checkPresses()
	check.Equal(t, "Close has the error", errors.Is(host.Close(), fs.ErrPermission), true)
}

func TestSlotsAreSavedListedLoadedAndDeleted(t *testing.T) {
	s := newShop(t, purseGame())
	s.earn(2)
	check.NoError(t, s.SaveSlot("../One"))
	s.earn(2)
	check.NoError(t, s.LoadSlot("../One"))
	check.Equal(t, "gold, and the name", fmt.Sprint(s.World().Gold, must(s.Slots())[0].Name), "2../One")
	check.NoError(t, s.DeleteSlot("../One"))
	check.Equal(t, "it is empty", errors.Is(s.LoadSlot("../One"), fs.ErrNotExist), true)
	check.Says(t, fmt.Sprint(must(netplay.Play(s.loop, purseGame(), netplay.Config{})).SaveSlot("a")), "Game.Name")
}
