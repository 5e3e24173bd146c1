package protocol

import (
	"github.com/steady-go/steady/netplay/internal/wire"
)

// Limits on the handshake replies and key exchanges between two updates, so that a flood cannot stall the
// host.
const maxReplies, maxJoinsChecked = 256, 32

// hostEchoEvery gives a guest 20 readings of the host's clock in 60 ticks.
const hostEchoEvery = 3

// handshake takes a packet from a machine that is not connected.
func (h *Host) handshake(from Peer, packet []byte) {
	switch {
	case len(h.replies.packets) == maxReplies:
	case packet[0] == wire.KindHello:
		h.replies.add(from, h.machine.AppendChallenge(h.replies.draft[:0], packet, uint64(from), h.watch.now))
	case packet[0] == wire.KindJoin:
		h.replies.add(from, h.join(from, packet))
	}
}

// join admits or refuses a machine, and returns the answer. With none, the machine asks again.
func (h *Host) join(from Peer, packet []byte) []byte {
	cookie, ok := h.machine.CookieOf(packet, uint64(from), h.watch.now)
	if !ok {
		return nil
	}
	if m := h.find(func(m *member) bool { return m.cookie == cookie }); m != nil {
		m.silence.heard = m.silence.heard || m.answer != nil
		return m.answer
	}
	if h.joinsChecked++; h.joinsChecked > maxJoinsChecked {
		return nil
	}
	joining := h.machine.ReadJoin(packet, cookie)
	if joining == nil {
		return wire.AppendWrongSecret(h.replies.draft[:0], cookie)
	}
	var q request
	r := wire.NewReader(joining.Request)
	q.read(&r)
	known := h.find(func(m *member) bool { return m.id == idOf(joining.Key) })
	if !r.OK() || known != nil && cookie.Issued <= known.cookie.Issued {
		return nil
	}
	m, why := h.admit(known, idOf(joining.Key), &q)
	if why != nil {
		answer, _ := joining.Answer(why.append([]byte{0}), hostEchoEvery)
		return answer
	}
	if m == nil {
		return nil
	}
	answer, link := joining.Answer(append(wire.AppendNumber(nil, m.admission), flagIf(m.resumed, 1)), hostEchoEvery)
	if link == nil {
		return nil
	}
	if known != nil && known.link != nil {
		link.LinkStats = known.link.LinkStats
	}
	m.peer, m.cookie, m.answer, m.link, m.silence.heard = from, cookie, answer, link, true
	if m != known {
		h.addMember(m, known, q.finalTicks)
	}
	return answer
}

// admit returns the member that a machine is to be, or why it is refused, or neither if that is too early to say.
func (h *Host) admit(known *member, who machineID, q *request) (*member, *Ending) {
	if why := h.settings.Rules.differences(&q.Rules); why != "" {
		return nil, End(OtherVersion, "%s", why)
	}
	if why := h.whyBanned(who); why != nil {
		return nil, why
	}
	if known != nil && known.link != nil && known.run == q.run && known.players == q.players {
		return known, nil
	}
	if h.state == closing && h.MigratesHost { // it will ask the next host
		return nil, nil
	}
	if h.state == closing {
		return nil, End(HostClosed, "the host closed the session")
	}
	m := newMember(who, q.players)
	m.run, m.admission, m.arithmetic, m.resumed = q.run, h.admissions+1, q.arithmetic, h.mayResume(known, q)
	if known != nil { // its game has been started again
		m.worlds, m.repairs = known.worlds, known.repairs
		h.takeInput(known)
		if known.state != kicked && known.players == q.players {
			m.firstSeat = known.firstSeat
			return m, nil
		}
		if known.state != kicked {
			h.kick(known, End(Closed, "this machine has joined again"))
		}
	}
	if q.players == 0 && !h.makeRoomToWatch(h.settings.Spectators) {
		return nil, End(Full, "the match has no room for another spectator")
	}
	free := h.seats - h.seatsTaken()
	if h.state != lobby && q.players > 0 {
		m.firstSeat = h.freeSeats(who, q.players)
	}
	switch {
	case q.players <= free && m.firstSeat >= 0:
		return m, nil
	case h.find(h.mayFreeSeats) != nil:
		return nil, nil
	}
	return nil, End(Full, "the match has %d free seats of %d, and this machine needs %d in a row", free, h.seats, q.players)
}

func (h *Host) mayFreeSeats(m *member) bool {
	return m.hasSeats() && (m.leaving || m.neverPlayed() && (m.state != inLobby || h.owesAnswer(m)))
}

// addMember adds a member, in the place of an earlier run of its game.
func (h *Host) addMember(m, earlier *member, finalTicks int64) {
	h.admissions++
	if m.resumed {
		h.resume(m, earlier, finalTicks)
		return
	}
	if h.state != lobby {
		m.state = needsWorld
	}
	if earlier != nil {
		h.endRepair(earlier)
		if earlier.state != kicked {
			h.unseat(earlier)
			m.hasPlayed = earlier.hasPlayed
		}
		h.drop(earlier)
	}
	h.members = append(h.members, m)
}
