//go:build !js

// Package relay answers STUN, and relays by TURN for the matches of one meeting server.
package relay

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5"
	"github.com/pion/turn/v5"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// Config describes a Relay.
type Config struct {
	Net     transport.Net
	Address netip.AddrPort // as machines reach it; with port 0 it picks one
	Private bool           // it relays to any address
	// IsLive reports whether a match is going on, and Allow whether it may relay a packet. With nil it only answers STUN.
	IsLive func(room string) bool
	Allow  func(room string, size int) bool
}

const (
	// Life is how long credentials are valid. A relay that was made with them lasts as long as its match.
	Life = 5 * time.Minute
	// The most relays for a match (one at each end of each connection, twice over), and for a server.
	maxPerMatch, maxInAll = 288, 16000
	realm                 = "steady"
)

// A Relay is a STUN and TURN server.
type Relay struct {
	config Config
	server *turn.Server
	bound  netip.Addr
	secret string

	mu      sync.Mutex
	ports   map[uint16]string // the room that has each
	perRoom map[string]int
}

// Start starts one.
func Start(config Config) (*Relay, error) {
	r := &Relay{config: config, bound: config.Address.Addr(), secret: rand.Text(), ports: map[uint16]string{}, perRoom: map[string]int{}}
	conn, err := r.listen(config.Address.Port())
	if err != nil && config.IsLive != nil { // in a cloud, the machine does not have its public address itself
		r.bound = netip.IPv4Unspecified()
		conn, err = r.listen(config.Address.Port())
	}
	if err != nil {
		return nil, fmt.Errorf("the relay cannot listen on UDP port %d; give its address another, as in host:3479: %w", config.Address.Port(), err)
	}
	r.config.Address = netip.AddrPortFrom(config.Address.Addr(), addressOf(conn.LocalAddr()).Port())
	quiet := &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled} // any stranger could fill the log
	r.server, err = turn.NewServer(turn.ServerConfig{
		Realm: realm, LoggerFactory: quiet, AuthHandler: r.authenticate, QuotaHandler: r.hasRoom,
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: limitRequests(conn), RelayAddressGenerator: maker{r}, PermissionHandler: r.permits}},
	})
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return r, nil
}

func (r *Relay) listen(port uint16) (net.PacketConn, error) {
	network := "udp4"
	if r.bound.Is6() {
		network = "udp6"
	}
	return r.config.Net.ListenPacket(network, netip.AddrPortFrom(r.bound, port).String())
}

// Close stops it.
func (r *Relay) Close() error { return r.server.Close() }

// Count returns how many relays are in use.
func (r *Relay) Count() int { return r.server.AllocationCount() }

// For returns what the machines of a room are sent.
func (r *Relay) For(room string) *signaling.Relay {
	address := r.config.Address.String()
	if r.config.IsLive == nil {
		return &signaling.Relay{URLs: []string{"stun:" + address}}
	}
	return Credentials([]string{"stun:" + address, "turn:" + address + "?transport=udp"}, r.secret, room)
}

// Credentials returns a room's for a TURN server that shares a secret, as coturn's use-auth-secret does.
func Credentials(urls []string, secret, room string) *signaling.Relay {
	user := fmt.Sprintf("%d:%s", time.Now().Add(Life).Unix(), room)
	return &signaling.Relay{URLs: urls, User: user, Password: password(secret, user)}
}

// password is as in draft-uberti-behave-turn-rest. pion has it too, but only for users that have not expired.
func password(secret, user string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(user))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// authenticate takes fresh credentials for a new relay, and old ones too for keeping one up, as a
// browser cannot change them. Either way the match must be going on.
func (r *Relay) authenticate(request *turn.RequestAttributes) (room string, key []byte, ok bool) {
	until, room, _ := strings.Cut(request.Username, ":")
	seconds, err := strconv.ParseInt(until, 10, 64)
	expired := seconds < time.Now().Unix() && request.Method == stun.MethodAllocate
	if err != nil || expired || r.config.IsLive == nil || !r.config.IsLive(room) {
		return "", nil, false
	}
	return room, turn.GenerateAuthKey(request.Username, request.Realm, password(r.secret, request.Username)), true
}

func (r *Relay) hasRoom(room, _ string, _ net.Addr) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.perRoom[room] < maxPerMatch && len(r.ports) < maxInAll
}

// permits reports whether packets may go to an address. The relay's own is for two machines that are both relayed.
func (r *Relay) permits(_ net.Addr, peer net.IP) bool {
	address, _ := netip.AddrFromSlice(peer)
	return r.config.Private || address.Unmap() == r.config.Address.Addr() || isPublic(address.Unmap())
}

// notPublic are the ranges besides the private ones that do not lead to the Internet, or that hold another address.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("::/8"),
	netip.MustParsePrefix("2001::/32"), netip.MustParsePrefix("2002::/16"), netip.MustParsePrefix("fec0::/10"),
}

func isPublic(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(address) })
}
