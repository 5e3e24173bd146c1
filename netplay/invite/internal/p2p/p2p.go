// Package p2p connects two machines through their NATs, directly if it can and otherwise by a TURN relay.
//
// Between two desktops a [Conn] is ICE alone, which carries the session's packets as they are, since those
// are already encrypted. With a browser at either end it is a WebRTC data channel, unordered and unreliable.
package p2p

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A Signal is what the two ends tell each other by way of the meeting server. It has one of the fields.
type Signal struct {
	Description string `json:"description,omitzero"`
	Candidate   string `json:"candidate,omitzero"`
}

// Config describes one end.
type Config struct {
	Network Network
	Relay   signaling.Relay
	ICEOnly bool // both ends are desktops
	Offers  bool // this end speaks first, and picks the route
	Signal  func(Signal)
	Receive func(packet []byte) // it must not keep the packet
}

// An endpoint is a transport for a Conn: ICE alone, or a data channel. Only run calls it.
type endpoint interface {
	// describe returns an offer, or given one, the answer. Candidates follow.
	describe(offer string) (string, error)
	accept(answer string) error
	add(candidate string)
	send(packet []byte)
	close()
}

// A Conn is one end of a connection, or of an attempt at one. It is safe from any goroutine, and never blocks.
type Conn struct {
	config     Config
	signals    chan Signal // from the other end
	candidates chan string // for it
	packets    chan []byte
	ctx        context.Context
	cancel     context.CancelFunc

	open, relayed atomic.Bool
	heard         atomic.Pointer[time.Time]
}

const (
	// An end that has sent nothing for idleAfter sends a byte, which keeps NATs open and shows that the
	// connection works.
	idleAfter = 150 * time.Millisecond
	// silentAfter is when a connection is taken not to work.
	silentAfter = 500 * time.Millisecond
	// maxCandidates bounds the addresses that the other end can have this one try.
	maxCandidates = 48
	// maxBuffered is how many bytes a data channel may hold that are not known to have arrived.
	maxBuffered = 256 << 10
)

// Start starts to connect.
func Start(config Config) *Conn {
	c := &Conn{config: config, signals: make(chan Signal, maxCandidates), candidates: make(chan string, maxCandidates), packets: make(chan []byte, 64)}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	go c.run()
	return c
}

// Signal takes what the other end has said.
func (c *Conn) Signal(s Signal) { put(c.signals, s) }

// Send sends a packet, or loses it.
func (c *Conn) Send(packet []byte) { put(c.packets, slices.Clone(packet)) }

// Close ends the connection.
func (c *Conn) Close() { c.cancel() }

// Works reports whether something has arrived within silentAfter.
func (c *Conn) Works() bool { return c.ctx.Err() == nil && time.Since(c.Heard()) < silentAfter }

// Heard returns when something last came, or the zero time.
func (c *Conn) Heard() time.Time {
	if heard := c.heard.Load(); heard != nil {
		return *heard
	}
	return time.Time{}
}

// IsRelayed reports whether a TURN server carries it.
func (c *Conn) IsRelayed() bool { return c.relayed.Load() }

func put[T any](queue chan<- T, value T) {
	select {
	case queue <- value:
	default:
	}
}

// opened tells the other end at once.
func (c *Conn) opened() {
	c.open.Store(true)
	c.Send([]byte{0})
}

func (c *Conn) receive(packet []byte) {
	c.heard.Store(new(time.Now()))
	if len(packet) > 1 {
		c.config.Receive(packet)
	}
}

func (c *Conn) run() {
	defer c.cancel()
	e, err := c.newEndpoint()
	if err != nil { // the meeting server goes on carrying the packets
		return
	}
	defer e.close()
	if c.sendDescription(e) != nil {
		return
	}
	idle := time.NewTimer(idleAfter)
	defer idle.Stop()
	for added := 0; ; {
		packet := []byte{0}
		select {
		case <-c.ctx.Done():
			return
		case candidate := <-c.candidates:
			c.config.Signal(Signal{Candidate: candidate})
			continue
		case s := <-c.signals:
			if s.Description != "" && c.config.Offers && e.accept(s.Description) != nil {
				return
			}
			if added++; s.Candidate != "" && added <= maxCandidates {
				e.add(s.Candidate)
			}
			continue
		case packet = <-c.packets:
		case <-idle.C:
		}
		if idle.Reset(idleAfter); c.open.Load() {
			e.send(packet)
		}
	}
}

// sendDescription sends this end's description.
func (c *Conn) sendDescription(e endpoint) error {
	var offer Signal
	for !c.config.Offers && offer.Description == "" {
		select {
		case <-c.ctx.Done():
			return c.ctx.Err()
		case offer = <-c.signals:
		}
	}
	description, err := e.describe(offer.Description)
	if err == nil {
		c.config.Signal(Signal{Description: description})
	}
	return err
}
