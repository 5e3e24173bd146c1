package protocol

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// Receive is part of Role. The host is known by its key, so the address does not matter.
func (g *Guest) Receive(_ Peer, packet []byte, at time.Duration) {
	switch link := g.dialer.link; {
	case g.ending != nil:
	case packet[0] >= wire.KindHello:
		g.handshake(packet)
	case link != nil:
		if flags, r, ok := link.Open(packet, at); ok {
			g.read(flags, &r, at)
		}
	}
}

func (g *Guest) read(flags byte, r *wire.Reader, at time.Duration) {
	if flags&wire.IsChunk != 0 {
		g.stream.ReadChunk(r)
		return
	}
	g.silence.heard, g.mustAckStatus = true, flags&hasStatus != 0
	syncNumber, clock := byte(r.Fixed(1)), reading{game: -1}
	if flags&hasEcho != 0 {
		trip, usual := g.dialer.link.ReadEcho(r, at)
		if sent := r.Time(); usual {
			clock = reading{sent + trip/2, at}
		}
	}
	if g.mustAckStatus {
		g.readStatus(r)
	}
	if flags&hasAck != 0 {
		g.stream.ReadAck(r, at)
	}
	if flags&hasInput == 0 || !r.OK() || g.status.number == 0 || syncNumber != byte(g.status.number) {
		return
	}
	if clock.game >= 0 {
		g.clock.add(clock)
	}
	for seat := range g.logs {
		log := &g.logs[seat]
		log.Read(r, inputs.ReadTick(r, log.Len()), g.usedTo+inputs.MaxUnused, &g.checker, true)
	}
}

func (g *Guest) readStatus(r *wire.Reader) {
	number := r.Number(ticks.Max)
	var s status
	s.read(r)
	old := g.status
	moves := len(g.own) > 0 && s.firstSeat != old.firstSeat
	otherSettings := old.Seats > 0 && s.MatchSettings != old.MatchSettings && (!g.betweenHosts || g.resuming)
	if !r.OK() || s.firstSeat+g.Players > s.Seats || otherSettings || moves || s.number < old.number {
		r.Fail()
		return
	}
	if g.betweenHosts {
		g.emit(Event{Kind: HostChanged})
	}
	g.status, g.statusNumber, g.betweenHosts = s, number, false
	switch {
	case s.kickReason.Reason != "":
		g.ending = &s.kickReason
	case s.number == 1 && old.number == 0 && g.resuming:
		g.resumeSync()
	case s.number != old.number:
		g.beginSync()
	}
	if s.repairs != old.repairs && s.number == old.number && g.stage >= CatchingUp {
		g.repair = &guestRepair{checkAt: s.checkAt}
	}
}

// A hash covers all ticks before it, so few are needed.
const hashEveryPackets = 4

// Send is part of Role.
func (g *Guest) Send(now, _ time.Duration) {
	g.dial()
	link := g.dialer.link
	if link == nil {
		return
	}
	packet := beginPacket(g.Outbox.draft[:0], link, g.status.number, now)
	if last := g.isLast(); g.mustAckStatus || last {
		code := 2 * g.statusNumber
		if last {
			code++
		}
		packet[0] |= hasStatus
		packet = wire.AppendNumber(packet, code)
	}
	packet = appendAck(packet, &g.stream)
	hashes := &g.Feed.Hashes
	if sum, kept := hashes.At(hashes.Next() - 1); kept && g.stage >= CatchingUp && link.Sent()%hashEveryPackets == 1 {
		packet[0] |= hasHash
		packet = wire.Order.AppendUint32(wire.AppendNumber(append(packet, byte(g.world)), hashes.Next()-1), sum)
	}
	if g.status.number > 0 {
		packet = g.appendInput(packet, link)
	}
	g.Outbox.add(g.dialer.host, link.Seal(packet, now))
	g.Outbox.addChunks(g.dialer.host, link, &g.stream, now)
}

// isLast reports whether a guest that leaves has nothing more to deliver, or no more time.
func (g *Guest) isLast() bool {
	delivered := true
	for i := range g.own {
		delivered = delivered && g.own[i].IsTaken()
	}
	return g.leaving && (delivered || g.stage != Playing || g.Gone() || g.leftFor > Linger/2)
}

func (g *Guest) appendInput(packet []byte, link *wire.Link) []byte {
	packet[0] |= hasInput
	for seat := range g.logs {
		packet = inputs.AppendTick(packet, g.logs[seat].Len())
	}
	if g.stage != Playing || g.Players == 0 {
		return packet
	}
	packet[0] |= hasRecords
	var rooms [ticks.MaxSeats]int
	for i := range g.own {
		rooms[i] = g.own[i].Room()
	}
	inputs.Share(rooms[:len(g.own)], wire.MaxPacket-wire.TagSize-len(packet), link.Sent())
	for i := range g.own {
		packet = g.own[i].Append(packet, rooms[i], packetsInTrip(&g.Feed.Grid, link))
	}
	return packet
}
