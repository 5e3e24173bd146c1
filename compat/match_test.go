package compat_test

import (
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/compat"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// The host keeps its own world all along, while the others go on from copies.
func TestEachLibraryStaysEqualThroughAJoinAndARepair(t *testing.T) {
	type world struct {
		game game
		flaw bool
	}
	for name, start := range games {
		t.Run(name, func(t *testing.T) {
			m := match.New(netplay.Game[world, string]{
				Actions: []string{compat.Push}, Start: func(uint64) *world { return &world{game: start()} },
			}, match.Network{Delay: 30 * time.Millisecond}, 1)
			for i := range 3 {
				m.Game.Tick = func(w *world, tick steady.Tick, players []netplay.Player[string]) {
					w.game.Tick(tick, []*input.State[string]{players[0].State, players[1].State}[tick.Index%2])
					w.flaw = w.flaw || i == 1 && tick.Index == 330
				}
				machine, err := m.Add(netplay.Config{Players: 1, Seats: 3}, 1)
				check.NoError(t, err)
				machine.Before = func(frame *steady.Frame) {
					if frame.Index%50 == 0 {
						machine.Keys[0].Press(compat.Push, 0)
						machine.Keys[0].Release(compat.Push, 0)
					}
				}
				m.Run(2 * time.Second)
			}
			m.Run(4 * time.Second)
			host := m.Machines[0].Session
			check.NoError(t, host.Close())
			m.Run(time.Second)
			check.Equal(t, "desyncs, as both tell of the planted one", len(m.Desyncs), 2)
			for _, guest := range m.Machines[1:] {
				check.Equal(t, "differences", len(state.Diff(guest.Session.World(), host.World())), 0)
			}
		})
	}
}
