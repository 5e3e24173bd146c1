package invite

import (
	"fmt"
	"strings"

	"github.com/steady-go/steady/netplay"
)

// An Invitation is a session's link, and how it is connected. It is safe from any goroutine.
type Invitation struct {
	_    struct{} `state:"-"` // it is not part of a world that points to it
	conn *conn
}

// Link returns the link to give to friends. It is the same on every machine of the match. It is a page's
// address with a random secret of 128 bits after "#join=", a part that browsers do not send to servers.
// It is "" if the link that was joined is damaged.
func (i *Invitation) Link() string { return i.conn.link.String() }

// Copy puts the link on the clipboard. A browser allows that only just after a key or a click, and on Linux it takes
// xclip, xsel or wl-copy. The error has the link, for a log.
func (i *Invitation) Copy() error {
	if err := copyText(i.Link()); err != nil {
		return fmt.Errorf("invite: copy %s by hand: %w", i.Link(), err)
	}
	return nil
}

// Notice is [Invitation.Status] as a sentence for a player, or "" when all is well. waits says that the game
// cannot go on until it changes.
func (i *Invitation) Notice() (text string, waits bool) {
	status, err := i.Status()
	waits = status == Finding || status == Connecting || status == Loading
	switch {
	case waits:
		return strings.ToUpper(string(status[:1])) + string(status[1:]) + "...", true
	case err != nil:
		return "Nobody can join now. " + netplay.ReasonOf(err).Sentence(), false
	}
	return "", false
}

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
