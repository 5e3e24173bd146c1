package connect

import (
	"context"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"github.com/coder/websocket"
)

// A conn is one net.PacketConn over UDP and any number of WebSockets, each of whose
// messages is a packet. It can also lose and delay packets, both ways.
type conn struct {
	net.PacketConn // UDP; nil in a browser
	lag            time.Duration
	loss           float64

	ctx    context.Context
	cancel context.CancelFunc
	inbox  chan packet
}

type packet struct {
	from net.Addr
	data []byte
}

// A socket is a WebSocket, and its own address.
type socket struct {
	name   string
	outbox chan []byte
}

func (*socket) Network() string  { return "websocket" }
func (s *socket) String() string { return s.name }

func newSocket(name string) *socket { return &socket{"ws://" + name, make(chan []byte, 64)} }

func newConn(udp net.PacketConn, lag time.Duration, loss float64) *conn {
	c := &conn{PacketConn: udp, lag: lag, loss: loss, inbox: make(chan packet, 256)}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	if udp != nil {
		go c.readUDP()
	}
	return c
}

func (c *conn) readUDP() {
	for data := make([]byte, 1500); c.ctx.Err() == nil; {
		if n, from, err := c.PacketConn.ReadFrom(data); err == nil {
			c.arrive(from, slices.Clone(data[:n]))
		}
	}
}

// carry moves packets over a WebSocket until either end closes.
func (c *conn) carry(ws *websocket.Conn, s *socket) {
	defer ws.CloseNow()
	ws.SetReadLimit(1500)
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	go func() {
		for ctx.Err() == nil {
			select {
			case data := <-s.outbox:
				_ = ws.Write(ctx, websocket.MessageBinary, data) // Read fails too
			case <-ctx.Done():
			}
		}
	}()
	for {
		_, data, err := ws.Read(ctx)
		if err != nil {
			return
		}
		c.arrive(s, data)
	}
}

// spoil passes a packet on late, or not at all.
func (c *conn) spoil(pass func()) {
	switch {
	case rand.Float64() < c.loss:
	case c.lag > 0:
		time.AfterFunc(c.lag/2, pass)
	default:
		pass()
	}
}

// offer drops what there is no room for, as a network does.
func offer[T any](queue chan T, value T) {
	select {
	case queue <- value:
	default:
	}
}

func (c *conn) arrive(from net.Addr, data []byte) {
	c.spoil(func() { offer(c.inbox, packet{from, data}) })
}

func (c *conn) ReadFrom(data []byte) (int, net.Addr, error) {
	select {
	case p := <-c.inbox:
		return copy(data, p.data), p.from, nil
	case <-c.ctx.Done():
		return 0, nil, net.ErrClosed
	}
}

func (c *conn) WriteTo(data []byte, to net.Addr) (int, error) {
	data = slices.Clone(data)
	c.spoil(func() {
		if s, ok := to.(*socket); ok {
			offer(s.outbox, data)
		} else {
			_, _ = c.PacketConn.WriteTo(data, to) // as if it were lost
		}
	})
	return len(data), nil
}

func (c *conn) Close() error {
	time.Sleep(c.lag + 50*time.Millisecond) // for the last packets to leave
	c.cancel()
	if c.PacketConn == nil {
		return nil
	}
	return c.PacketConn.Close()
}
