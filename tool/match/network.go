package match

import (
	"slices"
	"time"

	"github.com/steady-go/steady/netplay"
)

// A Network is a netplaytest.Network, which describes its fields.
type Network struct {
	Delay, Jitter time.Duration
	Loss          float64
	Burst         int
	Ordered       bool
	Drift         float64
	Bandwidth     int
}

// resendAfter is how long TCP takes to repair a loss, at the least.
const resendAfter = 200 * time.Millisecond

// A router holds packets for so long before it drops them. IP and UDP add so many bytes to each.
const maxQueue, headerBytes = time.Second, 28

// A path is one direction between two machines.
type path struct {
	losing bool          // it is in a burst
	last   time.Duration // when the latest packet arrives
	busy   time.Duration // until when packets wait for the bandwidth
}

type packet struct {
	from netplay.Peer
	at   time.Duration
	data []byte
}

// send puts a packet on its way.
func (m *Match[W, A]) send(from *Machine[W, A], to netplay.Peer, data []byte) {
	i := slices.IndexFunc(m.Machines, func(other *Machine[W, A]) bool { return other.Peer == to })
	if m.Tap != nil && !m.Tap(from, to, data) || i < 0 || from.Offline || m.Machines[i].Offline {
		return
	}
	receiver, n, p := m.Machines[i], &m.Network, &from.up
	if i > 0 {
		p = &receiver.down
	}
	// A burst ends with a chance of 1/Burst, and starts as often as gives the loss.
	chance := n.Loss
	if n.Burst > 1 && p.losing {
		chance = 1 - 1/float64(n.Burst)
	} else if n.Burst > 1 {
		chance = n.Loss / (1 - n.Loss) / float64(n.Burst)
	}
	p.losing = m.Random.Float64() < chance
	if p.busy = max(p.busy, m.Now); p.busy-m.Now > maxQueue {
		return
	}
	if n.Bandwidth > 0 {
		p.busy += time.Duration(len(data)+headerBytes) * time.Second / time.Duration(n.Bandwidth)
	}
	at := p.busy + max(n.Delay-n.Jitter+time.Duration(m.Random.Int64N(int64(2*n.Jitter)+1)), 0)
	switch {
	case n.Ordered && p.losing:
		at = max(at+resendAfter, p.last)
	case n.Ordered:
		at = max(at, p.last)
	case p.losing:
		return
	}
	p.last = at

	var buffer []byte
	if last := len(m.spare) - 1; last >= 0 {
		buffer, m.spare = m.spare[last], m.spare[:last]
	} else {
		buffer = make([]byte, 0, 64)
	}
	place := len(receiver.inbox)
	for place > 0 && receiver.inbox[place-1].at > at {
		place--
	}
	receiver.inbox = slices.Insert(receiver.inbox, place, packet{from.Peer, at, append(buffer, data...)})
}

// Deliver gives a machine the packets that have arrived.
func (m *Match[W, A]) Deliver(to *Machine[W, A]) {
	n := 0
	for ; n < len(to.inbox) && to.inbox[n].at <= m.Now; n++ {
		p := to.inbox[n]
		to.Session.Receive(p.from, p.data, to.RealAt(p.at))
		m.spare = append(m.spare, p.data[:0])
	}
	to.inbox = slices.Delete(to.inbox, 0, n)
}
