// Package netplaytest tests a game by playing it against itself, in virtual time.
//
//	func TestGame(t *testing.T)  { netplaytest.Check(t, game) }
//	func TestSaves(t *testing.T) { netplaytest.CheckSaves(t, game, "testdata/saves") }
//
// The players press, hold and move every action at random. First two copies of the game get the same
// input, while one is rolled back, saved and loaded. Then it is played on simulated networks. So a tick
// that leaves something behind when it is rolled back shows as a desync that names the field, and so does
// one that reads a global, the clock or the order of a map, or that changes what a save does not keep.
package netplaytest

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/match"
)

// A Network is the path between the host and each guest, in each direction.
type Network struct {
	Delay, Jitter time.Duration // a packet takes Delay ± Jitter
	Loss          float64       // the share of packets, under 1
	Burst         int           // how many are lost in a row, on average
	Ordered       bool          // as on TCP, a lost packet comes 200 ms later and holds up the rest
	Drift         float64       // how much the guests' clocks are fast or slow, such as 0.01
	Bandwidth     int           // bytes a second; 0 means no limit
}

// Standard returns a good network, a poor one, one with bursts of loss, and a WebSocket's.
func Standard() []Network {
	const ms = time.Millisecond
	return []Network{
		{Delay: 20 * ms},
		{Delay: 100 * ms, Jitter: 30 * ms, Loss: 0.1, Drift: 0.01},
		{Delay: 50 * ms, Jitter: 10 * ms, Loss: 0.2, Burst: 8},
		{Delay: 50 * ms, Jitter: 10 * ms, Loss: 0.01, Ordered: true},
	}
}

// A Match says how to play a game. Only Game is needed.
type Match[W any, A comparable] struct {
	Game     netplay.Game[W, A]
	Config   netplay.Config // each player has a machine
	Networks []Network      // one match is played on each; nil means [Standard]
	Duration time.Duration  // 0 means 10 s
	Seed     uint64         // of the networks and the players
	// Play feeds a player's input in each frame, with times of 0. The world is that
	// player's own view of it. nil means at random, with axes from −1 to 1.
	Play func(player int, keys *input.Buffer[A], world *W, random *rand.Rand)
	// Send returns a message for the first player of a machine to send in a frame, or mostly nil.
	Send func(player int, world *W, random *rand.Rand) []byte
	// NoSave is for a game whose world cannot be saved. It is then neither saved nor joined late.
	NoSave bool
}

// T is the part of testing.T that Check uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Check fails the test if [Match.Run] returns an error for two players. Random axes are from −1 to 1, so a
// game that reads the mouse needs a [Match] with a Play.
func Check[W any, A comparable](t T, game netplay.Game[W, A]) {
	t.Helper()
	if err := (Match[W, A]{Game: game}).Run(); err != nil {
		t.Errorf("%v", err)
	}
}

// Run plays the game, and returns the first error, such as a [*replay.DesyncError]. It is an error too if
// the input changed nothing, or if a tick asks about an action that is not listed.
//
// In each match the last player's machine is cut off for two seconds, the host saves and loads, and one more
// machine joins, to play if there is a seat. In the end the host's replay must verify.
func (m Match[W, A]) Run() error {
	if m.Duration < 0 {
		return bounds.Errorf("netplaytest: Duration is %v; it must not be negative", m.Duration)
	}
	if m.Networks == nil {
		m.Networks = Standard()
	}
	m.Duration, m.Config.Spectators, m.Config.Identity = cmp.Or(m.Duration, 10*time.Second), 2, ""
	m.Config.Players = cmp.Or(m.Config.Players, min(cmp.Or(m.Config.Seats, 2), 2))
	if err := m.playTwins(); err != nil {
		return fmt.Errorf("netplaytest: with seed %d: %w", m.Seed, err)
	}
	for _, network := range m.Networks {
		if err := m.play(network); err != nil {
			return fmt.Errorf("netplaytest: on %+v, with seed %d: %w", network, m.Seed, err)
		}
	}
	return nil
}

func (m *Match[W, A]) add(sim *match.Match[W, A], players int) error {
	machine, err := sim.Add(m.Config, players)
	if err == nil {
		machine.FrameTime = time.Second / []time.Duration{50, 60, 144}[len(sim.Machines)%3]
		machine.Before = func(*steady.Frame) { m.feed(machine.Keys, sim.Random, machine.Session) }
	}
	return err
}

func (m *Match[W, A]) play(n Network) error {
	if n.Delay < 0 || n.Jitter < 0 || n.Bandwidth < 0 || !(n.Loss >= 0 && n.Loss < 1 && n.Drift > -0.5 && n.Drift < 0.5) {
		return bounds.Errorf("times and Bandwidth must not be negative, Loss must be from 0 to under 1, and Drift within ±0.5")
	}
	sim, players := match.New(m.Game, match.Network(n), m.Seed), m.Config.Players
	for i := range players + 1 {
		if err := m.add(sim, min(players-i, 1)); err != nil {
			return err
		}
	}
	host := sim.Machines[0].Session
	var recorded bytes.Buffer
	if err := host.Record(&recorded, replay.Header{}); err != nil {
		return err
	}
	failure := func() error {
		if len(sim.Desyncs) > 0 {
			return sim.Desyncs[0]
		}
		return sim.Err()
	}
	run := func(length time.Duration, done func() bool) bool {
		return sim.RunUntil(length, func() bool { return failure() != nil || done() })
	}
	never, away := func() bool { return false }, sim.Machines[players-1]
	run(time.Minute, sim.Started)
	run(m.Duration/2, never)
	away.Offline = players > 1
	run(2*time.Second, never)
	away.Offline = false
	run(m.Duration/4, never)
	if failure() == nil && !m.NoSave {
		if err := cmp.Or(saveAndLoad(host, host), m.add(sim, min(max(m.Config.Seats-players, 0), 1))); err != nil {
			return err
		}
	}
	run(m.Duration/4, never)

	// Every machine must get as far as the host is now, and have its hash compared.
	goal := host.Confirmed() + 1
	for _, machine := range sim.Machines {
		if !run(2*time.Minute, func() bool { return machine.Session.Confirmed() >= goal }) {
			return fmt.Errorf("a machine is stuck at tick %d of %d", machine.Session.Confirmed(), goal)
		}
	}
	run(3*time.Second, never)
	if err := cmp.Or(failure(), host.Close()); err != nil {
		return err
	}
	_, err := m.Game.Replay(bytes.NewReader(recorded.Bytes()))
	return err
}

func saveAndLoad[W any, A comparable](from, into *netplay.Session[W, A]) error {
	var file bytes.Buffer
	if err := from.Save(&file); err != nil {
		return fmt.Errorf("at tick %d (set Match.NoSave to do without saves, late joins and repairs): %w", from.Confirmed(), err)
	}
	return into.Load(bytes.NewReader(file.Bytes()))
}

// feed plays one frame for the players of a machine, and of any twins of it.
func (m *Match[W, A]) feed(buffers []*input.Buffer[A], random *rand.Rand, sessions ...*netplay.Session[W, A]) {
	session := sessions[0]
	seat := session.Seat()
	if seat < 0 {
		return
	}
	if m.Send != nil {
		message := m.Send(seat, session.World(), random)
		for i := 0; i < len(sessions) && message != nil; i++ {
			_ = sessions[i].Send(message) // one that is refused is sent nowhere
		}
	}
	for i, keys := range buffers {
		if m.Play != nil {
			m.Play(seat+i, keys, session.World(), random)
		} else if len(m.Game.Actions) > 0 {
			mash(keys, m.Game.Actions[random.IntN(len(m.Game.Actions))], random)
		}
	}
}

func mash[A comparable](keys *input.Buffer[A], action A, random *rand.Rand) {
	switch random.IntN(12) {
	case 0:
		keys.Press(action, 0)
	case 1:
		keys.Release(action, 0)
	case 2:
		keys.SetAxis(action, 2*random.Float64()-1, 0)
	case 3:
		keys.Move(action, float64(random.IntN(21)-10), 0)
	}
}
