//go:build !js

package invite_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/transport/v5/vnet"

	"github.com/steady-go/steady/netplay/invite"
	"github.com/steady-go/steady/netplay/invite/internal/hub"
	"github.com/steady-go/steady/netplay/invite/internal/relay"
	"github.com/steady-go/steady/tool/check"
)

const (
	ms     = time.Millisecond
	second = time.Second

	oneWay   = 25 * ms // between any two places, the server too
	serverIP = "203.0.113.1"
	server   = "http://" + serverIP
)

var quiet = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// A natKind is how a home's router maps and filters UDP.
type natKind struct {
	name               string
	mapping, filtering vnet.EndpointDependencyType
}

var (
	fullCone       = natKind{"full cone", vnet.EndpointIndependent, vnet.EndpointIndependent}
	restricted     = natKind{"restricted", vnet.EndpointIndependent, vnet.EndpointAddrDependent}
	portRestricted = natKind{"port-restricted", vnet.EndpointIndependent, vnet.EndpointAddrPortDependent}
	symmetric      = natKind{"symmetric", vnet.EndpointAddrPortDependent, vnet.EndpointAddrPortDependent}
)

// An internet is a meeting server and some homes, in memory. Its UDP is pion's, and its TCP is pipes with a delay.
type internet struct {
	t         *testing.T
	serverNet *vnet.Net
	homes     []*home
	free      int

	packets, bytes atomic.Int64 // of UDP, with their headers
	sent           wiretap

	mu      sync.Mutex
	hub     *hub.Hub
	relay   *relay.Relay
	web     *http.Server
	waiting chan net.Conn
}

// A wiretap has what each connection has sent one way.
type wiretap struct {
	sync.Mutex
	streams map[net.Conn][]byte
}

func (w *wiretap) add(conn net.Conn, data []byte) {
	w.Lock()
	defer w.Unlock()
	if w.streams == nil {
		w.streams = map[net.Conn][]byte{}
	}
	w.streams[conn] = append(w.streams[conn], data...)
}

// unmasked returns the requests, and the contents of the frames of RFC 6455 that follow them.
func (w *wiretap) unmasked() string {
	w.Lock()
	defer w.Unlock()
	var all []byte
	for _, stream := range w.streams {
		request, frames, _ := bytes.Cut(stream, []byte("\r\n\r\n"))
		for all = append(all, request...); len(frames) > 0; {
			start, size := 6, int(frames[1]&127)
			if size == 126 {
				start, size = 8, int(frames[2])<<8|int(frames[3])
			}
			for i, b := range frames[start : start+size] {
				all = append(all, b^frames[start-4+i%4])
			}
			frames = frames[start+size:]
		}
	}
	return string(all)
}

// A home is a machine behind a NAT.
type home struct {
	invite.Simulated
	ip           string
	noUDP, noTCP atomic.Bool
	noPeers      atomic.Bool // its UDP reaches only the server
}

func (h *home) cutOff(off bool) {
	h.noUDP.Store(off)
	h.noTCP.Store(off)
}

func newInternet(t *testing.T, kinds ...natKind) *internet {
	n := &internet{t: t}
	wan, err := vnet.NewRouter(&vnet.RouterConfig{CIDR: "203.0.113.0/24", MinDelay: oneWay, LoggerFactory: quiet})
	check.NoError(t, err)
	n.serverNet, err = vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{serverIP}})
	check.NoError(t, errors.Join(err, wan.AddNet(n.serverNet)))
	for i, kind := range kinds {
		h := &home{ip: fmt.Sprint("203.0.113.", 10+i)}
		router, err := vnet.NewRouter(&vnet.RouterConfig{
			CIDR: fmt.Sprintf("10.0.%d.0/24", i), StaticIPs: []string{h.ip}, LoggerFactory: quiet,
			NATType: &vnet.NATType{MappingBehavior: kind.mapping, FilteringBehavior: kind.filtering},
		})
		check.NoError(t, err)
		machine, err := vnet.NewNet(&vnet.NetConfig{})
		check.NoError(t, errors.Join(err, router.AddNet(machine), wan.AddRouter(router)))
		h.Net, h.Client = machine, &http.Client{Transport: &http.Transport{
			DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return n.dial(ctx, h) },
		}}
		n.homes = append(n.homes, h)
	}
	wan.AddChunkFilter(func(c vnet.Chunk) bool {
		ends := []string{netip.MustParseAddrPort(c.SourceAddr().String()).Addr().String(), netip.MustParseAddrPort(c.DestinationAddr().String()).Addr().String()}
		n.packets.Add(1)
		n.bytes.Add(int64(len(c.UserData()) + 28))
		return !slices.ContainsFunc(n.homes, func(h *home) bool {
			return slices.Contains(ends, h.ip) && (h.noUDP.Load() || h.noPeers.Load() && !slices.Contains(ends, serverIP))
		})
	})
	check.NoError(t, wan.Start())
	n.startServer(100)
	t.Cleanup(func() {
		n.stopServer()
		time.Sleep(2 * time.Minute) // for all that waits to give up
		check.NoError(t, wan.Stop())
	})
	return n
}

func (n *internet) startServer(links int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	bandwidth := hub.NewBandwidth(25_000_000, 500_000)
	var err error
	n.relay, err = relay.Start(relay.Config{Net: n.serverNet, Address: netip.MustParseAddrPort(serverIP + ":3478"), IsLive: bandwidth.Has, Allow: bandwidth.Allow})
	check.NoError(n.t, err)
	n.hub = hub.New(hub.Config{
		Links: links, PerAddress: 100, Store: new(hub.Memory), Bandwidth: bandwidth, Relay: n.relay.For,
		AddressOf: hub.RemoteAddress, Log: slog.New(slog.DiscardHandler),
	})
	n.web, n.waiting = &http.Server{Handler: n.hub.Routes(nil)}, make(chan net.Conn, 100)
	go n.web.Serve(&listener{waiting: n.waiting, closed: make(chan struct{})}) //nolint:errcheck // it ends with Close
}

func (n *internet) stopServer() {
	n.mu.Lock()
	web, rooms, turn := n.web, n.hub, n.relay
	n.web, n.waiting = nil, nil
	n.mu.Unlock()
	if web != nil {
		check.NoError(n.t, errors.Join(web.Close(), turn.Close()))
		rooms.Close(nil)
	}
}

type listener struct {
	waiting chan net.Conn
	closed  chan struct{}
}

func (l *listener) Addr() net.Addr { return new(net.TCPAddr) }

func (l *listener) Close() error {
	close(l.closed)
	return nil
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.waiting:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// dial takes the two round trips of TCP and TLS.
func (n *internet) dial(ctx context.Context, from *home) (net.Conn, error) {
	if from.noTCP.Load() {
		select {
		case <-ctx.Done():
		case <-time.After(10 * second):
		}
		return nil, errors.New("timeout")
	}
	time.Sleep(4 * oneWay)
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.waiting == nil {
		return nil, errors.New("connection refused")
	}
	client, clientSide := net.Pipe()
	served, serverSide := net.Pipe()
	var dead atomic.Bool
	go delay(clientSide, serverSide, from, &dead, &n.sent)
	go delay(serverSide, clientSide, from, &dead, new(wiretap))
	n.waiting <- served
	return client, nil
}

// delay copies one way. Once the home has been cut off, nothing more arrives, not even the end.
func delay(from, to net.Conn, h *home, dead *atomic.Bool, tap *wiretap) {
	type piece struct {
		due  time.Time
		data []byte
	}
	pieces := make(chan piece, 4096)
	go func() {
		defer close(pieces)
		for buffer := make([]byte, 1<<14); ; {
			size, err := from.Read(buffer)
			if err != nil {
				return
			}
			pieces <- piece{time.Now().Add(oneWay), slices.Clone(buffer[:size])}
		}
	}()
	for p := range pieces {
		time.Sleep(time.Until(p.due))
		if h.noTCP.Load() {
			dead.Store(true)
		}
		if !dead.Load() {
			tap.add(from, p.data)
			_, _ = to.Write(p.data) // the other end may have closed
		}
	}
	if dead.Load() {
		time.Sleep(time.Minute)
	}
	time.Sleep(oneWay)
	_ = to.Close() // it never fails
}
