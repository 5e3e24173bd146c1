// Package match plays netplay sessions against each other on a simulated network, in
// virtual time. It is under netplaytest, netplay's own tests and bench.
package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

// A Match is some machines, of which the first is the host.
type Match[W any, A comparable] struct {
	Game     netplay.Game[W, A]
	Network  Network
	Random   *rand.Rand
	Now      time.Duration
	Machines []*Machine[W, A]
	Desyncs  []error // that any has told of
	// Tap, if set, sees each packet as it is sent, and loses it by returning false.
	Tap func(from *Machine[W, A], to netplay.Peer, packet []byte) bool
	// Route, if set, says where a packet goes in place of where it is sent.
	Route func(from *Machine[W, A], to netplay.Peer) netplay.Peer

	spare [][]byte
}

// A Machine is a loop with a session.
type Machine[W any, A comparable] struct {
	Loop    *steady.Loop
	Session *netplay.Session[W, A]
	Keys    []*input.Buffer[A]
	Err     error // from Update

	Peer      netplay.Peer
	FrameTime time.Duration
	NextFrame time.Duration // set it later for a stall
	Offline   bool          // nothing that it sends or is sent gets through
	// Before and After, if set, are called around each Update.
	Before, After func(*steady.Frame)

	speed    float64 // of its clock
	born     time.Duration
	inbox    []packet
	up, down path
}

// New returns a match with no machines.
func New[W any, A comparable](game netplay.Game[W, A], network Network, seed uint64) *Match[W, A] {
	return &Match[W, A]{Game: game, Network: network, Random: rand.New(rand.NewPCG(seed, 1))}
}

// Add adds a machine that runs at 60 frames a second. Guests' clocks drift by turns fast
// and slow.
func (m *Match[W, A]) Add(config netplay.Config, players int) (*Machine[W, A], error) {
	loop, err := steady.New(steady.Config{})
	if err != nil {
		return nil, err
	}
	count := len(m.Machines)
	machine := &Machine[W, A]{Loop: loop, Peer: netplay.Peer(count + 1), FrameTime: time.Second / 60, speed: 1, born: m.Now}
	machine.NextFrame = m.Now + time.Duration(m.Random.Int64N(int64(machine.FrameTime)))
	for range players {
		machine.Keys = append(machine.Keys, input.NewBuffer[A]())
	}
	if count == 0 {
		machine.Session, err = netplay.Host(loop, m.Game, config)
	} else {
		machine.speed += m.Network.Drift * float64(count%2*2-1)
		machine.Session, err = netplay.Join(loop, m.Game, config, m.Machines[0].Peer)
	}
	if err == nil {
		m.Machines = append(m.Machines, machine)
	}
	return machine, err
}

// RealAt returns what the machine's own clock reads at a time of the match.
func (m *Machine[W, A]) RealAt(t time.Duration) time.Duration {
	return t - m.born + time.Duration(float64(t-m.born)*(m.speed-1))
}

// Offset returns how far the second machine's game time is ahead of the host's.
func (m *Match[W, A]) Offset() time.Duration {
	at := func(machine *Machine[W, A]) time.Duration {
		return machine.Loop.Position().Time + machine.RealAt(m.Now) - machine.Loop.Now()
	}
	return at(m.Machines[1]) - at(m.Machines[0])
}

// Run plays for a time.
func (m *Match[W, A]) Run(length time.Duration) { m.RunUntil(length, func() bool { return false }) }

// RunUntil plays until something is so, which it reports, or for a time at most.
func (m *Match[W, A]) RunUntil(limit time.Duration, done func() bool) bool {
	for end := m.Now + limit; !done(); {
		next := slices.MinFunc(m.Machines, func(a, b *Machine[W, A]) int { return cmp.Compare(a.NextFrame, b.NextFrame) })
		if next.NextFrame > end {
			m.Now = end
			return false
		}
		m.Now = max(m.Now, next.NextFrame)
		m.frame(next)
	}
	return true
}

func (m *Match[W, A]) frame(machine *Machine[W, A]) {
	machine.NextFrame = m.Now + machine.FrameTime
	m.Deliver(machine)
	if machine.Err != nil && machine.Session.Done() {
		return
	}
	frame := machine.Loop.Advance(machine.RealAt(m.Now) - machine.Loop.Now())
	if machine.Before != nil {
		machine.Before(frame)
	}
	machine.Err = machine.Session.Update(frame, machine.Keys...)
	for e := range machine.Session.Events() {
		if e.Kind == netplay.Desynced {
			m.Desyncs = append(m.Desyncs, e.Err)
		}
	}
	if machine.After != nil {
		machine.After(frame)
	}
	m.Flush(machine)
}

// Flush sends a machine's packets.
func (m *Match[W, A]) Flush(machine *Machine[W, A]) {
	for to, data := range machine.Session.Packets() {
		if m.Route != nil {
			to = m.Route(machine, to)
		}
		m.send(machine, to, data)
	}
}

// Started reports whether every machine has its world.
func (m *Match[W, A]) Started() bool {
	return !slices.ContainsFunc(m.Machines, func(m *Machine[W, A]) bool { return m.Session.World() == nil })
}

// Err returns the first error of any machine.
func (m *Match[W, A]) Err() error {
	for _, machine := range m.Machines {
		if machine.Err != nil {
			return machine.Err
		}
	}
	return nil
}
