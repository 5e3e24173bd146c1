package netplay

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
)

func (h *host) receive(from Peer, packet []byte, at time.Duration) {
	if packet[0] >= wire.KindHello {
		h.knock(from, packet, at)
		return
	}
	for _, g := range h.members {
		if g.peer != from || g.link == nil {
			continue
		}
		if flags, r, ok := g.link.Open(packet, at); ok {
			h.read(g, flags, &r, at)
			return
		}
	}
}

func (h *host) read(g *member, flags byte, r *wire.Reader, at time.Duration) {
	g.heard, g.leaving = true, g.leaving || flags&isLast != 0
	if flags&hasEcho != 0 {
		g.link.ReadEcho(r, at)
	}
	if flags&hasStatus != 0 {
		g.seen = r.Number(maxTick)
	}
	// A guest that is ready by an older status has not heard that it is absent again.
	g.ready = flags&isReady != 0 && g.seen == g.statusNumber
	if flags&hasHash != 0 {
		g.check.read(r)
	}
	if flags&hasDesync != 0 {
		if g.report == nil {
			return
		}
		g.report.readAnswer(r)
	}
	for seat := 0; seat < len(h.logs) && flags&hasInput != 0 && r.OK(); seat++ {
		h.readPart(g, seat, r)
	}
}

func (h *host) readPart(g *member, seat int, r *wire.Reader) {
	log, sender := &h.logs[seat], &g.senders[seat]
	tick, hasRecords := inputs.ReadPart(r, sender.Acked)
	switch {
	case !r.OK() || tick < 0:
		r.Fail()
	case !hasRecords:
		// It goes down when a guest that was made absent has taken its input back.
		sender.Acked = min(tick, log.Len())
	case !g.owns(seat):
		r.Fail()
	case g.seatedFrom < 0 || tick < g.seatedFrom:
		log.Read(r, tick, 0, &h.scratch, false) // too late
	default:
		before := log.Len()
		log.Read(r, tick, h.clock+h.grid.ticksIn(3*maxLead), &h.scratch, false)
		// A tick makes up for four ticks' waiting, so a quarter of the speed is enough.
		g.late = max(g.late-4*h.grid.period()*time.Duration(log.Len()-before)/time.Duration(g.players), 0)
		sender.Acked, g.hasAll = log.Len(), true
	}
}

func (h *host) send(gameTime time.Duration, closing bool) {
	for _, g := range h.members {
		if g.link != nil {
			h.outbox.add(g.peer, h.packetFor(g, gameTime, closing))
		}
	}
	h.door.sendReplies(&h.outbox)
}

// hostEchoEvery gives a guest 20 readings of the host's clock in 60 ticks.
const hostEchoEvery = 3

func (h *host) packetFor(g *member, gameTime time.Duration, closing bool) []byte {
	packet := g.link.Begin(h.outbox.draft[:0], 0)
	if closing {
		packet[0] |= isLast
	} else if g.link.WantsEcho() {
		packet[0] |= hasEcho
		packet = g.link.AppendEcho(packet, h.now)
		if h.started {
			packet = wire.AppendTime(packet, gameTime)
		}
	}
	h.updateStatus(g)
	if g.seen != g.statusNumber {
		packet[0] |= hasStatus
		packet = g.status.append(wire.AppendNumber(packet, g.statusNumber))
	}
	if g.report != nil {
		packet[0] |= hasDesync
		packet = g.report.appendPart(packet)
	}
	if h.started {
		packet[0] |= hasInput
		packet = h.appendInput(packet, g)
	}
	return g.link.Seal(packet, h.now)
}

func (h *host) appendInput(packet []byte, g *member) []byte {
	free := wire.MaxPacket - wire.TagSize - len(packet)
	for seat := range h.logs {
		log, until := &h.logs[seat], int64(never)
		if g.owns(seat) && g.hasAll {
			packet = inputs.AppendAck(packet, log.Len())
			continue
		}
		if g.owns(seat) && g.seatedFrom >= 0 {
			until = g.seatedFrom
		}
		packet = g.senders[seat].Append(packet, log, until, h.roomFor(seat, free, g.link), h.packetsInTrip(g.link))
	}
	return packet
}

func (h *host) updateStatus(g *member) {
	now := status{
		started: h.started, players: h.config.Players, joined: h.joined, firstSeat: g.firstSeat, hashEvery: h.config.HashEvery,
		seed: h.config.Seed, seatedFrom: g.seatedFrom, patience: h.patience(), longestTrip: g.status.longestTrip,
		prediction: h.config.Prediction,
	}
	longest := h.worstPath(g).RoundTrip
	if (longest - now.longestTrip).Abs() > max(longest/4, 10*time.Millisecond) {
		now.longestTrip = longest
	}
	if now != g.status {
		g.status = now
		g.statusNumber++
	}
}
