package protocol

import (
	"fmt"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// A Host is the role that decides: who is in the match, and in which tick each record counts. What
// is in its logs is final. It waits for nobody, unless it is told to wait for ever.
type Host struct {
	*Local
	settings Settings
	machine  *wire.Machine
	identity *wire.Machine // what it would be as a guest
	roster
	watch stopwatch

	state          hostState
	since          time.Duration // time in the current state
	clock          int64
	logs           []inputs.Log // of each seat
	checker        inputs.Player
	seatChangesEnd int64 // the ticks from this one on have no seat change
	end            int64

	starters      int // players at tick 0
	epoch         uint64
	takeover      takeover
	maybeReplaced bool // the guests may have elected another host

	replies      Outbox // to machines that are not connected; none is longer than what it answers
	joinsChecked int
	admissions   int64

	packed       *packedWorld // the latest, while it is fresh
	worldsPacked int64
	worlds       rateLimit
	hashFrom     int64
}

type hostState uint8

const (
	lobby     hostState = iota
	gathering           // after a load or a change of host, game time waits for the players
	running
	closing
)

// gatherWithin is how long a host that has loaded waits for its players.
const gatherWithin = 5 * time.Second

// NewHost returns a host that waits for its players.
func NewHost(local *Local, settings Settings) (*Host, error) {
	h := newHost(local, settings)
	return h, h.SetKeys(settings.Secret, settings.Identity)
}

func newHost(local *Local, settings Settings) *Host {
	return &Host{
		Local: local, settings: settings, roster: roster{seats: settings.Seats},
		end: ticks.Max, epoch: nextEpoch(0), checker: inputs.NewChecker(settings.Rules.actionCount),
		worlds: rateLimit{burst: 2 * (settings.Seats + settings.Spectators), every: time.Second},
	}
}

// SetKeys is part of Role.
func (h *Host) SetKeys(secret, identity string) (err error) {
	if h.machine, err = wire.NewMachine("", secret); err != nil { // with a new key, no guest takes another match for this one
		return err
	}
	h.identity, err = wire.NewMachine(identity, secret)
	return err
}

func (h *Host) self() machineID { return idOf(h.identity.Key()) }

func (h *Host) enter(state hostState) { h.state, h.since = state, 0 }

// Prepare is part of Role.
func (h *Host) Prepare(now time.Duration) error {
	if h.locals = h.Players; h.locals > h.seats {
		return fmt.Errorf("netplay: the host has %d players, and the match %d seats; raise Config.Players or Seats", h.locals, h.seats)
	}
	elapsed := h.watch.lap(now)
	h.since, h.joinsChecked = h.since+elapsed, 0
	for _, m := range h.members {
		// After a stall of its own, the host has yet to hear what the others sent meanwhile.
		m.silence.add(min(elapsed, 250*time.Millisecond))
		h.takeInput(m)
		h.watchMember(m)
	}
	h.members = slices.DeleteFunc(h.members, h.isForgotten)
	switch h.state {
	case lobby:
		return h.tryToStart()
	case gathering:
		if h.since > gatherWithin || h.find(isAwaited) == nil {
			h.enter(running)
		}
	case running:
		if h.seatsTaken() == 0 {
			return End(Empty, "all its players have gone")
		}
	case closing:
	}
	if len(h.members) > 0 && !h.Feed.Hashes.IsOn() {
		h.beginHashes()
	}
	return nil
}

// tryToStart starts the match once enough players are there, and all have answered since the last came.
func (h *Host) tryToStart() error {
	joined := h.seatsTaken()
	if joined < h.settings.Players || h.find(h.owesAnswer) != nil {
		if wait := h.settings.StartWithin; wait > 0 && h.since > wait {
			return End(NobodyCame, "%d of %d players came within %v", joined, h.settings.Players, wait)
		}
		return nil
	}
	h.useLogs(make([]inputs.Log, h.seats))
	if err := h.World.Begin(h.settings.Seed, h.seats, joined); err != nil {
		return err
	}
	h.enter(running)
	h.Worlds, h.starters = h.Worlds+1, joined
	h.beginHashes()
	seat := h.locals
	for _, m := range h.members {
		if m.state == kicked {
			continue
		}
		m.firstSeat, m.presence = seat, present
		for range m.players {
			h.lastOccupant[seat] = m.id
			seat++
		}
		h.beginSync(m, &packedWorld{})
	}
	return nil
}

func (h *Host) useLogs(logs []inputs.Log) {
	h.logs, h.Feed.Logs = logs, nil
	for i := range h.logs {
		h.Feed.Logs = append(h.Feed.Logs, &h.logs[i])
	}
}

// isAwaited reports whether a player is on the way to playing.
func isAwaited(m *member) bool {
	expected := m.link == nil && m.presence == present && !m.silence.isOver(awaitFor)
	return m.hasSeats() && m.state != playing && (m.isConnected() || expected)
}

// owesAnswer reports whether a player has yet to show that it is still there. The last one's join shows that.
func (h *Host) owesAnswer(m *member) bool {
	justCame := m.admission == h.admissions && m.statusNumber == 0
	return m.hasSeats() && !justCame && (m.status.pingNumber != h.admissions || m.seen != m.statusNumber)
}

// beginHashes hashes the ticks from now on, if there is anyone to compare with.
func (h *Host) beginHashes() {
	h.hashFrom, _ = h.World.Counts()
	h.packed = nil
	h.Feed.Hashes.Begin(h.hashFrom, int64(min(len(h.members), 1)*h.settings.HashEvery))
}

// Progress is part of Role.
func (h *Host) Progress() Progress {
	p := Progress{MatchSettings: h.settings.MatchSettings, FirstSeat: h.firstLocal, Joined: h.seatsTaken(), Restarts: h.Restarts, Worlds: h.Worlds, Connected: true}
	if h.logs != nil {
		p.Stage = Playing
	}
	return p
}

// HasGuests reports whether any other machine is in the match, or has a seat kept.
func (h *Host) HasGuests() bool { return len(h.members) > 0 }

// IsAlone reports whether no other machine affects the ticks that are yet to be confirmed.
func (h *Host) IsAlone() bool {
	confirmed, next := h.World.Counts()
	return len(h.members) == 0 && confirmed == next && confirmed >= h.seatChangesEnd
}

// Wants is part of Role.
func (h *Host) Wants(local int, tick int64) bool { return h.logs[h.firstLocal+local].Len() <= tick }

// Add is part of Role.
func (h *Host) Add(local int, tick int64, record []byte) {
	h.logs[h.firstLocal+local].Put(tick, record)
}

func (h *Host) waits() bool { return h.settings.AbsentAfter >= exact.Horizon }

// ClockLimit is part of Role.
func (h *Host) ClockLimit() int64 {
	if h.state == gathering || h.maybeReplaced {
		return h.clock
	}
	limit := int64(ticks.Max)
	for _, m := range h.members {
		if h.waits() && m.hasSeats() && m.presence == present {
			limit = min(limit, shortest(h.logsOf(m))+h.Feed.In(h.settings.Prediction))
		}
	}
	return limit
}

// Advance is part of Role. A guest whose input is later than the prediction allows is taken to have
// changed nothing, and its records count when they come.
func (h *Host) Advance(clock int64) (until, final, ahead int64) {
	h.clock, ahead = clock, h.Feed.In(h.settings.Prediction)
	for seat := range h.seats {
		switch m := h.owner(seat); {
		case h.isLocal(seat):
		case m == nil || m.presence != present:
			h.logs[seat].Extend(clock)
		case h.state != gathering:
			h.logs[seat].Extend(clock - ahead)
		}
	}
	final = shortest(h.logs)
	for _, m := range h.members {
		if m.repair != nil && !m.repair.sent {
			final = min(final, m.status.checkAt)
		}
	}
	if h.locals == 0 {
		ahead = 0
	}
	return clock, final, ahead
}

// Ran is part of Role.
func (h *Host) Ran() error {
	if h.packed != nil && h.watch.now-h.packed.madeAt > saveEvery {
		h.packed = nil
	}
	for _, m := range h.members {
		h.checkHash(m)
		h.sendWorldIfNeeded(m)
	}
	if len(h.members) == 0 && h.Feed.Hashes.IsOn() {
		h.beginHashes()
	}
	h.forget()
	return nil
}

// FinalizeInput makes all input so far final, and returns how many ticks that is.
func (h *Host) FinalizeInput() (length int64) {
	for i := range h.logs {
		length = max(length, h.logs[i].Len())
	}
	for i := range h.logs {
		h.logs[i].Extend(length)
	}
	return length
}

// Restart resumes from the world that has just been loaded. Call it after FinalizeInput.
func (h *Host) Restart() {
	h.clock, _ = h.World.Counts()
	for i := range h.logs {
		h.logs[i].Reset(h.clock)
	}
	h.enter(gathering)
	h.seatChangesEnd, h.worlds.refilledAt = 0, 0
	h.Worlds++
	h.epoch, h.takeover = nextEpoch(h.epoch), takeover{}
	clear(h.seatedAt[:])
	h.beginHashes()
	for _, m := range h.members {
		if m.state != kicked {
			h.endRepair(m)
			m.state, m.inputAt, m.worlds.refilledAt = needsWorld, h.clock, 0
		}
	}
}

// Leave is part of Role. The match ends, or is handed on, with the ticks that FinalizeInput has made final.
func (h *Host) Leave() {
	if h.state != closing {
		h.end = h.FinalizeInput()
		h.enter(closing)
	}
}

// Gone is part of Role.
func (h *Host) Gone() bool {
	limit := Linger
	if h.MigratesHost { // the next host makes up for what one of them lacks
		limit = min(limit, 200*time.Millisecond+2*h.worstStats(nil).RoundTrip)
	}
	return h.since > limit || h.find(func(m *member) bool { return m.isConnected() && !h.hasAll(m) }) == nil
}

// hasAll reports whether a member has all that it needs to end on the last world.
func (h *Host) hasAll(m *member) bool {
	if m.state == kicked {
		return m.leaving || m.status.kickReason.Reason != "" && m.seen == m.statusNumber
	}
	all := m.status.end == h.end && m.seen == m.statusNumber && m.stream.IsIdle()
	for seat := range h.logs {
		all = all && (!m.hasSync() || m.senders[seat].Acked >= h.end)
	}
	return all
}

// LinkStats is part of Role.
func (h *Host) LinkStats() (wire.LinkStats, time.Duration) { return h.worstStats(nil), 0 }
