package protocol

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/migration"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// Host migration. When the host is lost, all guests have the same final input, though some have more of it.
// All detach from the host, and the one with the most becomes the host at the tick where its input ends. It
// sends the others the input that they lack, and they resend their records from there on. No world is sent,
// and no confirmed tick changes.

const (
	// keepInput is how much input a guest keeps, for those who lack it if it takes over.
	keepInput = 5 * time.Second
	// awaitFor is how long a new host's clock waits for a player to connect.
	awaitFor = 1500 * time.Millisecond
	// migrateWithin is how long the guests of a host that has left wait to hear of the next.
	migrateWithin = 5 * time.Second
	// ownWorld is the number of the world that a guest has already, when it resumes with a new host.
	ownWorld = 1
)

// A takeover is the epoch and tick at which this machine became the host.
type takeover struct {
	epoch uint64
	tick  int64
	until time.Duration // the real time up to which it keeps the input before
}

// DetachFromHost stops listening to the host, and dials whichever machine is the next. The ticks past the end
// of the shortest log are no longer final.
func (g *Guest) DetachFromHost() {
	hadHost := g.dialer.link != nil
	if g.dialer.startAgain(); !hadHost {
		return
	}
	g.betweenHosts, g.resuming, g.status.end, g.repair, g.arrived = true, false, ticks.Max, nil, nil
	if g.stage == Loading {
		g.status.number = 0 // so that no world is used
	}
	if g.stage < CatchingUp {
		g.hasAllRecords = false
		return
	}
	g.known, g.hasAllRecords = g.status, true
	finalTicks := shortest(g.logs)
	for i := range g.own {
		g.own[i].Follow(&g.logs[g.status.firstSeat+i])
		g.hasAllRecords = g.own[i].Reopen(finalTicks) && g.hasAllRecords
	}
	for seat := range g.logs {
		g.logs[seat].Cut(finalTicks)
	}
}

// Claim returns how much of the match this machine has.
func (g *Guest) Claim() migration.Claim {
	finalTicks, _ := g.World.Counts()
	if g.stage >= CatchingUp {
		finalTicks = shortest(g.logs)
	}
	epoch := g.epoch
	if finalTicks < g.epochStart {
		epoch = g.prevEpoch
	}
	return migration.Claim{Epoch: epoch, FinalTicks: finalTicks, Plays: g.Players > 0}
}

// resume continues with a new host, which has agreed to send the rest of the input.
func (g *Guest) resume() {
	s := g.status
	g.stream, g.statusNumber, g.arrived, g.reportOf = wire.Stream{Limit: 2 * MaxWorld}, 0, nil, 0
	g.status = status{MatchSettings: s.MatchSettings, firstSeat: s.firstSeat, seating: s.seating, end: ticks.Max}
	g.resuming = true
}

// resumeSync is beginSync for the first sync with such a host.
func (g *Guest) resumeSync() {
	s := &g.status
	for i := range g.own {
		g.own[i].Skip(s.before[i], s.taken[i])
	}
	g.prevEpoch, g.epoch, g.epochStart = g.Claim().Epoch, s.epoch, s.hashFrom
	g.stage, g.clock, g.world = CatchingUp, follower{}, s.world
	g.Feed.Hashes.Begin(s.hashFrom, int64(s.HashEvery))
}

// BecomeHost returns the host that this guest becomes, after DetachFromHost. run runs the world as [Role.Advance] says.
func (g *Guest) BecomeHost(run func(until, final, ahead int64) error) (*Host, error) {
	claim, was := g.Claim(), &g.known
	if g.stage < CatchingUp { // its logs are of a world that has not come
		g.World.ForgetInput()
		g.logs = make([]inputs.Log, was.Seats)
		for seat := range g.logs {
			g.logs[seat].Reset(claim.FinalTicks)
		}
	} else if err := run(claim.FinalTicks, claim.FinalTicks, g.ahead()); err != nil {
		return nil, err
	}
	settings := g.settings
	settings.MatchSettings = was.MatchSettings
	h := newHost(g.Local, settings)
	h.machine, h.identity = g.dialer.machine, g.dialer.machine
	h.useLogs(g.logs)
	h.watch, h.locals, h.firstLocal, h.worldsPacked, h.starters = g.watch, g.Players, was.firstSeat, ownWorld, was.joined
	h.epoch, h.takeover = nextEpoch(claim.Epoch), takeover{claim.Epoch, claim.FinalTicks, g.watch.now + keepInput}
	_, h.clock = g.World.Counts()
	h.enter(gathering)
	h.inherit(&was.seating)
	for i := range g.Players {
		h.seatSelf(was.firstSeat+i, was.seats[was.firstSeat].seated && g.hasAllRecords)
		if g.hasAllRecords {
			g.own[i].MoveTo(&h.logs[was.firstSeat+i])
		}
	}
	if !g.hasAllRecords {
		g.Restarts++
	}
	if g.silence.length > silentAfter {
		g.emit(Event{Kind: HostBack})
	}
	g.emit(Event{Kind: HostChanged})
	h.beginHashes()
	return h, nil
}

// inherit expects the machines that had seats, and empties the other seats.
func (h *Host) inherit(s *seating) {
	for seat, p := range s.seats[:h.seats] {
		if p.seatedAt > h.takeover.tick { // that has not happened after all
			continue
		}
		h.lastOccupant[seat], h.seatedAt[seat] = p.occupant, p.seatedAt
		if p.players == 0 && p.isHost && !h.isLocal(seat) && h.owner(seat) == nil {
			h.emit(Event{Kind: Gone, Player: seat})
		}
		if p.players == 0 || h.isLocal(seat) {
			continue
		}
		m := newMember(p.occupant, p.players)
		m.firstSeat, m.state, m.inputAt, m.hasPlayed = seat, needsWorld, h.clock, true
		switch {
		case !p.seated:
		case h.World.IsPresent(seat) && !p.isHost:
			m.presence = present
		default:
			m.presence = absent
		}
		h.members = append(h.members, m)
	}
	for seat := range h.seats {
		if m := h.owner(seat); h.World.IsPresent(seat) && !h.isLocal(seat) && (m == nil || m.presence != present) {
			h.addSeatChange(seat, inputs.Leave)
		}
	}
	for _, n := range s.banned {
		if n != (machineID{}) {
			h.ban(n, End(Removed, "a previous host removed this machine from the match"))
		}
	}
}

// seatSelf makes a new host's player present. If continues is true, their records follow those in the log.
func (h *Host) seatSelf(seat int, continues bool) {
	switch {
	case h.lastOccupant[seat] != h.self() || !continues:
		h.occupy(seat, h.self())
	case !h.World.IsPresent(seat):
		h.addSeatChange(seat, inputs.Return)
	}
}

// mayResume reports whether a guest of the last host can resume from the world that it has.
func (h *Host) mayResume(known *member, q *request) bool {
	expected := known != nil && known.link == nil && known.state != kicked && known.players == q.players
	return (expected || known == nil && q.players == 0) &&
		q.epoch != 0 && q.epoch == h.takeover.epoch && q.finalTicks <= h.takeover.tick && h.hasInputFrom(q.finalTicks)
}

// resume sends such a guest the input from a tick on.
func (h *Host) resume(m, earlier *member, tick int64) {
	if earlier != nil {
		m.presence, m.hasPlayed, m.inputAt = earlier.presence, true, earlier.inputAt
		h.drop(earlier)
	}
	if h.members = append(h.members, m); !h.Feed.Hashes.IsOn() {
		h.beginHashes()
	}
	for i := range m.players {
		m.received[i].Taken = h.logs[m.firstSeat+i].CountFrom(tick)
	}
	h.beginSync(m, &packedWorld{number: ownWorld, tick: tick})
}

// SetUnconfirmedFor sets how long the host has gone without confirmation that it is still the host. If all
// its guests fell silent at about that time, they may have elected another, so its clock waits.
func (h *Host) SetUnconfirmedFor(length time.Duration) {
	heardWithin := func(limit time.Duration) bool {
		return h.find(func(m *member) bool { return m.state != kicked && !m.silence.isOver(limit) }) != nil
	}
	h.maybeReplaced = length > 0 && !heardWithin(silentAfter) && heardWithin(length+linkLife)
}

// StepDown returns the guest that a host becomes when another machine has taken over.
func (h *Host) StepDown() *Guest {
	g := newGuest(h.Local, h.settings, 0)
	g.dialer.machine, g.watch, g.betweenHosts = h.identity, h.watch, true
	if h.logs != nil {
		g.stage, g.status.MatchSettings = Loading, h.settings.MatchSettings
		g.known = status{MatchSettings: h.settings.MatchSettings, joined: h.starters, firstSeat: h.firstLocal, seating: h.seating()}
	}
	return g
}
