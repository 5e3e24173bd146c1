//go:build !js

// Package hub is the core of a meeting server. It keeps a room for each link, decides who the host of each
// is, and forwards messages between a room's machines. It knows a link only by a hash.
package hub

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// Config describes a Hub. All its fields must be set, except Only.
type Config struct {
	Links, PerAddress int
	Only              string // the one room that it serves
	Store             Store
	Bandwidth         *Bandwidth
	Relay             func(room string) *signaling.Relay
	AddressOf         func(*http.Request) netip.Addr
	Log               *slog.Logger
}

// Counts are what a hub has, and has done so far.
type Counts struct {
	Links, Machines                       atomic.Int64
	Joins, Refusals, HostChanges, Packets atomic.Int64
}

// A Hub is an http.Handler for the machines' WebSockets.
type Hub struct {
	Counts
	config  Config
	stopped context.Context
	stop    context.CancelFunc
	working sync.WaitGroup

	mu          sync.Mutex
	rooms       map[string]*room
	clients     map[netip.Prefix]*clientAddress
	connections int
	closeReason *protocol.Ending
}

// A clientAddress is an address that has connections, or has lately had.
type clientAddress struct {
	connections int
	attempts    *rate.Limiter
}

const (
	// maxInRoom is a match's 8 players and 64 spectators, and some that are on their way in or out.
	maxInRoom = 96
	// machinesPerLink is what the limit of all connections allows for each link.
	machinesPerLink = 8
)

// New returns a hub.
func New(config Config) *Hub {
	h := &Hub{config: config, rooms: map[string]*room{}, clients: map[netip.Prefix]*clientAddress{}}
	h.stopped, h.stop = context.WithCancel(context.Background())
	return h
}

// Close ends all connections, and waits for that. If closeReason is not nil, machines receive it and do not
// reconnect.
func (h *Hub) Close(closeReason *protocol.Ending) {
	h.mu.Lock()
	h.closeReason = closeReason
	h.stop()
	h.mu.Unlock()
	h.working.Wait()
}

func busy(format string, args ...any) *protocol.Ending {
	return protocol.End(protocol.ServerBusy, format, args...)
}

// networkOf returns what counts as one address. A home or a phone has a whole network of IPv6's.
func networkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Unmap().WithZone("").Prefix(min(address.Unmap().BitLen(), 64)) // an address that is not valid gives the zero one
	return network
}

// addConnection counts a connection, and returns a reason to refuse it if it is over a limit. A connection
// that is far over, or that comes after Close, is not counted and gets no explanation.
func (h *Hub) addConnection(network netip.Prefix) (why *protocol.Ending, counted bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	limit, perAddress := max(h.config.Links*machinesPerLink, maxInRoom), h.config.PerAddress
	if len(h.clients) >= 2*limit {
		h.forgetIdleClients()
	}
	v := h.clients[network]
	if v == nil {
		v = &clientAddress{attempts: rate.NewLimiter(rate.Limit(perAddress)/10+1, 2*perAddress)}
		h.clients[network] = v
	}
	const spare = 16 // extra connections, kept just long enough to send the refusal
	switch {
	case h.stopped.Err() != nil || v.connections >= perAddress+spare || h.connections >= limit+spare:
		return nil, false
	case v.connections >= perAddress:
		why = busy("this address has %d connections to the meeting server, which is the limit", perAddress)
	case h.connections >= limit:
		why = busy("the meeting server has %d connections, which is its limit", limit)
	case !v.attempts.Allow():
		why = busy("this address connects to the meeting server too often; wait a few seconds")
	}
	v.connections++
	h.connections++
	h.working.Add(1)
	return why, true
}

func (h *Hub) forgetIdleClients() {
	for network, v := range h.clients {
		if v.connections == 0 {
			delete(h.clients, network)
		}
	}
}

func (h *Hub) removeConnection(network netip.Prefix) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clients[network].connections--
	h.connections--
	h.working.Done()
}

// hold returns a room, which stays until it is released as often.
func (h *Hub) hold(name string) (*room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[name]
	switch {
	case r != nil && r.holders >= maxInRoom:
		return nil, protocol.End(protocol.Full, "%d machines use this link, which is the limit", maxInRoom)
	case r != nil:
	case len(h.rooms) >= h.config.Links:
		return nil, busy("the meeting server has %d links, which is its limit", h.config.Links)
	default:
		r = &room{hub: h, name: name, machines: map[signaling.ID]*machine{}}
		var err error
		if r.unsubscribe, err = h.config.Store.Subscribe(name, r.handle); err != nil {
			return nil, fmt.Errorf("subscribing: %w", err)
		}
		h.rooms[name] = r
		h.config.Bandwidth.open(name)
		h.Links.Add(1)
	}
	r.holders++
	return r, nil
}

var errNoRoom = protocol.End(protocol.BadLink, "the meeting server knows no such match; ask for a new link")

func (h *Hub) release(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.holders--; r.holders == 0 {
		r.unsubscribe()
		delete(h.rooms, r.name)
		h.config.Bandwidth.forget(r.name)
		h.Links.Add(-1)
	}
}
