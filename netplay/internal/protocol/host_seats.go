package protocol

import (
	"cmp"
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
)

func (h *Host) logsOf(m *member) []inputs.Log { return h.logs[m.firstSeat : m.firstSeat+m.players] }

// takeInput puts what has arrived from a member in its seats' logs. Its first input seats it.
func (h *Host) takeInput(m *member) {
	moved := m.moved
	if m.moved = false; !moved || m.state != playing || h.state == closing {
		return
	}
	for i := range m.players {
		seat := m.firstSeat + i
		switch m.presence {
		case absent:
			h.addSeatChange(seat, inputs.Return)
		case notYet:
			h.occupy(seat, m.id)
		case present:
		}
		m.received[i].MoveTo(&h.logs[seat])
	}
	m.presence, m.hasPlayed, m.inputAt = present, true, max(h.clock, shortest(h.logsOf(m)))
}

// occupy gives a seat to a run of a game that has not played yet.
func (h *Host) occupy(seat int, who machineID) {
	if h.lastOccupant[seat] == who {
		h.addSeatChange(seat, inputs.Rejoin)
	} else {
		h.addSeatChange(seat, inputs.Join)
	}
	h.lastOccupant[seat], h.seatedAt[seat] = who, h.logs[seat].Len()
}

func (h *Host) addSeatChange(seat int, change []byte) {
	h.logs[seat].Add(change)
	h.seatChangesEnd = max(h.seatChangesEnd, h.logs[seat].Len())
}

// unseat makes a member's players absent, after the last of their input.
func (h *Host) unseat(m *member) {
	if m.presence != present || h.state == closing {
		return
	}
	for i := range m.players {
		h.addSeatChange(m.firstSeat+i, inputs.Leave)
	}
	m.presence = absent
}

// watchMember makes a member absent if its input has stopped, and frees its seats if it is gone.
func (h *Host) watchMember(m *member) {
	timeout := exact.Add(h.settings.AbsentAfter, h.settings.ReturnWithin)
	switch {
	case m.state == kicked:
	case m.leaving:
		h.kick(m, End(Closed, "this machine left the match"))
	case m.silence.isOver(timeout) || m.neverPlayed() && m.players > 0 && !m.isConnected():
		h.kick(m, End(HostLost, "the host has heard nothing from this machine for too long"))
		m.kickedAt -= Linger // if it comes back, it joins anew
	case m.state == inLobby || h.waits():
	default:
		limit := h.settings.AbsentAfter
		if m.state != playing && m.link != nil { // it has yet to hear of the sync, and then of the clock
			limit += 2 * cmp.Or(m.link.RoundTrip, wire.MaxRoundTrip/2)
		}
		if h.clock-m.inputAt > h.Feed.In(limit) {
			h.unseat(m)
		}
	}
}

// kick frees a member's seats, and tells it why.
func (h *Host) kick(m *member, why *Ending) {
	h.endRepair(m)
	h.unseat(m)
	for i := 0; i < m.players && m.presence != notYet; i++ {
		h.emit(Event{Kind: Gone, Player: m.firstSeat + i})
	}
	m.stream.Abandon()
	m.state, m.kickedAt, m.status.kickReason = kicked, h.watch.now, *why
	m.statusNumber++
}

// isForgotten reports whether a kicked member has been notified for long enough to be dropped.
func (h *Host) isForgotten(m *member) bool {
	return m.state == kicked && (h.watch.now-m.kickedAt >= Linger || (m.leaving || m.seen == m.statusNumber) && m.silence.isOver(200*time.Millisecond))
}

// Remove kicks and bans the machine in a seat.
func (h *Host) Remove(seat int) error {
	m := h.owner(seat)
	if m == nil || h.logs == nil {
		return fmt.Errorf("netplay: no guest has seat %d", seat)
	}
	why := End(Removed, "the host has removed this machine")
	h.ban(m.id, why)
	h.kick(m, why)
	return nil
}
