package netplay

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
)

func (g *guest) receive(from Peer, packet []byte, at time.Duration) {
	switch {
	case from != g.host || g.err != nil:
	case packet[0] >= wire.KindHello:
		g.answered(packet, at)
	case g.link != nil:
		if flags, r, ok := g.link.Open(packet, at); ok {
			g.heard, g.linked = true, true
			g.read(flags, &r, at)
		}
	}
}

func (g *guest) read(flags byte, r *wire.Reader, at time.Duration) {
	if flags&isLast != 0 {
		g.err = fmt.Errorf("%w: the host has closed it", ErrEnded)
	}
	if flags&hasEcho != 0 {
		trip, usual := g.link.ReadEcho(r, at)
		if flags&hasInput != 0 {
			if sent := r.Time(); usual && r.OK() && len(g.readings) < 16 {
				g.readings = append(g.readings, reading{sent + trip/2, at})
			}
		}
	}
	g.owesStatus = flags&hasStatus != 0
	if g.owesStatus {
		g.readStatus(r)
	}
	if flags&hasDesync != 0 && g.started {
		g.readReport(r)
	}
	for seat := 0; seat < len(g.logs) && flags&hasInput != 0 && r.OK(); seat++ {
		g.readPart(seat, r)
	}
}

func (g *guest) readStatus(r *wire.Reader) {
	number, s := r.Number(maxTick), status{}
	s.read(r)
	if !r.OK() || s.started && s.firstSeat+g.locals > s.players {
		r.Fail()
		return
	}
	if !g.started {
		g.config.Players, g.config.Seed, g.config.HashEvery, g.joined, g.firstSeat = s.players, s.seed, s.hashEvery, s.joined, s.firstSeat
		g.config.Prediction = s.prediction
		if s.started {
			g.start()
			g.senders = make([]inputs.Sender, s.players)
		}
	}
	if g.playing && s.seatedFrom != g.status.seatedFrom {
		// The host has gone on without this machine, so what it had not taken is void.
		for i := range g.locals {
			g.logs[g.firstSeat+i].Cut(g.senders[g.firstSeat+i].Acked)
		}
		g.playing = false
	}
	g.status, g.statusNumber, g.admitted = s, number, true
}

func (g *guest) readPart(seat int, r *wire.Reader) {
	log, sender := &g.logs[seat], &g.senders[seat]
	tick, hasRecords := inputs.ReadPart(r, log.Len())
	own := g.playing && g.isLocal(seat)
	switch {
	case !r.OK():
	case hasRecords && own:
		log.Read(r, tick, 0, &g.scratch, true) // sent before the host knew that they had come
	case hasRecords:
		log.Read(r, tick, log.Start()+inputs.MaxUnused, &g.scratch, true)
		sender.Acked = log.Len()
	case own:
		sender.Acked = max(sender.Acked, min(tick, log.Len()))
	}
}

// The host needs few round trips. A hash covers all ticks before it, so few are needed too.
const guestEchoEvery, hashEveryPackets = 12, 4

func (g *guest) send(_ time.Duration, closing bool) {
	if !closing && g.knock() {
		return
	}
	if g.link == nil {
		return
	}
	packet := g.link.Begin(g.outbox.draft[:0], 0)
	if g.link.WantsEcho() {
		packet[0] |= hasEcho
		packet = g.link.AppendEcho(packet, g.now)
	}
	if g.owesStatus {
		packet[0] |= hasStatus
		packet = wire.AppendNumber(packet, g.statusNumber)
	}
	if g.hashes.count > 0 && (g.link.Sent()%hashEveryPackets == 1 || closing) {
		packet[0] |= hasHash
		packet = g.hashes.appendLatest(packet)
	}
	if g.inquiry != nil {
		packet[0] |= hasDesync
		packet = g.inquiry.appendAnswer(packet)
	}
	if g.started {
		packet[0] |= hasInput
		packet = g.appendInput(packet)
	}
	packet[0] |= isReady*byteOf(g.ready) | isLast*byteOf(closing)
	g.outbox.add(g.host, g.link.Seal(packet, g.now))
}

func (g *guest) appendInput(packet []byte) []byte {
	free := wire.MaxPacket - wire.TagSize - len(packet)
	for seat := range g.logs {
		if g.playing && g.isLocal(seat) {
			packet = g.senders[seat].Append(packet, &g.logs[seat], never, g.roomFor(seat, free, g.link), g.packetsInTrip(g.link))
		} else {
			packet = inputs.AppendAck(packet, g.logs[seat].Len())
		}
	}
	return packet
}
