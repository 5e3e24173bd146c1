package netplay

import (
	"fmt"
	"slices"
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// Between two updates the host answers so many strangers, and works out so many keys.
const maxReplies, maxJoinsChecked = 256, 32

// A door holds the host's answers to machines that are not connected. None is longer
// than what it answers.
type door struct {
	replies      outbox
	joinsChecked int
}

func (d *door) sendReplies(to *outbox) {
	for _, p := range d.replies.packets {
		to.add(p.to, d.replies.data[p.start:p.end])
	}
	d.replies.clear()
}

// knock takes a packet of a handshake.
func (h *host) knock(from Peer, packet []byte, at time.Duration) {
	replies := &h.door.replies
	switch {
	case len(replies.packets) == maxReplies:
	case packet[0] == wire.KindHello:
		replies.add(from, h.machine.AppendChallenge(replies.draft[:0], packet, uint64(from), h.now))
	case packet[0] == wire.KindJoin:
		replies.add(from, h.join(from, packet, at))
	}
}

// join admits a machine, or returns why not.
func (h *host) join(from Peer, packet []byte, at time.Duration) (refusal []byte) {
	r := wire.NewReader(packet)
	r.Bytes(wire.HeaderSize)
	cookie, key := wire.ReadCookieAndKey(&r)
	if !r.OK() || !h.machine.Issued(cookie, uint64(from), h.now) {
		return nil
	}
	var g *member
	if i := slices.IndexFunc(h.members, func(g *member) bool { return g.key == key }); i >= 0 {
		g = h.members[i]
	}
	if g != nil && cookie.Issued <= g.cookie.Issued { // a repeat, or an old one
		if cookie == g.cookie && g.link != nil {
			_, _, fresh := g.link.Open(packet, at)
			g.heard = g.heard || fresh
		}
		return nil
	}
	h.door.joinsChecked++
	if h.door.joinsChecked > maxJoinsChecked {
		return nil
	}
	link := h.machine.Connect(key, cookie, hostEchoEvery)
	if link == nil {
		return nil
	}
	draft := h.door.replies.draft[:0]
	_, r, sealed := link.Open(packet, at)
	if !sealed {
		// A packet that was cut or changed on the way is not the guest's fault.
		if g == nil && wire.IsWhole(packet) {
			return cookie.Append(append(draft, wire.KindWrongSecret))
		}
		return nil
	}
	wire.ReadCookieAndKey(&r)
	var q request
	q.read(&r)
	if !r.OK() {
		return nil
	}
	if why := h.whyNot(g, &q); why != "" {
		room := len(packet) - wire.HeaderSize - wire.TagSize - 2
		return link.Seal(wire.AppendChunk(link.Begin(draft, wire.KindRefusal), why, room), h.now)
	}
	g = h.admit(g, key, &q)
	g.peer, g.cookie, g.link, g.heard = from, cookie, link, true
	return nil
}

// whyNot returns the reason to refuse a request, in a guest's words. g is nil unless
// the host knows the key.
func (h *host) whyNot(g *member, q *request) string {
	if why := h.rules.differences(&q.rules); why != "" {
		return why
	}
	hasStart := !slices.ContainsFunc(h.logs, func(log inputs.Log) bool { return log.Start() > 0 })
	switch {
	case g != nil && g.players != q.players:
		return fmt.Sprintf("this machine had %d players, and now has %d", g.players, q.players)
	case q.returning && g == nil:
		return "this machine was away for too long, or has left"
	case q.returning:
		return ""
	case g == nil && q.players > 0 && h.started:
		return "the match has begun and has no free seat; one is kept only for ReturnWithin, and not after Close"
	case !hasStart:
		return "the host no longer has the first input: the match is past WatchWithin, or past 1 MB from a player"
	case g != nil:
		return ""
	case q.players > h.config.Players-h.seatsTaken():
		return fmt.Sprintf("the match has %d free seats, and this machine has %d players", h.config.Players-h.seatsTaken(), q.players)
	case q.players == 0 && !h.makeRoomToWatch():
		return "the match has no room for another spectator"
	}
	return ""
}

// makeRoomToWatch drops a spectator who is not connected, if it has to.
func (h *host) makeRoomToWatch() bool {
	watching, away := 0, -1
	for i, g := range h.members {
		if g.players == 0 {
			watching++
			if g.link == nil {
				away = i
			}
		}
	}
	if watching >= h.config.Spectators && away >= 0 {
		h.members = slices.Delete(h.members, away, away+1)
		watching--
	}
	return watching < h.config.Spectators
}

func (h *host) admit(g *member, key wire.Key, q *request) *member {
	if g == nil {
		g = &member{key: key, players: q.players, seatedFrom: -1, senders: make([]inputs.Sender, h.config.Players)}
		h.members = append(h.members, g)
	}
	if !q.returning { // it starts from nothing, and has lost any input of its own
		if h.started && g.players > 0 && h.inputOf(g) > 0 {
			h.unseat(g)
		}
		clear(g.senders)
		g.seen, g.check = 0, hashCheck{}
	}
	g.arithmetic = q.arithmetic
	return g
}
