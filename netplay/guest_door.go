package netplay

import (
	"bytes"
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	// After this much silence a guest connects anew, as its address may have changed.
	reconnectAfter = 400 * time.Millisecond
	// After this long with no answer to a join, it starts from a hello again.
	joinLife = 2 * time.Second
)

func (g *guest) wantsChallenge() bool {
	return g.link == nil || g.linked && !g.heard && g.silent > reconnectAfter || g.joining > joinLife
}

func (g *guest) watchJoining(elapsed time.Duration) {
	g.joining += elapsed
	if g.linked {
		g.joining = 0
	}
}

// knock sends the next packet of a handshake, and reports whether there is one. While a
// link may still be good, every other packet is left to it.
func (g *guest) knock() bool {
	draft := g.outbox.draft[:0]
	switch {
	case g.wantsChallenge():
		g.knocks++
		if g.linked && g.knocks%2 == 0 {
			return false
		}
		g.outbox.add(g.host, wire.AppendHello(draft, g.nonce))
	case !g.linked:
		q := request{rules: g.rules, players: g.locals, returning: g.started, arithmetic: thisArithmetic()}
		packet := append(g.cookie.Append(g.link.Begin(draft, wire.KindJoin)), g.machine.Key[:]...)
		g.outbox.add(g.host, g.link.Seal(wire.AppendChecksum(q.append(packet)), g.now))
	default:
		return false
	}
	return true
}

// answered takes the host's part of a handshake.
func (g *guest) answered(packet []byte, at time.Duration) {
	switch r := wire.NewReader(packet[1:]); {
	case packet[0] == wire.KindChallenge && g.wantsChallenge():
		g.challenged(&r)
	case g.link == nil || g.linked:
	case packet[0] == wire.KindRefusal:
		if _, r, ok := g.link.Open(packet, at); ok {
			g.err = fmt.Errorf("%w: %s", ErrRefused, desync.Printable(string(r.Chunk()), 700))
		}
	case packet[0] == wire.KindWrongSecret && !g.admitted && bytes.Equal(r.Rest(), g.cookie.Append(nil)):
		g.err = fmt.Errorf("%w: the secret is not the host's; give both the same Config.Secret", ErrRefused)
	}
}

func (g *guest) challenged(r *wire.Reader) {
	version := r.Fixed(1)
	cookie, key := wire.ReadCookieAndKey(r)
	if !r.OK() || cookie.Nonce != g.nonce || g.admitted && key != g.hostKey {
		return
	}
	if version != wire.Version {
		g.err = fmt.Errorf("%w: its protocol is version %d, and this one is %d; use the same steady", ErrRefused, version, wire.Version)
		return
	}
	link := g.machine.Connect(key, cookie, guestEchoEvery)
	if link == nil {
		return
	}
	if g.link != nil {
		link.Path = g.link.Path
	}
	g.link, g.hostKey, g.cookie, g.linked, g.joining, g.nonce = link, key, cookie, false, 0, wire.NewNonce()
}
