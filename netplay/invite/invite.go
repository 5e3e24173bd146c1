// Package invite lets friends into a game by a link, over the Internet, on desktops and in browsers.
//
// [Open] opens a running session and gives the link, and [Join] joins by it. Neither waits for the network. From
// then on both are sessions like any other, except that the match outlives its host: when that closes or dies, a guest
// takes over, everyone keeps their seat, and the link stays good.
//
// Machines find each other at a meeting server; see package meeting. They play through it at first, and directly
// or by its relay as soon as they have found a way. The link's secret never goes to the server, which can neither
// read the match nor join it.
//
// In a browser, a reload returns to the same seat, and a hidden tab goes on playing while there are other players.
//
// A page's Content Security Policy must allow "worker-src data:" for hidden tabs. While a tab is hidden,
// events wait for the next Update and effects are dropped.
//
// Keep this module at the same version as steady.
package invite

import (
	"crypto/rand"
	"errors"
	"net/http"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
)

// Options say where friends meet. The zero value is for one machine or a LAN, and in a browser for a
// page that a meeting server serves.
type Options struct {
	// Server is the meeting server's address, such as "https://play.example.com". A page on https needs a
	// server on https.
	//
	// If it is empty, a page uses the server that it came from, and a desktop runs one inside the game, for
	// its LAN. If that game quits, the match continues but the link is dead; if it is killed, the match ends
	// too.
	Server string
	// Page is the address of the game's web build, which the link opens, if the meeting server does not
	// serve that. In a browser it is this page.
	Page string

	// These fields configure the server inside a desktop game. Setting them together with Server is an error.

	// Listen is its IP and port. With none it takes a free port on this machine's address in the LAN.
	Listen string
	// Site serves the game's web build.
	Site http.Handler

	network network
}

// Open lets friends take the free seats of a session from [netplay.Play] or [netplay.Host], or watch it. It
// does not wait for the network. A failure of the meeting server shows in [Invitation.Status], and does not
// stop the game. Closing the session leaves the match, and a guest becomes the host.
//
// Anyone who has the link gets in. If the session's Config has a Secret, they need that too.
func Open[W any, A comparable](session *netplay.Session[W, A], options Options) (*Invitation, error) {
	return open(session, options, takeSavedState())
}

func open[W any, A comparable](session *netplay.Session[W, A], options Options, saved savedState) (*Invitation, error) {
	if session == nil {
		return nil, errors.New("invite: the session is nil")
	}
	if !saved.Opened {
		saved = savedState{Secret: rand.Text(), Identity: rand.Text(), Opened: true}
	}
	to, own, err := options.link(saved.Secret)
	if err != nil {
		return nil, err
	}
	c := newConn(to, saved, options.network, own)
	if err := session.Listen(c); err != nil {
		own.close()
		return nil, err
	}
	c.start()
	return &Invitation{conn: c}, nil
}

// Join returns the session of a guest, without waiting for the network. Its World is nil until it is in the
// match. If it cannot get in, its Update returns an error, whose [netplay.ReasonOf] is BadLink, NoServer,
// ServerBusy, Full or OtherVersion within 5 s, or NoAnswer if the host is offline or does not call Update.
// Join itself returns a BadLink error for a damaged link.
func Join[W any, A comparable](link string, loop *steady.Loop, game netplay.Game[W, A], config netplay.Config) (*netplay.Session[W, A], *Invitation, error) {
	return join(link, loop, game, config, network{})
}

func join[W any, A comparable](text string, loop *steady.Loop, game netplay.Game[W, A], config netplay.Config, n network) (*netplay.Session[W, A], *Invitation, error) {
	to, err := parseLink(text)
	if err != nil {
		return nil, nil, err
	}
	saved := takeSavedState()
	if saved.Secret != to.secret {
		saved = savedState{Secret: to.secret, Identity: rand.Text()}
	}
	saved.Opened = false
	c := newConn(to, saved, n, nil)
	session, err := netplay.JoinOn(c, address(0), loop, game, config)
	if err != nil {
		return nil, nil, err
	}
	c.start()
	return session, &Invitation{conn: c}, nil
}

// PageLink returns the invite link in the page's URL, for [Join], or "" if there is none or this is not a
// browser. It is also "" when a match's last player reloads; call [Open] then, which reuses the link for a
// new game.
func PageLink() string { return pageLink() }

// An Invitation is a session's link, and how it is connected. It is safe from any goroutine.
type Invitation struct {
	_    struct{} `state:"-"` // it is not part of a world that points to it
	conn *conn
}

// Link returns the link to give to friends. It is the same on every machine of the match. It is a page's
// address with a random secret of 128 bits after "#join=", a part that browsers do not send to servers.
func (i *Invitation) Link() string { return i.conn.link.String() }

// Status returns the state of this machine's connection. The error is why the meeting server cannot be used
// at the moment, so that nobody new can join; [netplay.ReasonOf] explains it. Connected players play on.
func (i *Invitation) Status() (Status, error) { return i.conn.status() }

// A Status is a step on the way into a match. As a string it is fit to show a player.
type Status string

// The steps.
const (
	Finding    Status = "finding the match"
	Connecting Status = "connecting"
	Loading    Status = "loading the world" // netplay.Stats has the progress
	Direct     Status = "direct"
	Relayed    Status = "relayed" // by the server or its relay, as every guest is for about a second

	Opening Status = "opening" // on the host, until the link works
	Hosting Status = "hosting"
	Closed  Status = "closed"
)
