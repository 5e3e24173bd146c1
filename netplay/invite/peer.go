package invite

import (
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/steady-go/steady/netplay/invite/internal/p2p"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A peer is the host, or on the host a guest. Packets go to it peer to peer, and also through the meeting
// server while either end receives nothing that way. A session ignores duplicates.
type peer struct {
	id            signaling.ID
	current, next *p2p.Conn // the one in use, and an attempt at another
	attempt       int
	dialedAt      time.Time
	failedDials   int // consecutive

	forwardedAt time.Time // when the server last forwarded something from it
	noReceiveAt time.Time // when it last said that it receives nothing peer to peer
	workedAt    time.Time // when the connection last worked both ways
	dropped     atomic.Bool
}

// The first byte of what the server forwards.
const (
	kindPacket          = iota
	kindPacketNoReceive // from a machine that receives nothing peer to peer
	kindSignal          // as JSON, encrypted
)

// A signal is a step in making a peer-to-peer connection. A guest dials, and the host makes the offer.
type signal struct {
	Attempt int  `json:"attempt"`
	Dial    bool `json:"dial,omitzero"`
	ICEOnly bool `json:"ice_only,omitzero"` // this end is not a browser; in an offer, neither end is
	p2p.Signal
}

const (
	maxPeers = 128
	// A guest redials when its connection has been silent for redialAfter, and gives each attempt at least
	// attemptTime.
	redialAfter, attemptTime = time.Second, 4 * time.Second
	// forgetAfter is when a host drops a silent guest's connection. The guest can always dial again.
	forgetAfter = time.Minute
)

func (p *peer) heardAt() (at time.Time) {
	if p == nil {
		return at
	}
	if p.current != nil && p.current.Heard().After(p.forwardedAt) {
		return p.current.Heard()
	}
	return p.forwardedAt
}

func (p *peer) receivesP2P() bool { return p.current != nil && p.current.Works() }
func (p *peer) p2pWorks() bool {
	return p.receivesP2P() && time.Since(p.noReceiveAt) > 300*time.Millisecond
}

// useNext puts an attempt to use once it works.
func (p *peer) useNext() {
	if p.next != nil && p.next.Works() {
		closeP2P(p.current)
		p.current, p.next, p.workedAt = p.next, nil, time.Now()
	}
}

func (c *conn) peer(id signaling.ID) *peer {
	if c.peers[id] == nil {
		c.peers[id] = &peer{id: id}
	}
	return c.peers[id]
}

func (c *conn) drop(p *peer) {
	p.dropped.Store(true)
	closeP2P(p.current)
	closeP2P(p.next)
	delete(c.peers, p.id)
}

func closeP2P(l *p2p.Conn) {
	if l != nil {
		l.Close()
	}
}

func (c *conn) dropPeers() {
	for _, p := range c.peers {
		c.drop(p)
	}
}

func (c *conn) sendPacket(p *peer, packet []byte) {
	if p.useNext(); p.current != nil {
		p.current.Send(packet)
	}
	if p.p2pWorks() || len(c.outgoing) > maxOutgoing*3/4 {
		return
	}
	kind := byte(kindPacketNoReceive)
	if p.receivesP2P() {
		kind = kindPacket
	}
	c.put(websocket.MessageBinary, signaling.Address(p.id, []byte{kind}, packet))
}

func (c *conn) sendSignal(p *peer, s signal) {
	text, _ := json.Marshal(s) // it has only plain fields
	c.put(websocket.MessageBinary, signaling.Address(p.id, []byte{kindSignal}, c.sealer.Seal(nil, nil, text, signaling.Address(c.self))))
}

// takeFromPeer takes what the server has forwarded.
func (c *conn) takeFromPeer(from signaling.ID, contents []byte) {
	hosts := c.record.Host == c.self
	if from == 0 || from == c.self || c.peers[from] == nil && (!hosts || len(c.peers) >= maxPeers) {
		return
	}
	p := c.peer(from)
	p.forwardedAt = time.Now()
	switch contents[0] {
	case kindPacketNoReceive:
		p.noReceiveAt = p.forwardedAt
		c.arrive(from, contents[1:])
	case kindPacket:
		c.arrive(from, contents[1:])
	case kindSignal:
		var s signal
		if text, err := c.sealer.Open(nil, nil, contents[1:], signaling.Address(from)); err == nil && json.Unmarshal(text, &s) == nil {
			c.takeSignal(p, s, hosts)
		}
	}
}

func (c *conn) takeSignal(p *peer, s signal, hosts bool) {
	switch {
	case hosts && s.Dial && s.Attempt > p.attempt && time.Since(p.dialedAt) > redialAfter/2:
		p.attempt, p.dialedAt = s.Attempt, time.Now()
		c.startP2P(p, s.ICEOnly, true)
	case s.Attempt != p.attempt || s.Dial:
	case p.next != nil:
		p.next.Signal(s.Signal)
	case !hosts && s.Description != "":
		c.startP2P(p, s.ICEOnly, false)
		p.next.Signal(s.Signal)
	case p.current != nil: // a candidate that is late may still be the best
		p.current.Signal(s.Signal)
	}
}

func (c *conn) startP2P(p *peer, otherICEOnly, offers bool) {
	attempt, iceOnly := p.attempt, otherICEOnly && c.network.supportsICEOnly()
	closeP2P(p.next)
	p.next = p2p.Start(p2p.Config{
		Network: c.network.Network, Relay: c.relay, ICEOnly: iceOnly, Offers: offers,
		Signal: func(s p2p.Signal) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.sendSignal(p, signal{Attempt: attempt, ICEOnly: iceOnly, Signal: s})
		},
		Receive: func(packet []byte) {
			if !p.dropped.Load() {
				c.arrive(p.id, packet)
			}
		},
	})
}

// checkPeers makes a guest dial if it has no working connection, and a host forget guests that have gone.
func (c *conn) checkPeers() {
	for _, p := range c.peers {
		switch p.useNext(); {
		case p.next != nil && time.Since(p.dialedAt) > 4*attemptTime:
			closeP2P(p.next)
			p.next = nil
		case p.p2pWorks():
			p.failedDials, p.workedAt = 0, time.Now()
		}
		if c.record.Host != c.self {
			c.dialIfDue(p)
		} else if time.Since(p.heardAt()) > forgetAfter {
			c.drop(p)
		}
	}
}

func (c *conn) dialIfDue(p *peer) {
	wait := attemptTime << min(max(p.failedDials-1, 0), 4)
	if p.failedDials == 0 || p.next == nil && p.failedDials < 3 { // no offer has arrived
		wait = redialAfter
	}
	if c.outgoing == nil || time.Since(p.workedAt) < redialAfter || time.Since(p.dialedAt) < wait {
		return
	}
	closeP2P(p.next)
	c.attempts++
	p.next, p.attempt, p.failedDials, p.dialedAt = nil, c.attempts, p.failedDials+1, time.Now()
	c.sendSignal(p, signal{Attempt: p.attempt, Dial: true, ICEOnly: c.network.supportsICEOnly()})
}
