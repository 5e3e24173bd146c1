package netplay_test

import (
	"context"
	"errors"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestAHeadlessHostAndTwoGuestsPlayOverUDP(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var conns [3]net.PacketConn
	for i := range conns {
		var err error
		conns[i], err = net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Skip("there is no loopback: ", err)
		}
	}
	var worlds [3]match.Tally
	var guests sync.WaitGroup
	for i := 1; i < 3; i++ {
		loop, keys := check.Loop(t, steady.Config{FrameRate: 100}), input.NewBuffer[int]()
		guest, err := netplay.JoinOn(conns[i], conns[0].LocalAddr(), loop, match.TallyGame(), netplay.Config{})
		check.NoError(t, err)
		guests.Go(func() {
			defer guest.Close()
			for frame := range loop.Frames(ctx) {
				if guest.World() != nil {
					keys.Press(0, 0)
				}
				if err := guest.Update(frame, keys); err != nil {
					check.Equal(t, err.Error()+" is ErrEnded", errors.Is(err, netplay.ErrEnded), true)
					worlds[i] = *guest.World()
					return
				}
			}
		})
	}
	loop := check.Loop(t, steady.Config{})
	host, err := netplay.HostOn(conns[0], loop, match.TallyGame(), netplay.Config{Seed: 60, AbsentAfter: netplay.Forever})
	check.NoError(t, err)
	for tick := range loop.Ticks(ctx) {
		if check.NoError(t, host.Serve(tick)); host.Confirmed() >= 60 {
			break
		}
	}
	check.NoError(t, host.Close())
	guests.Wait()
	check.Equal(t, "presses", host.World().Presses, [8]int{1, 1})
	check.Equal(t, "the guests' worlds", [2]match.Tally(worlds[1:]), [2]match.Tally{*host.World(), *host.World()})
}

// A fakeConn fails as it is told to, and carries nothing.
type fakeConn struct {
	net.PacketConn
	address    net.Addr
	readErrors int
	writeError error
	closed     chan struct{}
}

func newFakeConn(ip string) *fakeConn {
	return &fakeConn{address: &net.UDPAddr{IP: net.ParseIP(ip), Port: 7777}, closed: make(chan struct{})}
}

func (c *fakeConn) LocalAddr() net.Addr                       { return c.address }
func (c *fakeConn) Close() error                              { close(c.closed); return nil }
func (c *fakeConn) WriteTo(p []byte, _ net.Addr) (int, error) { return len(p), c.writeError }

func (c *fakeConn) ReadFrom([]byte) (int, net.Addr, error) {
	if c.readErrors > 0 {
		c.readErrors--
		return 0, nil, errors.New("a message was larger than the buffer")
	}
	<-c.closed
	return 0, nil, net.ErrClosed
}

func TestAHostBeyondLoopbackNeedsASecretOrPublic(t *testing.T) {
	for ip, open := range map[string]bool{"127.0.0.2": true, "::1": true, "0.0.0.0": false, "::": false, "192.0.2.1": false, "": false} {
		for _, config := range []netplay.Config{{}, {Secret: "s"}, {Public: true}} {
			s, err := netplay.HostOn(newFakeConn(ip), check.Loop(t, steady.Config{}), match.TallyGame(), config)
			check.Equal(t, ip+" is allowed", err == nil, open || config != netplay.Config{})
			if err == nil {
				check.NoError(t, s.Close())
			}
		}
	}
}

func TestReadErrorsDoNotEndAHostAndAFirstSendErrorEndsAGuest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, loop := newFakeConn("127.0.0.1"), check.Loop(t, steady.Config{})
		conn.readErrors = 5000
		host := must(netplay.HostOn(conn, loop, match.TallyGame(), netplay.Config{}))
		time.Sleep(second)
		check.NoError(t, errors.Join(host.Update(loop.Advance(tick)), host.Close()))

		conn = newFakeConn("127.0.0.1")
		conn.writeError = errors.New("non-IPv4 address")
		guest := must(netplay.JoinOn(conn, &net.UDPAddr{IP: net.IPv6loopback}, loop, match.TallyGame(), netplay.Config{}))
		check.Equal(t, "it is the send's error", errors.Is(guest.Update(loop.Advance(tick)), conn.writeError), true)
		check.NoError(t, guest.Close())
	})
}

func TestARoomOfAPoolIsAHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 5*second)
		defer cancel()
		room, loop := check.Loop(t, steady.Config{}), check.Loop(t, steady.Config{FrameRate: 144})
		host, err := netplay.Host(room, match.TallyGame(), netplay.Config{})
		check.NoError(t, err)
		guest, err := netplay.Join(loop, match.TallyGame(), netplay.Config{}, 0)
		check.NoError(t, err)
		send := func(from, to *netplay.Session[match.Tally, int], receiver *steady.Loop) {
			for _, packet := range from.Packets() {
				packet = append([]byte(nil), packet...)
				time.AfterFunc(30*ms, func() { to.Receive(0, packet, receiver.Now()) })
			}
		}
		var pool steady.Pool
		_, err = pool.Add(room, func(tick steady.Tick) {
			check.Equal(t, "the error", host.Serve(tick), nil)
			send(host, guest, loop)
		})
		check.NoError(t, err)
		var running sync.WaitGroup
		running.Go(func() { _ = pool.Run(ctx) })
		one, two := input.NewBuffer[int](), input.NewBuffer[int]()
		two.Press(0, 2*second)
		for frame := range loop.Frames(ctx) {
			check.NoError(t, guest.Update(frame, one, two))
			send(guest, host, room)
		}
		running.Wait()
		time.Sleep(second)
		check.Equal(t, "presses", host.World().Presses, [8]int{0, 1})
		check.Near(t, "ticks", float64(host.Confirmed()), 280, 10)
		check.Equal(t, "stalls and rollbacks", [3]int64{guest.Stats().Stalls, host.Stats().Stalls, host.Stats().Rollbacks}, [3]int64{})
	})
}
