package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"net"
	"sync"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// An Online is a [Session] on a connection such as UDP's. A goroutine receives for it, and
// its Update, Serve and Close send its packets. Close it when the match is over.
type Online[W any, A comparable] struct {
	*Session[W, A]
	conn      net.PacketConn
	addresses addresses
	closed    chan struct{} // when the connection is
}

// HostOn is [Host] on a connection, which it takes over.
func HostOn[W any, A comparable](conn net.PacketConn, loop *steady.Loop, game Game[W, A], config Config) (*Online[W, A], error) {
	return open(conn, nil, func(Peer) (*Session[W, A], error) { return Host(loop, game, config) })
}

// JoinOn is [Join] on a connection, which it takes over. The host's packets must come from
// the address that is given, so that cannot be one with no IP, such as ":7777".
func JoinOn[W any, A comparable](conn net.PacketConn, host net.Addr, loop *steady.Loop, game Game[W, A], config Config) (*Online[W, A], error) {
	if udp, isUDP := host.(*net.UDPAddr); host == nil || isUDP && (udp == nil || udp.IP == nil || udp.IP.IsUnspecified()) {
		return nil, fmt.Errorf(`netplay: the host's address is %v; give its IP too, as in "127.0.0.1:7777"`, host)
	}
	return open(conn, host, func(host Peer) (*Session[W, A], error) { return Join(loop, game, config, host) })
}

func open[W any, A comparable](conn net.PacketConn, host net.Addr, start func(host Peer) (*Session[W, A], error)) (o *Online[W, A], err error) {
	if conn == nil {
		return nil, errors.New("netplay: the connection is nil")
	}
	o = &Online[W, A]{conn: conn, closed: make(chan struct{}), addresses: addresses{seed: maphash.MakeSeed(), host: host}}
	o.Session, err = start(o.addresses.peer(host))
	if err != nil {
		return nil, err
	}
	go o.listen()
	return o, nil
}

func (o *Online[W, A]) listen() {
	defer close(o.closed)
	packet := make([]byte, wire.MaxPacket+1) // one more shows that it is too long
	for failures := 0; ; {
		n, from, err := o.conn.ReadFrom(packet)
		switch {
		case errors.Is(err, net.ErrClosed) || failures == 1000:
			return
		case err != nil: // Windows reports here that a packet was too long, or was not delivered
			failures++
			time.Sleep(time.Duration(failures/100) * 100 * time.Microsecond)
		default:
			failures = 0
			o.Receive(o.addresses.peer(from), packet[:n], o.loop.Now())
		}
	}
}

// Update is [Session.Update], and sends the packets.
func (o *Online[W, A]) Update(frame *steady.Frame, local ...*input.Buffer[A]) error {
	return cmp.Or(o.Session.Update(frame, local...), o.send())
}

// Serve is [Session.Serve], and sends the packets.
func (o *Online[W, A]) Serve(tick steady.Tick) error { return cmp.Or(o.Session.Serve(tick), o.send()) }

func (o *Online[W, A]) send() error {
	for to, packet := range o.Packets() {
		if address := o.addresses.of(to); address != nil {
			_, _ = o.conn.WriteTo(packet, address) // as if it were lost, since a network comes back
		}
	}
	select {
	case <-o.closed:
		return fmt.Errorf("netplay: the connection cannot be read: %w", net.ErrClosed)
	default:
		return nil
	}
}

// Close is [Session.Close]. It tells the others, and closes the connection.
func (o *Online[W, A]) Close() error {
	err := o.Session.Close()
	_ = o.send()
	if closeErr := o.conn.Close(); !errors.Is(closeErr, net.ErrClosed) {
		err = cmp.Or(err, closeErr)
	}
	return err
}

// maxAddresses bounds what a flood from made-up addresses can take.
const maxAddresses = 1024

// addresses names each address as a Peer, and remembers the recent ones.
type addresses struct {
	seed maphash.Seed
	host net.Addr // on a guest, where all packets go

	mu            sync.Mutex
	recent, older map[Peer]net.Addr
}

func (a *addresses) peer(address net.Addr) Peer {
	if address == nil {
		return 0
	}
	peer := Peer(maphash.String(a.seed, address.String()))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.keep(peer, address)
	return peer
}

func (a *addresses) keep(peer Peer, address net.Addr) {
	if a.recent == nil || len(a.recent) == maxAddresses {
		a.recent, a.older = map[Peer]net.Addr{}, a.recent
	}
	a.recent[peer] = address
}

func (a *addresses) of(peer Peer) net.Addr {
	if a.host != nil {
		return a.host
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	address := a.recent[peer]
	if address == nil && a.older[peer] != nil {
		address = a.older[peer]
		a.keep(peer, address)
	}
	return address
}
