package netplay_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

const (
	ms     = time.Millisecond
	second = time.Second
	tick   = second / 60
)

var usual = match.Network{Delay: 50 * ms}

type machine = match.Machine[match.Tally, int]

// A rig is a match of the tally game, with what each machine pressed and was told.
type rig struct {
	*match.Match[match.Tally, int]
	t       *testing.T
	config  netplay.Config
	mashers map[*machine][]match.Masher
	events  map[*machine][]netplay.Event
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("a simulated match is long, and runs on one goroutine")
	}
}

// newRig returns a match with a machine for each number of players.
func newRig(t *testing.T, network match.Network, config netplay.Config, players ...int) *rig {
	t.Helper()
	skipIfShort(t)
	r := &rig{match.New(match.TallyGame(), network, 1), t, config, map[*machine][]match.Masher{}, map[*machine][]netplay.Event{}}
	for _, n := range players {
		r.add(n)
	}
	return r
}

func (r *rig) add(players int) *machine {
	r.t.Helper()
	m, err := r.Add(r.config, players)
	check.NoError(r.t, err)
	r.mashers[m] = match.Mash(m, r.Random, 6)
	m.After = func(*steady.Frame) {
		for e := range m.Session.Events() {
			r.events[m] = append(r.events[m], e)
		}
	}
	return m
}

// play runs for a time in which nothing may go wrong.
func (r *rig) play(length time.Duration) {
	r.t.Helper()
	r.Run(length)
	check.NoError(r.t, r.Err())
}

// said returns a machine's events of some kinds.
func (r *rig) said(m *machine, kinds ...netplay.EventKind) (all []string) {
	for _, e := range r.events[m] {
		for _, kind := range kinds {
			if e.Kind == kind {
				all = append(all, e.String())
			}
		}
	}
	return all
}

// checkPresses stops the players, and wants every machine to have each of their presses once.
func (r *rig) checkPresses() {
	r.t.Helper()
	var want [8]int
	for m, mashers := range r.mashers {
		m.Before = nil
		for i := range mashers {
			want[m.Session.Seat()+i] = mashers[i].Presses
			check.Equal(r.t, "the player has pressed", mashers[i].Presses > 0, true)
		}
	}
	r.play(3 * second)
	for i, m := range r.Machines {
		check.Equal(r.t, fmt.Sprint("the presses on machine ", i), m.Session.World().Presses, want)
	}
}

// checkPresence wants all machines to have seen the given number of absences and returns, on the same ticks.
func (r *rig) checkPresence(changes int, machines ...*machine) {
	r.t.Helper()
	want := r.said(r.Machines[0], netplay.Absent, netplay.Returned)
	check.Equal(r.t, fmt.Sprint("the length of ", want), len(want), changes)
	for _, m := range machines {
		check.Equal(r.t, "who left and came", fmt.Sprint(r.said(m, netplay.Absent, netplay.Returned)), fmt.Sprint(want))
	}
}

// checkEnd closes the host, and wants every machine that is still there to end on its world.
func (r *rig) checkEnd() {
	r.t.Helper()
	host := r.Machines[0].Session
	there := slices.DeleteFunc(slices.Clone(r.Machines[1:]), func(m *machine) bool { return m.Err != nil || m.NextFrame > r.Now+time.Minute })
	check.NoError(r.t, host.Close())
	r.Run(5 * second)
	check.Equal(r.t, "the host's ending", netplay.ReasonOf(r.Machines[0].Err), netplay.Closed)
	for _, m := range there {
		check.Equal(r.t, fmt.Sprint(m.Err, " is ErrEnded"), errors.Is(m.Err, netplay.ErrEnded) && netplay.ReasonOf(m.Err) == netplay.HostClosed, true)
		check.Equal(r.t, "it has the last world", m.Session.World() != nil && *m.Session.World() == *host.World(), true)
	}
}

// join adds a machine and plays until its input counts, or it has a world to watch.
func (r *rig) join(players int) *machine {
	r.t.Helper()
	m := r.add(players)
	r.RunUntil(20*second, func() bool {
		w := m.Session.World()
		return m.Err != nil || w != nil && (players == 0 || w.Present[m.Session.Seat()] && len(r.said(m, netplay.Joined, netplay.Returned)) > 0)
	})
	return m
}

// kill stops a machine for good.
func (r *rig) kill(m *machine) {
	m.NextFrame = netplay.Forever
	delete(r.mashers, m)
}

// offset returns by how many ticks the second machine's game time is ahead of the host's.
func (r *rig) offset() float64 { return float64(r.Offset()) / float64(tick) }
