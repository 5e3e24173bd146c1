package protocol

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	// After this much silence a guest connects anew, as its address may have changed.
	reconnectAfter = 400 * time.Millisecond
	// After this long with no answer to a join, it starts from a hello again.
	joinLife = wire.MaxRoundTrip + time.Second
	// The host needs few round trips.
	guestEchoEvery = 12
)

// A dialer is a guest's side of the handshake. It keeps its current link while it reconnects.
type dialer struct {
	machine    *wire.Machine
	host       Peer
	run, nonce wire.Nonce

	attempt *wire.Attempt // nil unless it waits for the answer to a join
	age     time.Duration // of the attempt
	offered wire.Key

	link      *wire.Link // nil until the host has admitted it
	hostKey   wire.Key
	admission int64
}

// startAgain forgets the host, to whom this is then another run of the game.
func (c *dialer) startAgain() {
	*c = dialer{machine: c.machine, host: c.host, run: wire.NewNonce(), nonce: wire.NewNonce()}
}

func (g *Guest) wantsChallenge() bool {
	c := &g.dialer
	if c.attempt != nil {
		return c.age > joinLife
	}
	return c.link == nil || g.silence.isOver(reconnectAfter)
}

// dial sends the next packet of a handshake, if there is one.
func (g *Guest) dial() {
	switch c := &g.dialer; {
	case g.leaving:
	case g.wantsChallenge():
		c.attempt = nil
		g.Outbox.add(c.host, wire.AppendHello(g.Outbox.draft[:0], c.nonce))
	case c.attempt != nil:
		g.Outbox.add(c.host, c.attempt.Join)
	}
}

// handshake handles the host's handshake packets, from whichever address they come.
func (g *Guest) handshake(packet []byte) {
	switch c := &g.dialer; {
	case packet[0] == wire.KindChallenge && g.wantsChallenge():
		g.challenged(packet)
	case c.attempt == nil:
	case packet[0] == wire.KindAnswer:
		g.answered(packet)
	case c.link == nil && c.attempt.HasWrongSecret(packet):
		g.ending = End(WrongSecret, "the secret is not the host's; give both the same Config.Secret")
	}
}

func (g *Guest) challenged(packet []byte) {
	c := &g.dialer
	challenge, ok := wire.ReadChallenge(packet)
	if !ok || challenge.Cookie.Nonce != c.nonce || c.link != nil && challenge.Host != c.hostKey {
		return
	}
	if challenge.Version != wire.Version {
		if c.link == nil {
			g.ending = End(OtherVersion, "the host uses protocol version %d and this machine %d; build both with the same release of steady", challenge.Version, wire.Version)
		}
		return
	}
	q := request{Rules: g.settings.Rules, players: g.Players, run: c.run, arithmetic: thisArithmetic()}
	if claim := g.Claim(); c.link == nil && g.hasAllRecords && g.stage >= CatchingUp {
		q.epoch, q.finalTicks = claim.Epoch, claim.FinalTicks
	}
	c.attempt, c.age, c.offered, c.nonce = c.machine.Join(challenge, q.append(nil)), 0, challenge.Host, wire.NewNonce()
}

func (g *Guest) answered(packet []byte) {
	c := &g.dialer
	link, answer := c.attempt.Answered(packet, guestEchoEvery)
	if link == nil {
		return
	}
	c.attempt, g.silence.heard = nil, true
	r := wire.NewReader(answer)
	admission := r.Number(ticks.Max)
	if admission == 0 {
		g.ending = new(Ending)
		g.ending.read(&r)
		return
	}
	if c.link != nil {
		link.LinkStats = c.link.LinkStats
	}
	switch resumed := r.Fixed(1) == 1; {
	case admission == c.admission:
	case resumed && c.link == nil && g.hasAllRecords && g.stage >= CatchingUp:
		g.resume()
	default:
		g.forgetHost()
		g.hasAllRecords, g.resuming = false, false
		g.Restarts++
	}
	c.link, c.hostKey, c.admission = link, c.offered, admission
}
