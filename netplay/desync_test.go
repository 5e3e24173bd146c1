package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/internal/tool/match"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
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

func TestADesyncNamesItsTickFieldAndCauseOnBothMachines(t *testing.T) {
	for _, prediction := range []time.Duration{0, netplay.Lockstep} {
		r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 20 * ms, Loss: 0.2}, netplay.Config{Prediction: prediction})
		r.Game.Hash = nil
		r.add(1)
		r.addFlawed(1)
		r.Run(10 * second)
		for _, m := range r.Machines {
			_, is := errors.AsType[*netplay.DesyncError](m.Err)
			check.Equal(t, "it is a DesyncError", is, true)
			check.Says(t, fmt.Sprint(m.Err), "at tick 200 (it last matched at tick 199)", "Presses[6] is 0 on the host and 42 on the guest", "the rules have changed")
		}
	}
}

func TestADesyncPutsOutOnlyItsOwnGuest(t *testing.T) {
	for players := range 2 {
		r := newRig(t, usual, netplay.Config{Players: 2 + players})
		r.Game.Hash = nil
		host, sound, flawed := r.add(1), r.add(1), r.addFlawed(players)
		r.Run(10 * second)
		check.NoError(t, errors.Join(host.Err, sound.Err))
		check.Says(t, fmt.Sprint(flawed.Err), "Presses[6]")
		check.Says(t, fmt.Sprint(r.said(host, netplay.Desynced)), "Presses[6]")
		r.checkPresence(players, sound)
		check.Near(t, "the others' ticks", float64(sound.Session.Confirmed()), 580, 20)
	}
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
