// Package invite lets friends into a game by a link, over the Internet, on desktops and in browsers.
//
// [Open] opens a running session and gives the link, and [Join] joins by it. [Start] does whichever fits. None
// waits for the network. From then on these are sessions like any other, except that the match outlives its host:
// when that closes or dies, the guest that has the most of the match takes over. Everyone keeps their seat, and
// the link stays good. No world is sent, except to a guest that is over 5 s behind or that missed the change.
//
// Machines find each other at a meeting server; see package meeting. They play through it at first, and directly
// or by its relay as soon as they have found a way. The link's secret never goes to the server, which can neither
// read the match nor join it.
//
// A page that is reloaded returns to its seat. So does a desktop game that was killed and joins the link again, by
// a small file under steady/seats in the user's cache folder. When a match's last player reloads, a new game
// starts under the same link.
//
// A hidden tab goes on playing while there are other players. With none it stands still, but a friend can join,
// which resumes a paused loop. While a tab is hidden, events wait for the next Update and effects are dropped.
// For all this, a page's Content Security Policy must allow "worker-src data:".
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

	// Listen is the IP and port of the server inside a desktop game. With none it takes a free port on this
	// machine's address in the LAN. Setting it together with Server is an error.
	Listen string
	// Site serves the game's web build from that same server. Setting it together with Server is an error.
	Site http.Handler

	network network
}

// Start joins the match of the [GivenLink]. With none, it starts a game with [netplay.Play] and opens that to
// friends, so give the config a seat for each. A game that has a menu for this calls [Open] and [Join] itself.
func Start[W any, A comparable](loop *steady.Loop, game netplay.Game[W, A], config netplay.Config, options Options) (*netplay.Session[W, A], *Invitation, error) {
	if link := GivenLink(); link != "" {
		return Join(link, loop, game, config)
	}
	session, err := netplay.Play(loop, game, config)
	if err != nil {
		return nil, nil, err
	}
	invitation, err := Open(session, options)
	if err != nil {
		return nil, nil, err
	}
	return session, invitation, nil
}

// GivenLink returns the link that this program was started with, or "". That is the page's address in a browser,
// and on a desktop an argument on the command line. It is "" too when a match's last player reloads the page;
// [Open] then gives the same link to a new game.
func GivenLink() string { return givenLink() }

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
		c.forgetIdentity()
		return nil, err
	}
	c.start()
	return &Invitation{conn: c}, nil
}

// Join returns the session of a guest, without waiting for the network. Its World is nil until it is in the
// match. If it cannot get in, its Update returns an error, whose [netplay.ReasonOf] is BadLink, NoServer,
// ServerBusy, Full or OtherVersion within 5 s, or NoAnswer if the host is offline or does not call Update.
func Join[W any, A comparable](link string, loop *steady.Loop, game netplay.Game[W, A], config netplay.Config) (*netplay.Session[W, A], *Invitation, error) {
	return join(link, loop, game, config, network{})
}

func join[W any, A comparable](text string, loop *steady.Loop, game netplay.Game[W, A], config netplay.Config, n network) (*netplay.Session[W, A], *Invitation, error) {
	to, linkErr := parseLink(text)
	saved := takeSavedState()
	if saved.Secret != to.secret || linkErr != nil {
		saved = savedState{Secret: to.secret, Identity: rand.Text()}
	}
	saved.Opened = false
	c := newConn(to, saved, n, nil)
	c.failure = linkErr
	session, err := netplay.JoinOn(c, address(0), loop, game, config)
	if err != nil {
		c.forgetIdentity()
		return nil, nil, err
	}
	if linkErr == nil {
		c.start()
	}
	return session, &Invitation{conn: c}, nil
}
