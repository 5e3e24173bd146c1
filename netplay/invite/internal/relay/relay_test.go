//go:build !js

package relay

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/vnet"
	"github.com/pion/turn/v5"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
	"github.com/steady-go/steady/tool/check"
)

const serverAddress, peerAddress = "203.0.113.1:3478", "203.0.113.3:5000"

var quiet = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// A rig is a relay, a client's machine and a third machine, in memory.
type rig struct {
	*Relay
	t                    *testing.T
	server, client, peer *vnet.Net
	over, exhausted      atomic.Bool
}

func newRig(t *testing.T, private bool) *rig {
	r := &rig{t: t}
	router, err := vnet.NewRouter(&vnet.RouterConfig{CIDR: "203.0.113.0/24", LoggerFactory: quiet})
	check.NoError(t, err)
	for i, n := range []**vnet.Net{&r.server, &r.client, &r.peer} {
		*n, err = vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{fmt.Sprint("203.0.113.", i+1)}})
		check.NoError(t, errors.Join(err, router.AddNet(*n)))
	}
	check.NoError(t, router.Start())
	r.Relay, err = Start(Config{
		Net: r.server, Address: netip.MustParseAddrPort(serverAddress), Private: private,
		IsLive: func(string) bool { return !r.over.Load() }, Allow: func(string, int) bool { return !r.exhausted.Load() },
	})
	check.NoError(t, err)
	t.Cleanup(func() { check.NoError(t, errors.Join(r.Close(), router.Stop())) })
	return r
}

func (r *rig) listen(on *vnet.Net, address string) net.PacketConn {
	conn, err := on.ListenPacket("udp4", address)
	check.NoError(r.t, err)
	r.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (r *rig) dial(with *signaling.Relay) *turn.Client {
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: serverAddress, Username: with.User, Password: with.Password, Conn: r.listen(r.client, "0.0.0.0:0"), Net: r.client, LoggerFactory: quiet,
	})
	check.NoError(r.t, errors.Join(err, client.Listen()))
	r.t.Cleanup(client.Close)
	return client
}

func (r *rig) allocate(with *signaling.Relay) (*turn.Client, net.PacketConn, error) {
	client := r.dial(with)
	conn, err := client.Allocate()
	if err == nil {
		r.t.Cleanup(func() { _ = conn.Close() })
	}
	return client, conn, err
}

func arrives(from, to net.PacketConn) bool {
	_, _ = to.WriteTo([]byte("a permission"), from.LocalAddr())
	time.Sleep(time.Second)
	_, _ = from.WriteTo([]byte("hello"), to.LocalAddr())
	_ = to.SetReadDeadline(time.Now().Add(time.Second))
	_, _, err := to.ReadFrom(make([]byte, 100))
	return err == nil
}

func TestOnlyFreshCredentialsOfALiveMatchMakeARelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, false)
		works := func(with *signaling.Relay) bool {
			_, _, err := r.allocate(with)
			return err == nil
		}
		given := r.For("one")
		check.Equal(t, "as given", works(given), true)
		check.Equal(t, "with none", works(&signaling.Relay{User: "x", Password: "y"}), false)
		check.Equal(t, "for another match", works(&signaling.Relay{User: r.For("two").User, Password: given.Password}), false)
		check.Equal(t, "with another server's secret", works(Credentials(nil, "guess", "one")), false)
		time.Sleep(Life + 2*time.Second)
		check.Equal(t, "once they are old", works(given), false)
		check.Equal(t, "renewed", works(r.For("one")), true)
		r.over.Store(true)
		check.Equal(t, "after the match", works(r.For("one")), false)
	})
}

func TestCredentialsAreThoseThatOtherServersTake(t *testing.T) {
	given := Credentials(nil, "shared", "one")
	room, key, ok := turn.LongTermTURNRESTAuthHandler("shared", quiet.NewLogger(""))(&turn.RequestAttributes{Username: given.User, Realm: "r"})
	check.Equal(t, "pion takes them", ok && room == "one", true)
	check.Equal(t, "the key", string(key), string(turn.GenerateAuthKey(given.User, "r", given.Password)))
}

func TestRelayReachesOnlyPublicAddressesUnlessTold(t *testing.T) {
	for _, private := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, private)
			client, _, err := r.allocate(r.For("one"))
			check.NoError(t, err)
			permitted := func(ip string) bool {
				return client.CreatePermission(&net.UDPAddr{IP: net.ParseIP(ip), Port: 53}) == nil
			}
			check.Equal(t, "a public address", permitted("203.0.113.3"), true)
			for _, ip := range []string{"10.0.0.1", "172.16.0.1", "192.168.1.1", "127.0.0.1", "169.254.0.7", "100.64.0.1", "0.0.0.1", "224.0.0.251", "255.255.255.255"} {
				check.Equal(t, ip, permitted(ip), private)
			}
			for _, ip := range []string{"::1", "::", "fe80::1", "fd00::1", "ff02::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"} {
				check.Equal(t, ip, r.permits(nil, net.ParseIP(ip)), private)
			}
		})
	}
}

func TestRelayReachesNothingOnTheServerButItsOwnMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, false)
		var relays [3]net.PacketConn
		for i, room := range []string{"one", "one", "two"} {
			var err error
			_, relays[i], err = r.allocate(r.For(room))
			check.NoError(t, err)
		}
		check.Equal(t, "a relay of the same match", arrives(relays[0], relays[1]), true)
		check.Equal(t, "one of another", arrives(relays[0], relays[2]), false)
		check.Equal(t, "another service", arrives(relays[0], r.listen(r.server, "203.0.113.1:53")), false)
		peer := r.listen(r.peer, peerAddress)
		check.Equal(t, "a player", arrives(relays[0], peer), true)
		r.exhausted.Store(true)
		check.Equal(t, "a player, beyond the bandwidth", arrives(relays[0], peer), false)
	})
}

func TestMatchHasOnlySoManyRelays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, false)
		var last net.PacketConn
		for range maxPerMatch {
			var err error
			_, last, err = r.allocate(r.For("one"))
			check.NoError(t, err)
			time.Sleep(50 * time.Millisecond)
		}
		works := func(room string) bool {
			_, _, err := r.allocate(r.For(room))
			return err == nil
		}
		check.Equal(t, "one more, and one for another match", [2]bool{works("one"), works("two")}, [2]bool{false, true})
		check.NoError(t, last.Close())
		time.Sleep(time.Second)
		check.Equal(t, "one more after one has gone", works("one"), true)
	})
}

func TestFloodOfRequestsIsNotAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, false)
		conn, answers := r.listen(r.peer, peerAddress), 0
		for range 1000 {
			_, err := conn.WriteTo(stun.MustBuild(stun.TransactionID, stun.BindingRequest).Raw, net.UDPAddrFromAddrPort(r.config.Address))
			check.NoError(t, errors.Join(err, conn.SetReadDeadline(time.Now().Add(time.Microsecond))))
			if _, _, err := conn.ReadFrom(make([]byte, 200)); err == nil {
				answers++
			}
		}
		check.Equal(t, "answers", answers, 4*requestRate)
	})
}
