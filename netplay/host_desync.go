package netplay

import (
	"slices"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	maxReportBytes = 1 << 20
	reportPart     = 700 // bytes in a packet, which leaves room for input
	reportLife     = 30 * time.Second
	// Listing a large world takes a while, so guests cannot have it done without end.
	maxReports = 2 * maxPlayers
)

// A hashCheck is a guest's hash, which waits until the host has confirmed that tick.
type hashCheck struct {
	waiting bool
	index   int64
	hash    uint32
	matched int64 // how many hashes are known to be the same
}

func (c *hashCheck) read(r *wire.Reader) {
	index, hash := r.Number(maxTick), uint32(r.Fixed(4))
	if r.OK() && !c.waiting {
		c.waiting, c.index, c.hash = true, index, hash
	}
}

// A report is what the host sends a guest that has desynced: its hashes, and its fields
// at a tick that both can still stop at. The guest answers with what differs.
type report struct {
	err      DesyncError
	since    time.Duration
	body     []byte // nil until the host has confirmed FieldTick
	has      int    // bytes that the guest has
	next     int    // byte to send
	parts    int    // sent since it last started from has
	answered bool
	told     bool
}

func (h *host) lastTick() int64 {
	last := int64(never)
	for _, g := range h.members {
		if g.report != nil && g.report.body == nil {
			last = min(last, g.report.err.FieldTick+1)
		}
	}
	return last
}

func (h *host) checkHashes(w progress) (ended error) {
	confirmed, _ := w.counts()
	for _, g := range h.members {
		if c := &g.check; g.report == nil && c.waiting && c.index < h.hashes.count {
			h.compare(g)
		}
		r := g.report
		if r == nil {
			continue
		}
		if r.body == nil && confirmed > r.err.FieldTick {
			r.body = h.reportBody(w)
		}
		if r.answered || g.leaving || g.link == nil || h.now-r.since > reportLife {
			r.told = true
			if err := h.tellDesync(g); err != nil {
				ended = err
			}
		}
	}
	return ended
}

func (h *host) compare(g *member) {
	c := &g.check
	c.waiting = false
	switch hash, kept := h.hashes.at(c.index); {
	case !kept: // the guest is catching up, and a later hash will cover this one
	case hash == c.hash:
		c.matched = c.index + 1
	default:
		// No guest has confirmed a tick whose input the host lacks.
		g.report = &report{since: h.now, err: DesyncError{
			Tick: h.hashes.tickOf(c.index), LastGood: h.hashes.tickOf(c.matched - 1), FieldTick: h.shortestLog() - 1,
			Cause: desync.Cause(thisArithmetic(), g.arithmetic),
		}}
		h.unseat(g)
	}
}

func (h *host) reportBody(w progress) []byte {
	first := max(h.hashes.count-keptHashes, 0)
	body := appendArithmetic(nil, thisArithmetic())
	body = wire.AppendNumber(wire.AppendNumber(body, first), h.hashes.count-first)
	for index := first; index < h.hashes.count; index++ {
		hash, _ := h.hashes.at(index)
		body = wire.Order.AppendUint32(body, hash)
	}
	h.reports++
	if h.reports <= maxReports {
		body = append(body, new(desync.Packer).Pack(w.confirmedFields())...)
	}
	return slices.Clone(body[:min(len(body), maxReportBytes)]) // the first fields can still be read
}

// tellDesync returns the error too if it leaves the host with nobody to play with.
func (h *host) tellDesync(g *member) error {
	err := &g.report.err
	if g.players == 0 {
		h.tell(Event{Kind: Desynced, Player: -1, Err: err})
		return nil
	}
	h.tell(Event{Kind: Desynced, Player: g.firstSeat, Err: err})
	if slices.ContainsFunc(h.members, func(other *member) bool { return other.players > 0 && (other.report == nil || !other.report.told) }) {
		return nil
	}
	return err
}

func (r *report) appendPart(packet []byte) []byte {
	r.parts++
	if r.parts > 8 || r.next < r.has || r.next >= len(r.body) {
		r.next, r.parts = r.has, 1
	}
	for _, n := range [...]int64{r.err.Tick, r.err.LastGood + 1, r.err.FieldTick, int64(len(r.body)), int64(r.next)} {
		packet = wire.AppendNumber(packet, n)
	}
	packet = wire.AppendChunk(packet, r.body[r.next:], reportPart)
	r.next += reportPart
	return packet
}

func (r *report) readAnswer(packet *wire.Reader) {
	r.has = int(packet.Number(int64(len(r.body))))
	if packet.Number(1) == 0 {
		return
	}
	found := r.err
	found.readFindings(packet)
	if packet.OK() && !r.answered {
		r.err, r.answered = found, true
	}
}
