package netplay_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestNothingOldIsHeardAfterALoadOrASeekAndNothingNewIsLost(t *testing.T) {
	s := newShop(t, purseGame())
	s.earn(2)
	check.NoError(t, s.SaveSlot("a"))
	s.earn(3)
	check.NoError(t, s.LoadSlot("a"))
	s.earn(2)
	check.Equal(t, "heard in the game", fmt.Sprint(s.heard), "[1 2 3 4 5 3 4]")
	check.NoError(t, s.Close())

	other := newShop(t, purseGame())
	check.NoError(t, other.Load(bytes.NewReader(s.recorded.Bytes())))
	other.earn(1)
	check.Equal(t, "heard after loading its replay", fmt.Sprint(other.heard), "[5]")

	s.Session, s.heard = must(netplay.Watch(s.loop, purseGame(), bytes.NewReader(s.recorded.Bytes()))), nil
	check.NoError(t, s.SeekTick(18))
	s.earn(3)
	check.NoError(t, s.SeekTick(0))
	s.earn(1)
	check.Equal(t, "heard in the replay", fmt.Sprint(s.heard), "[4 3 1]") // 5 is in the frame of the load
}

type sounds struct {
	Count  int
	Sounds netplay.Effects[int]
}

// listen adds a machine, and returns all that it hears.
func listen(t *testing.T, m *match.Match[sounds, int], config netplay.Config) map[netplay.EffectStatus][]int {
	machine, err := m.Add(config, 1)
	check.NoError(t, err)
	told := map[netplay.EffectStatus][]int{}
	machine.After = func(*steady.Frame) {
		if w := machine.Session.World(); w != nil {
			for e := range w.Sounds.Changes(machine.Session.Confirmed()) {
				told[e.Status] = append(told[e.Status], e.Value)
			}
		}
	}
	return told
}

func soundMatch(tick func(*sounds, steady.Tick, []netplay.Player[int])) *match.Match[sounds, int] {
	return match.New(netplay.Game[sounds, int]{Actions: []int{0, 1, 2, 3}, Start: func(uint64) *sounds { return new(sounds) }, Tick: tick}, match.Network{Delay: 100 * ms}, 1)
}

func TestASoundThatARollbackMovesIsHeardOnce(t *testing.T) {
	m := soundMatch(func(w *sounds, tick steady.Tick, players []netplay.Player[int]) {
		if w.Count += 1 - players[1].Presses(0); w.Count == 120 && !players[1].Pressed(0) {
			w.Sounds.Add(tick, 7)
		}
	})
	told := listen(t, m, netplay.Config{})
	listen(t, m, netplay.Config{})
	guest := m.Machines[1]
	m.RunUntil(5*second, func() bool { return guest.Session.NextTick().Index == 117 })
	guest.Keys[0].Press(0, 0)
	m.Run(2 * second)
	check.Equal(t, "rollbacks", m.Machines[0].Session.Stats().Rollbacks, 1)
	check.Equal(t, "predicted and confirmed", fmt.Sprint(told), "map[0:[7] 1:[7]]")
}

func TestAWorldThatIsWipedOrJoinedLateTellsEachSoundOnce(t *testing.T) {
	m := soundMatch(func(w *sounds, tick steady.Tick, _ []netplay.Player[int]) {
		if tick.Index%20 == 0 {
			*w = sounds{}
		}
		if tick.Index < 600 {
			w.Sounds.Add(tick, int(tick.Index))
		}
	})
	config := netplay.Config{Seats: 3}
	told := []map[netplay.EffectStatus][]int{listen(t, m, config), listen(t, m, config)}
	match.Mash(m.Machines[0], m.Random, 10)
	match.Mash(m.Machines[1], m.Random, 10)
	m.Run(5 * second)
	joinedAt := int(m.Machines[0].Session.Confirmed())
	told = append(told, listen(t, m, config))
	m.Run(7 * second)
	for i, got := range told {
		first := got[netplay.Predicted][0]
		check.Near(t, "the first", float64(first), []float64{0, 0, float64(joinedAt + 30)}[i], []float64{0, 0, 30}[i])
		var want []int
		for value := first; value < 600; value++ {
			want = append(want, value)
		}
		check.Equal(t, "each is told and settled", slices.Equal(got[netplay.Predicted], want) && slices.Equal(got[netplay.Confirmed], want), true)
	}
}
