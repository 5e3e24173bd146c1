package protocol

import (
	"slices"
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
)

const (
	// A guest that lacks more input than this gets a world in its place.
	farBehind = 10 * time.Second
	// maxLogBytes bounds the input that is kept of one player. Its memory is up to twice that.
	maxLogBytes = 1 << 20
)

// hasInputFrom reports whether the logs go back to a tick.
func (h *Host) hasInputFrom(tick int64) bool {
	return !slices.ContainsFunc(h.logs, func(log inputs.Log) bool { return log.Start() > tick })
}

func (h *Host) firstUnsent(m *member) int64 {
	tick := h.clock
	for seat := range h.logs {
		tick = min(tick, m.senders[seat].Acked)
	}
	return tick
}

// sendWorldIfNeeded sends a member a world to resume from, if it needs one and the rate limits allow.
func (h *Host) sendWorldIfNeeded(m *member) {
	if m.hasSync() && !h.hasInputFrom(h.firstUnsent(m)) {
		h.endRepair(m)
		m.state = needsWorld
	}
	behind := m.hasSync() && m.stream.IsIdle() && !m.byInput && h.clock-h.firstUnsent(m) > h.Feed.In(farBehind)
	now := h.watch.now
	if m.state != needsWorld && !behind || !m.isConnected() || !m.worlds.allows(now) || !h.worlds.allows(now) {
		return
	}
	m.worlds.spend(now)
	h.worlds.spend(now)
	if h.packed == nil || !h.hasInputFrom(h.packed.tick) {
		h.packWorld()
	}
	m.byInput = h.packed.err != nil
	switch {
	case h.packed.err == nil:
		h.beginSync(m, h.packed)
	case behind:
	case h.World.FromStart() && h.hasInputFrom(0) && m.status.number == 0:
		h.beginSync(m, &packedWorld{})
	default:
		h.kick(m, End(TooLate, "the host has discarded the match's early input, and cannot send its world: %v", h.packed.err))
	}
}

func (h *Host) packWorld() {
	h.worldsPacked++
	h.packed = pack(h.World, h.Feed, h.worldsPacked, h.watch.now)
}

// beginSync makes a member resume from p or, if p is empty, start a new game.
func (h *Host) beginSync(m *member, p *packedWorld) {
	h.endRepair(m)
	r := syncInfo{number: m.status.number + 1, start: p.tick, hashFrom: max(p.tick, h.hashFrom), epoch: h.epoch}
	for i := range m.players {
		m.received[i].Restart(p.tick)
		r.taken[i], r.before[i] = m.received[i].Taken, h.logs[m.firstSeat+i].Len()
	}
	for seat := range h.logs {
		m.senders[seat] = inputs.Sender{Acked: p.tick}
	}
	m.state, m.moved, m.status.syncInfo = synced, false, r
	h.sendWorld(m, p)
}

func (h *Host) sendWorld(m *member, p *packedWorld) {
	m.stream.Abandon()
	if p.message != nil {
		m.stream.Send(p.message)
	}
	m.status.world, m.check = p.number, hashCheck{base: p.hashSum, lastGood: -1}
	m.statusNumber++
}

// forget drops the input that nobody can still need. The input of the first WatchWithin is kept, in case the
// world cannot be saved.
func (h *Host) forget() {
	own := h.World.Needs()
	needed := own
	for _, m := range h.members {
		if m.hasSync() {
			needed = min(needed, h.firstUnsent(m))
		}
	}
	if h.packed != nil {
		needed = min(needed, h.packed.tick)
	}
	if h.World.FromStart() && h.clock <= h.Feed.In(h.settings.WatchWithin) || h.watch.now < h.takeover.until {
		needed = 0
	}
	for seat := range h.logs {
		log := &h.logs[seat]
		log.Forget(min(max(needed, log.FirstWithin(maxLogBytes)), own))
	}
}
