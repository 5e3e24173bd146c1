//go:build !js

package invite

import (
	"net/http"

	"github.com/pion/transport/v5"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite/internal/p2p"
)

// A Simulated is a machine's place on a simulated network.
type Simulated struct {
	Net       transport.Net
	Client    *http.Client
	AsBrowser bool
}

func (s Simulated) network() network { return network{p2p.Network{Net: s.Net}, s.Client, s.AsBrowser} }

// Options returns those for a host there.
func (s Simulated) Options(server string) Options {
	return Options{Server: server, network: s.network()}
}

// Reopen is Open in a page that has been reloaded while it had guests.
func Reopen[W any, A comparable](s Simulated, session *netplay.Session[W, A], server string, before *Invitation) (*Invitation, error) {
	return open(session, s.Options(server), before.conn.savedState())
}

// JoinFrom is Join from there.
func JoinFrom[W any, A comparable](s Simulated, link string, loop *steady.Loop, game netplay.Game[W, A], config netplay.Config) (*netplay.Session[W, A], *Invitation, error) {
	return join(link, loop, game, config, s.network())
}

// Beat is a hidden tab's turn to run a frame.
func (i *Invitation) Beat() { i.conn.whileHidden() }
