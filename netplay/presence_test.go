package netplay_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestItStartsQuicklyEvenIfTheFirstPacketsAreLost(t *testing.T) {
	for _, delay := range []time.Duration{0, 20 * ms, second, netplay.AutoDelay} {
		for lost, limit := range map[int]time.Duration{0: 300 * ms, 30: 900 * ms} {
			r := newRig(t, usual, netplay.Config{Delay: delay}, 1, 1)
			r.Tap = func(*machine, netplay.Peer, []byte) bool { lost--; return lost < 0 }
			check.Equal(t, fmt.Sprint("it started within ", limit), r.RunUntil(limit, r.Started), true)
			r.play(3 * second)
			r.checkPresses()
		}
	}
}

func TestWithNoAnswerThereIsAnErrorAfterTheTimeout(t *testing.T) {
	r := newRig(t, usual, netplay.Config{StartWithin: 15 * second}, 1)
	r.config.StartWithin = 0
	r.add(1).Offline = true
	for i, limit := range []time.Duration{10 * second, 15 * second} {
		m := r.Machines[1-i]
		r.RunUntil(time.Minute, func() bool { return m.Err != nil })
		check.Equal(t, fmt.Sprint(m.Err, " is ErrTimeout"), errors.Is(m.Err, netplay.ErrTimeout), true)
		check.Near(t, "seconds", r.Now.Seconds(), limit.Seconds(), 0.1)
	}
}

func TestAGuestThatFreezesAsItJoinsDoesNotBlameTheHost(t *testing.T) {
	for _, after := range []time.Duration{20 * ms, 60 * ms, 120 * ms, 200 * ms} {
		r := newRig(t, usual, netplay.Config{}, 1)
		guest := r.add(1)
		r.Run(after)
		guest.NextFrame += 15 * second // as when a first frame loads everything
		r.play(20 * second)
		check.NoError(t, guest.Err)
		check.Equal(t, fmt.Sprint("frozen after ", after, ", it plays"), r.Machines[0].Session.World().Present[1], true)
	}
}

func TestAMachineThatDiffersIsRefusedByName(t *testing.T) {
	for says, change := range map[string]func(*rig){
		"tick rate is 60 on the host and 50 here": func(r *rig) { r.Game.TickRate = 50 },
		`version is "" on the host and "2" here`:  func(r *rig) { r.Game.Version = "2" },
		"[0, 1, 2, 3, 4, 5] on the host":          func(r *rig) { r.Game.Actions = []int{1, 0} },
		"secret":                                  func(r *rig) { r.config.Secret = "" },
		"0 free seats of 2":                       func(r *rig) { r.add(1); r.play(second) },
	} {
		r := newRig(t, usual, netplay.Config{Secret: "swordfish"}, 1)
		change(r)
		guest := r.add(1)
		r.Run(second)
		check.Says(t, fmt.Sprint(guest.Err), says)
		check.Equal(t, "it is ErrRefused", errors.Is(guest.Err, netplay.ErrRefused), true)
		check.NoError(t, r.Machines[0].Err)
	}
}

func TestOneWhoLeavesIsAbsentFromTheSameTickEverywhere(t *testing.T) {
	for name, leave := range map[string]func(*rig, *machine){
		"closing":   func(r *rig, m *machine) { check.NoError(t, m.Session.Close()); r.Flush(m) },
		"vanishing": func(*rig, *machine) {},
		"while behind": func(r *rig, m *machine) {
			r.Tap = func(_ *machine, to netplay.Peer, _ []byte) bool { return to != m.Peer }
			r.play(400 * ms)
		},
	} {
		r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 20 * ms, Loss: 0.1}, netplay.Config{Players: 3}, 1, 1, 1, 0)
		r.play(2 * second)
		leaver := r.Machines[2]
		leave(r, leaver)
		leaver.NextFrame += time.Hour
		r.play(2 * second)
		before := r.Machines[1].Session.Confirmed()
		r.play(70 * second)
		r.checkPresence(1, r.Machines[1], r.Machines[3])
		check.Near(t, name+": the others' ticks", float64(r.Machines[1].Session.Confirmed()-before), 70*60, 10)
		check.Equal(t, name, fmt.Sprint(r.said(r.Machines[0], netplay.Gone)), fmt.Sprintf("[player %d gone]", leaver.Session.Seat()))
	}
}

func TestAPlayerComesBackWithoutStallingAnyone(t *testing.T) {
	for name, away := range map[string]func(*rig, *machine){
		"a hidden tab": func(r *rig, m *machine) { m.NextFrame += 30 * second; r.play(30 * second) },
		"a new address": func(r *rig, m *machine) {
			m.Offline, m.Peer = true, 77
			r.play(30 * second)
			m.Offline = false
		},
		"a pause": func(r *rig, m *machine) { m.Loop.Pause(); r.play(30 * second); m.Loop.Resume() },
	} {
		r := newRig(t, usual, netplay.Config{Players: 3}, 1, 1, 1)
		host, guest := r.Machines[0], r.Machines[2]
		r.play(2 * second)
		away(r, guest)
		stalls := host.Session.Stats().Stalls + r.Machines[1].Session.Stats().Stalls
		guest.Before = nil
		r.play(3 * second)
		r.checkPresence(2, r.Machines[1])
		check.Equal(t, name+": stalls", host.Session.Stats().Stalls+r.Machines[1].Session.Stats().Stalls, stalls)

		seat := guest.Session.Seat()
		before := host.Session.World().Presses[seat]
		guest.Keys[0].ReleaseAll(0)
		guest.Keys[0].Press(0, 0)
		r.play(second)
		check.Equal(t, name+": a new press", host.Session.World().Presses[seat], before+1)
	}
}

func TestAnAddressThatChangesAtOnceCostsNoPress(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	r.play(2 * second)
	r.Machines[1].Peer = 77
	r.play(3 * second)
	r.checkPresence(0)
	r.checkPresses()
}

func TestAPressWhileTheHostIsPausedCounts(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	r.play(2 * second)
	r.Machines[0].Loop.PauseFor(4 * second)
	r.play(3 * second)
	check.Equal(t, "the guest knows that it waits", r.Machines[1].Session.Stats().Stalled, true)
	r.play(4 * second)
	r.checkPresence(0)
	r.checkPresses()
}

func TestADuelWaitsAndLosesNoPress(t *testing.T) {
	r := newRig(t, usual, netplay.Config{AbsentAfter: netplay.Forever}, 1, 1)
	r.play(2 * second)
	r.Machines[1].Offline = true
	r.play(3 * time.Minute)
	r.Machines[1].Offline = false
	r.play(3 * second)
	r.checkPresence(0)
	r.checkPresses()
	check.Equal(t, "the guest's events", fmt.Sprint(r.events[r.Machines[1]]), "[started host silent host back]")
}

func TestAGuestThatTricklesInputCannotSlowTheMatch(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Players: 3}, 1, 1, 1)
	r.play(2 * second)
	slow := r.Machines[2]
	slow.Loop.Pause()
	before := r.Machines[1].Session.World().Ticks
	for range 20 {
		slow.Loop.Step()
		r.play(250 * ms)
	}
	check.Near(t, "the others' ticks", float64(r.Machines[1].Session.World().Ticks-before), 300, 1)
}

func TestARoundTripPastTheLimitIsAnError(t *testing.T) {
	r := newRig(t, match.Network{Delay: 1100 * ms}, netplay.Config{}, 1, 1)
	r.Run(time.Minute)
	check.Equal(t, fmt.Sprint(r.Machines[1].Err), netplay.ReasonOf(r.Machines[1].Err), netplay.TooFar)
}

func TestTheLongestRoundTripPlays(t *testing.T) {
	for _, prediction := range []time.Duration{0, second, netplay.Lockstep} {
		r := newRig(t, match.Network{Delay: second}, netplay.Config{Prediction: prediction}, 1, 1)
		r.play(time.Minute)
		r.mashers[r.Machines[1]][0].Rate, r.mashers[r.Machines[0]][0].Rate = 0, 0
		r.play(5 * second)
		r.checkPresses()
		r.checkPresence(0)
	}
}

func TestAGuestAtOneFrameASecondSlowsNobody(t *testing.T) {
	for _, prediction := range []time.Duration{0, netplay.Lockstep} {
		r := newRig(t, usual, netplay.Config{Players: 3, Prediction: prediction}, 1, 1, 1)
		r.play(2 * second)
		r.Machines[2].FrameTime = second
		before := [2]int64{r.Machines[0].Session.World().Ticks, r.Machines[1].Session.World().Ticks}
		r.play(20 * second)
		for i, ticks := range before {
			check.Near(t, "ticks", float64(r.Machines[i].Session.World().Ticks-ticks), 1200, 1)
		}
		check.Near(t, "the slow one's", float64(r.Machines[2].Session.World().Ticks), 1260, 70)
	}
}

func TestTakingTheTicksBeforeUpdateIsAnError(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 2)
	r.Machines[0].Before = func(frame *steady.Frame) {
		for range frame.Ticks() {
			continue
		}
	}
	r.Run(second)
	check.Says(t, fmt.Sprint(r.Err()), "frame.Ticks")
}
