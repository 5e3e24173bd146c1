package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// addFlawed adds a machine whose game goes wrong in tick 200.
func (r *rig) addFlawed(players int) *machine {
	r.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		if w.Tick(tick, players); tick.Index == 200 {
			w.Presses[6] = 42
		}
	}
	defer func() { r.Game.Tick = (*match.Tally).Tick }()
	return r.add(players)
}

func TestADesyncIsNamedOnBothMachinesAndRepaired(t *testing.T) {
	for _, prediction := range []time.Duration{0, netplay.Lockstep} {
		for players := range 2 {
			r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 20 * ms, Loss: 0.2}, netplay.Config{Players: 2 + players, Prediction: prediction})
			r.Game.Hash = nil
			host, sound, flawed := r.add(1), r.add(1), r.addFlawed(players)
			var recorded bytes.Buffer
			check.NoError(t, flawed.Session.Record(&recorded, replay.Header{HashEvery: 1}))
			r.play(10 * second)
			for _, m := range []*machine{host, flawed} {
				said := r.said(m, netplay.Desynced)
				check.Equal(t, "desyncs", len(said), 1)
				check.Says(t, fmt.Sprint(said), "at tick 200, against the host (it last matched at tick 199)", "Presses[6] is 42 where the host has 0", "the rules have changed")
			}
			check.Equal(t, "it is ErrDesync", errors.Is(r.Desyncs[0], netplay.ErrDesync), true)
			r.checkPresence(0, sound, flawed)
			r.checkPresses()
			r.checkEnd()
			check.NoError(t, flawed.Session.Close())
			end, err := r.Game.Replay(bytes.NewReader(recorded.Bytes()))
			check.NoError(t, err)
			check.Equal(t, "the end of the guest's replay", *end, *host.Session.World())
		}
	}
}

func TestOneWhoKeepsDifferingIsRemovedWithTheCause(t *testing.T) {
	r := newRig(t, usual, netplay.Config{})
	r.Game.Hash = nil
	host := r.add(1)
	r.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		w.Tick(tick, players)
		w.Presses[6]++
	}
	flawed := r.add(1)
	r.Run(10 * second)
	_, is := errors.AsType[*replay.DesyncError](flawed.Err)
	check.Equal(t, "the ending", fmt.Sprint(is, " ", netplay.ReasonOf(flawed.Err), " ", host.Err), "true out of step <nil>")
	check.Says(t, flawed.Err.Error(), "keeps differing", "Presses[6]")
	check.Equal(t, "three repairs, and the last", len(r.said(host, netplay.Desynced)), 4)
	check.Equal(t, "its seat", fmt.Sprint(r.said(host, netplay.Gone)), "[player 1 gone]")
}

func TestEveryMachineRecordsTheSameMatch(t *testing.T) {
	r := newRig(t, match.Network{Delay: 150 * ms, Loss: 0.1}, netplay.Config{Players: 3, Seed: 900}, 1, 2, 0)
	var files [3]bytes.Buffer
	for i, m := range r.Machines {
		check.NoError(t, m.Session.Record(&files[i], replay.Header{HashEvery: 1}))
	}
	r.mashers[r.Machines[1]][0].Analog = true
	r.play(3 * second)
	r.Machines[1].NextFrame += 3 * second
	r.play(17 * second)
	r.checkPresence(4, r.Machines...)
	for i, m := range r.Machines {
		check.NoError(t, m.Session.Close())
		world, err := r.Game.Replay(bytes.NewReader(files[i].Bytes()))
		check.NoError(t, err)
		check.Equal(t, "the world", *world, *r.Machines[2].Session.World())
	}
	difference, err := replay.Diff(&files[0], &files[1])
	check.NoError(t, err)
	check.Equal(t, fmt.Sprint("they differ in more than length: ", difference), difference != nil && difference.Kind != replay.DifferentLength, false)
}
