package protocol

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// maxEarly is how far ahead of the host's clock a guest's input is taken.
const maxEarly = 3 * time.Second

// Receive is part of Role.
func (h *Host) Receive(from Peer, packet []byte, at time.Duration) {
	if packet[0] >= wire.KindHello {
		h.handshake(from, packet)
		return
	}
	for _, m := range h.members {
		if m.peer != from || m.link == nil {
			continue
		}
		if flags, r, ok := m.link.Open(packet, at); ok {
			h.read(m, flags, &r, at)
			return
		}
	}
}

func (h *Host) read(m *member, flags byte, r *wire.Reader, at time.Duration) {
	if flags&wire.IsChunk != 0 {
		m.stream.ReadChunk(r)
		return
	}
	m.silence.heard, m.answer = true, nil
	synced := byte(r.Fixed(1)) == byte(m.status.number) && m.hasSync()
	if flags&hasEcho != 0 {
		m.link.ReadEcho(r, at)
	}
	if flags&hasStatus != 0 {
		code := r.Number(2 * ticks.Max)
		m.seen, m.leaving = code/2, m.leaving || code%2 == 1
	}
	if flags&hasAck != 0 {
		m.stream.ReadAck(r, at)
	}
	if !synced {
		return
	}
	if flags&hasHash != 0 {
		m.check.read(r, m.status.world)
	}
	for seat := 0; seat < len(h.logs) && flags&hasInput != 0; seat++ {
		sender := &m.senders[seat]
		if tick := inputs.ReadTick(r, sender.Acked); r.OK() {
			sender.Acked = max(sender.Acked, min(tick, h.logs[seat].Len()))
		}
	}
	for i := 0; i < m.players && flags&hasRecords != 0 && r.OK(); i++ {
		if m.received[i].Read(r, h.clock+h.Feed.In(maxEarly), &h.checker) {
			m.state, m.moved = playing, true
		}
	}
}

// Send is part of Role.
func (h *Host) Send(now, gameTime time.Duration) {
	for to, reply := h.replies.Take(); reply != nil; to, reply = h.replies.Take() {
		h.Outbox.add(to, reply)
	}
	h.replies.Tidy()
	if !h.HasGuests() {
		return
	}
	seating := h.seating()
	for _, m := range h.members {
		if m.isConnected() {
			h.Outbox.add(m.peer, h.packetFor(m, &seating, now, gameTime))
		}
	}
	for _, m := range h.members { // all input goes first
		if m.link != nil && m.answer == nil && !m.silence.isOver(linkLife/2) {
			h.Outbox.addChunks(m.peer, m.link, &m.stream, now)
		}
	}
}

func (h *Host) packetFor(m *member, seating *seating, now, gameTime time.Duration) []byte {
	m.link.EchoAll = m.players > 0 && m.state == synced
	packet := beginPacket(h.Outbox.draft[:0], m.link, m.status.number, now)
	if packet[0]&hasEcho != 0 {
		packet = wire.AppendTime(packet, gameTime)
	}
	h.updateStatus(m, seating)
	if m.seen != m.statusNumber {
		packet[0] |= hasStatus
		packet = m.status.append(wire.AppendNumber(packet, m.statusNumber))
	}
	packet = appendAck(packet, &m.stream)
	if m.hasSync() {
		packet[0] |= hasInput
		var rooms [ticks.MaxSeats]int
		for seat := range h.logs {
			rooms[seat] = m.senders[seat].Room(&h.logs[seat])
		}
		inputs.Share(rooms[:len(h.logs)], wire.MaxPacket-wire.TagSize-len(packet), m.link.Sent())
		for seat := range h.logs {
			packet = m.senders[seat].Append(packet, &h.logs[seat], rooms[seat], packetsInTrip(&h.Feed.Grid, m.link))
		}
	}
	return m.link.Seal(packet, now)
}

func (h *Host) updateStatus(m *member, seating *seating) {
	now := m.status
	now.MatchSettings, now.firstSeat, now.end, now.seating = h.settings.MatchSettings, m.firstSeat, h.end, *seating
	if h.state == lobby {
		now.joined, now.pingNumber = h.seatsTaken(), h.admissions
	} else {
		now.joined = h.starters
	}
	longest := h.worstStats(m).RoundTrip
	if h.state != lobby && (longest-now.longestTrip).Abs() > max(longest/4, 10*time.Millisecond) {
		now.longestTrip = longest
	}
	if now != m.status {
		m.status = now
		m.statusNumber++
	}
}
