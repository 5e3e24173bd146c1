package protocol

import (
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	// A guest is repaired up to maxRepairs times in a row, and then once in each repairEvery.
	maxRepairs, repairEvery = 3, time.Minute
	// repairLife is how long the host waits for a guest's findings.
	repairLife = 30 * time.Second
)

// A hashCheck is a guest's hash, which waits until the host has confirmed that tick.
type hashCheck struct {
	waiting  bool
	index    int64
	sum      uint32
	base     uint32 // what the guest's sums are less than the host's
	lastGood int64
}

// read reads a hash, which counts if the guest has gone on from the world that it should.
func (c *hashCheck) read(r *wire.Reader, world int64) {
	of, index, sum := r.Fixed(1), r.Number(ticks.Max), uint32(r.Fixed(4))
	if r.OK() && !c.waiting && byte(of) == byte(world) {
		c.waiting, c.index, c.sum = true, index, sum
	}
}

// differs compares the hash that waits, if it can.
func (c *hashCheck) differs(own *ticks.Hashes) bool {
	if !c.waiting || c.index >= own.Next() {
		return false
	}
	c.waiting = false
	sum, kept := own.At(c.index) // if not, the guest is catching up, and a later hash will cover this one
	if kept && sum-c.base == c.sum {
		c.lastGood = own.TickOf(c.index)
		return false
	}
	return kept
}

// A repair is the host's side of a desync. Both machines stop before one tick and note their
// worlds. The host sends its world and a report, and the guest answers with what differed.
type repair struct {
	found desync.Error
	since time.Duration
	sent  bool
	fatal string // why the guest is kicked afterward
}

func (h *Host) checkHash(m *member) {
	now := h.watch.now
	if m.repair == nil && m.hasSync() && h.worlds.allows(now) && m.check.differs(&h.Feed.Hashes) {
		h.worlds.spend(now)
		m.status.checkAt = shortest(h.logs) // no guest has confirmed a tick whose input the host lacks
		m.status.goodTo = m.check.lastGood + 1
		m.status.repairs++
		m.statusNumber++
		m.repair = &repair{since: now, found: desync.Error{Other: otherRun,
			Tick: h.Feed.Hashes.TickOf(m.check.index), LastGood: m.check.lastGood, FieldTick: m.status.checkAt - 1,
			Cause: desync.Cause(thisArithmetic(), m.arithmetic),
		}}
	}
	r := m.repair
	if confirmed, _ := h.World.Counts(); r != nil && !r.sent && confirmed == m.status.checkAt {
		h.sendRepair(m)
	}
	if answered := h.readFindings(m); r == nil || !answered && now-r.since < repairLife {
		return
	}
	h.endRepair(m)
	if r.fatal != "" {
		why := End(OutOfStep, "%s", r.fatal)
		h.ban(m.id, why)
		h.kick(m, why)
	}
}

func (h *Host) sendRepair(m *member) {
	r, now := m.repair, h.watch.now
	report := (&evidence{h.Feed.Hashes, h.World.Fields()}).report(m.status.repairs, &r.found, m.check.base)
	allowed := m.repairs.allows(now)
	if allowed && (h.packed == nil || h.packed.tick != m.status.checkAt) {
		h.packWorld()
	}
	switch {
	case !allowed:
		r.fatal = "this machine's world keeps differing from the host's"
	case h.packed.err != nil:
		r.fatal = "this machine's world differs, and the host cannot send its own: " + h.packed.err.Error()
	default:
		m.repairs.spend(now)
		h.sendWorld(m, h.packed)
	}
	m.stream.Send(report)
	r.sent = true
}

// readFindings reports whether the guest has answered the report.
func (h *Host) readFindings(m *member) (answered bool) {
	for message := m.stream.Receive(); message != nil; message = m.stream.Receive() {
		r := wire.NewReader(message)
		if r.Fixed(1) != findingsMessage || r.Number(ticks.Max) != m.status.repairs || m.repair == nil || !m.repair.sent {
			continue
		}
		found := m.repair.found
		readDesync(&r, &found)
		if r.OK() {
			m.repair.found, answered = found, true
		}
	}
	return answered
}

// endRepair emits the event for a member's desync, with as much as is known.
func (h *Host) endRepair(m *member) {
	if m.repair == nil {
		return
	}
	seat := m.firstSeat
	if m.players == 0 {
		seat = -1
	}
	h.emit(Event{Kind: Desynced, Player: seat, Desync: &m.repair.found})
	m.repair = nil
}
