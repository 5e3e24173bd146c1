package netplay

import (
	"errors"
	"fmt"
	"hash/maphash"
	"net"
	"net/netip"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay/internal/migration"
)

// HostOn is [Host] and [Session.Listen].
func HostOn[W any, A comparable](conn net.PacketConn, loop *steady.Loop, game Game[W, A], config Config) (*Session[W, A], error) {
	s, err := Host(loop, game, config)
	if err == nil {
		err = s.Listen(conn)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Listen lets guests join a host or a solo game through a connection such as UDP's, which the session then
// owns. A goroutine receives, and Update, Serve and Close send. Closing the session closes the connection.
//
// Beyond loopback it needs Config.Secret or Config.Public, since whoever joins gets a seat and the world.
func (s *Session[W, A]) Listen(conn net.PacketConn) error {
	switch {
	case conn == nil:
		return errNoConn
	case s.host == nil || s.socket != nil || s.ending.why != nil:
		return errors.New("netplay: only a host that is running can Listen, and only once")
	case s.config.Secret == "" && !s.config.Public && isBeyondLoopback(conn.LocalAddr()):
		return fmt.Errorf("netplay: anyone who can reach %v could join; give the Config a Secret, or set Public", conn.LocalAddr())
	}
	if _, err := checkOnlineRate(s, nil); err != nil {
		return err
	}
	return s.open(conn, nil)
}

// isBeyondLoopback reports whether address is an IP address other than loopback.
func isBeyondLoopback(address net.Addr) bool {
	if udp, ok := address.(*net.UDPAddr); ok {
		return udp == nil || !udp.IP.IsLoopback()
	}
	parsed, err := netip.ParseAddrPort(fmt.Sprint(address))
	return err == nil && !parsed.Addr().Unmap().IsLoopback()
}

// JoinOn is [Join] on a connection, which the session owns as with [Session.Listen]. The host's address must
// have an IP, so ":7777" is an error.
func JoinOn[W any, A comparable](conn net.PacketConn, host net.Addr, loop *steady.Loop, game Game[W, A], config Config) (*Session[W, A], error) {
	if udp, isUDP := host.(*net.UDPAddr); host == nil || isUDP && (udp == nil || udp.IP == nil || udp.IP.IsUnspecified()) {
		return nil, fmt.Errorf(`netplay: the host's address is %v; give its IP too, as in "127.0.0.1:7777"`, host)
	}
	if conn == nil {
		return nil, errNoConn
	}
	s, err := Join(loop, game, config, 0)
	if err == nil {
		err = s.open(conn, host)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

var errNoConn = errors.New("netplay: the connection is nil")

// A socket is a connection that a session has taken over.
type socket struct {
	conn   net.PacketConn
	host   net.Addr      // on a guest, where all packets go; a migration.Coordinator ignores it
	closed chan struct{} // closed when conn is
	addressCache
}

func (s *Session[W, A]) open(conn net.PacketConn, host net.Addr) error {
	if g, ok := conn.(migration.Coordinator); ok {
		if err := s.attach(g); err != nil {
			return err
		}
	}
	k := &socket{conn: conn, host: host, closed: make(chan struct{}), addressCache: addressCache{seed: maphash.MakeSeed()}}
	s.socket = k
	go k.listen(s.Receive)
	return nil
}

func (k *socket) listen(receive func(Peer, []byte, time.Duration)) {
	defer close(k.closed)
	packet := make([]byte, 1<<16) // Windows reports a datagram that does not fit as an error
	for failures := 0; ; {
		n, from, err := k.conn.ReadFrom(packet)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err == nil:
			failures = 0
			receive(k.peer(from), packet[:n], 0)
		default: // a stranger can cause a read error, so none is fatal
			if failures++; failures%100 == 0 {
				time.Sleep(time.Millisecond)
			}
		}
	}
}

func (s *Session[W, A]) sendOnSocket() (failure error) {
	k := s.socket
	if k == nil {
		return nil
	}
	for to, packet := range s.Packets() {
		address := k.host
		if s.host != nil {
			address = k.of(to)
		}
		if address == nil && s.host != nil {
			continue
		}
		// Once the host has been reached, an error is as if the packet were lost, since a network comes back.
		_, err := k.conn.WriteTo(packet, address)
		if err != nil && (s.host == nil && s.progress.Restarts == 0 || errors.Is(err, net.ErrWriteToConnected)) {
			failure = fmt.Errorf("netplay: sending to %v: %w", address, err)
		}
	}
	select {
	case <-k.closed:
		return fmt.Errorf("netplay: the connection cannot be read: %w", net.ErrClosed)
	default:
		return failure
	}
}

// closeSocket waits until the peers have been notified, and closes the connection. The caller holds s.mu.
func (s *Session[W, A]) closeSocket() error {
	if s.socket == nil {
		return nil
	}
	// The loop's clock may be one that only its frames move.
	for start, now := time.Now(), s.loop.Now(); s.sendOnSocket() == nil && !s.ending.over; {
		s.mu.Unlock()
		time.Sleep(10 * time.Millisecond)
		s.mu.Lock()
		s.local.Outbox.Tidy()
		s.linger(now + time.Since(start))
	}
	conn := s.socket.conn
	s.socket, s.ending.over = nil, true
	s.mu.Unlock() // closing may take a moment, in which packets still come
	defer s.mu.Lock()
	if err := conn.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}
