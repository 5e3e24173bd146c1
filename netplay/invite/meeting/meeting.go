//go:build !js

// Package meeting is the server at which the machines of a match find each other. It introduces them, answers
// STUN, and relays for those that cannot connect directly. The command steady-meet runs one.
//
// The defaults are safe on the public Internet. The server cannot read or join a match, it relays only for a
// running match and only to public addresses, and every resource that a stranger can use is bounded; see
// [Limits]. Relay credentials are for one match, and last five minutes.
package meeting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/stdnet"

	"github.com/steady-go/steady/netplay/invite/internal/hub"
	"github.com/steady-go/steady/netplay/invite/internal/relay"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// Config describes a [Server]. It needs a Relay or a TURN server.
type Config struct {
	// Relay is the name or IP by which players reach this machine, and the UDP port for STUN and TURN, which
	// is 3478 if left out. Relays use other UDP ports too, of the system's choice.
	Relay string
	// RelayPrivate lets it relay to private, loopback and link-local addresses.
	RelayPrivate bool

	// TURN is a server to use in its place, such as "turn:turn.example.com:3478", and TURNSecret the
	// secret for its credentials: coturn's static-auth-secret.
	TURN, TURNSecret string

	// NATS is the URL of a NATS server with JetStream, or several with commas between, through
	// which meeting servers behind one name share their links. One alone needs none.
	NATS string

	// Site serves the game's web build, which links then open.
	Site http.Handler
	// Proxied says that all requests come through one proxy, which adds the player's address to X-Forwarded-For.
	Proxied bool

	Limits Limits
	Log    *slog.Logger // nil means slog.Default
}

// Limits bound one server. A machine that exceeds a limit gets an error that names it. Some limits are fixed:
// 96 machines on one link, 8 kB in a message, and 5,000 messages a second from a machine, of which 20 may be
// for the server itself.
type Limits struct {
	// Links is the most matches at once; 0 means 10,000. Connections are limited to 8 times that.
	Links int
	// PerAddress is the most connections from one address, or one IPv6 /64; 0 means 100. An address may open
	// a tenth of that, plus one, each second.
	PerAddress int
	// MatchBandwidth and Bandwidth are the bytes a second that it relays for one match and for all; 0 means 500,000
	// and 25,000,000. A relayed guest takes about 10,000. Packets beyond that are lost.
	MatchBandwidth, Bandwidth int
}

// A Server is an [http.Handler] with these paths. To serve it below another, use [http.StripPrefix].
//
//	/meet     the machines' WebSockets
//	/healthz  200, or 503 while it cannot reach NATS, and once it is closed
//	/metrics  counts for Prometheus, which name no link and no player
//	/         the Site
type Server struct {
	routes *http.ServeMux
	hub    *hub.Hub
	relay  *relay.Relay // or nil
	shared *shared      // or nil
	closed atomic.Bool
}

// New starts the relay, and connects to NATS. The caller must Close the server.
func New(config Config) (_ *Server, err error) {
	limits := config.Limits
	if min(limits.Links, limits.PerAddress, limits.MatchBandwidth, limits.Bandwidth) < 0 {
		return nil, fmt.Errorf("meeting: the limits are %+v; each must be positive, or 0 for its default", limits)
	}
	s := new(Server)
	settings := hub.Config{
		Links: cmp.Or(limits.Links, 10_000), PerAddress: cmp.Or(limits.PerAddress, 100),
		Bandwidth: hub.NewBandwidth(cmp.Or(limits.Bandwidth, 25_000_000), cmp.Or(limits.MatchBandwidth, 500_000)),
		Store:     new(hub.Memory), AddressOf: hub.RemoteAddress, Log: cmp.Or(config.Log, slog.Default()),
	}
	if config.Proxied {
		settings.AddressOf = forwardedAddress
	}
	if config.NATS != "" {
		if s.shared, err = share(config.NATS, settings.Log); err != nil {
			return nil, err
		}
		settings.Store = s.shared
	}
	if settings.Relay, err = s.startRelay(config, settings.Bandwidth); err != nil {
		s.shared.close()
		return nil, fmt.Errorf("meeting: %w", err)
	}
	s.hub = hub.New(settings)
	s.routes = s.hub.Routes(config.Site)
	s.routes.HandleFunc("GET /healthz", s.health)
	s.routes.Handle("GET /metrics", s.metrics(settings.Bandwidth))
	return s, nil
}

// startRelay returns what tells a match where its relay is.
func (s *Server) startRelay(config Config, bandwidth *hub.Bandwidth) (func(room string) *signaling.Relay, error) {
	switch {
	case (config.Relay == "") == (config.TURN == ""):
		return nil, errors.New("give either a Relay, which is this machine's public name or IP, or a TURN server")
	case (config.TURN == "") != (config.TURNSecret == ""):
		return nil, errors.New("set both TURN and TURNSecret, or neither")
	case config.TURN != "":
		server, err := stun.ParseURI(config.TURN)
		if err != nil || !strings.HasPrefix(config.TURN, "turn") {
			return nil, fmt.Errorf(`the TURN server is %q; give one such as "turn:turn.example.com:3478"`, config.TURN)
		}
		urls := []string{config.TURN}
		if server.Proto == stun.ProtoTypeUDP && !server.IsSecure() {
			urls = append(urls, "stun:"+net.JoinHostPort(server.Host, fmt.Sprint(server.Port)))
		}
		return func(room string) *signaling.Relay { return relay.Credentials(urls, config.TURNSecret, room) }, nil
	}
	address, err := resolve(config.Relay)
	if err != nil {
		return nil, err
	}
	network, err := stdnet.NewNet()
	if err != nil {
		return nil, err
	}
	s.relay, err = relay.Start(relay.Config{Net: network, Address: address, Private: config.RelayPrivate, IsLive: bandwidth.Has, Allow: bandwidth.Allow})
	return s.relay.For, err
}

// resolve prefers IPv4, which most players have.
func resolve(text string) (netip.AddrPort, error) {
	parts := url.URL{Host: text}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", cmp.Or(parts.Port(), "3478"))
	var found []netip.Addr
	if err == nil {
		found, err = net.DefaultResolver.LookupNetIP(ctx, "ip", parts.Hostname())
	}
	if err == nil && found[0].Unmap().IsUnspecified() {
		err = errors.New("players cannot connect to that address")
	}
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("the relay's address is %q; give this machine's public name or IP: %w", text, err)
	}
	first := max(slices.IndexFunc(found, func(ip netip.Addr) bool { return ip.Unmap().Is4() }), 0)
	return netip.AddrPortFrom(found[first].Unmap(), uint16(port)), nil
}

// forwardedAddress returns the last one, as a player can make up those before it.
func forwardedAddress(request *http.Request) netip.Addr {
	all := strings.Join(request.Header.Values("X-Forwarded-For"), ",")
	if address, err := netip.ParseAddr(strings.TrimSpace(all[strings.LastIndex(all, ",")+1:])); err == nil {
		return address
	}
	return hub.RemoteAddress(request)
}

// ServeHTTP serves the paths of a [Server].
func (s *Server) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	s.routes.ServeHTTP(w, request)
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	switch {
	case s.closed.Load():
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case s.shared != nil && !s.shared.conn.IsConnected():
		http.Error(w, "NATS cannot be reached", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Close ends the machines' connections, which [http.Server.Shutdown] does not, and the relay. Matches play
// on, and their machines come back to another server of the same name, or to this one when it runs again.
func (s *Server) Close() (err error) {
	if s.closed.Swap(true) {
		return nil
	}
	s.hub.Close(nil)
	s.shared.close()
	if s.relay != nil {
		err = s.relay.Close()
	}
	return err
}
