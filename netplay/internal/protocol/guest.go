package protocol

import (
	"cmp"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// A Guest is the role that follows the host.
type Guest struct {
	*Local
	settings Settings
	watch    stopwatch
	dialer   dialer
	stream   wire.Stream
	silence  silence
	ending   *Ending

	stage   Stage
	leaving bool
	leftFor time.Duration

	status        status
	statusNumber  int64
	mustAckStatus bool // the host resent its status, so acknowledge it again

	logs    []inputs.Log        // the host's, of each seat
	own     []inputs.GuestInput // of each player here
	checker inputs.Player
	usedTo  int64 // the world has confirmed the ticks before this one

	clock   follower
	world   int64  // the number of the world that it resumed from
	arrived []byte // the latest world message, until it is used

	repair   *guestRepair
	report   []byte // the latest, until it is used
	reportOf int64  // which repair
	desync   *desync.Error

	// For host migration.
	known            status // the last status that matched the current world
	epoch, prevEpoch uint64 // the epoch of its input from epochStart on, and before
	epochStart       int64
	betweenHosts     bool // it has detached from one host, and has no status from the next
	hasAllRecords    bool // it still holds every local record that the host had not confirmed
	resuming         bool // the next host's first sync resumes from this guest's world
}

// NewGuest returns a guest that connects to a host.
func NewGuest(local *Local, settings Settings, host Peer) (*Guest, error) {
	g := newGuest(local, settings, host)
	return g, g.SetKeys(settings.Secret, settings.Identity)
}

func newGuest(local *Local, settings Settings, host Peer) *Guest {
	g := &Guest{Local: local, settings: settings, checker: inputs.NewChecker(settings.Rules.actionCount)}
	g.dialer.host = host
	g.dialer.startAgain()
	g.forgetHost()
	return g
}

// SetKeys is part of Role.
func (g *Guest) SetKeys(secret, identity string) (err error) {
	g.dialer.machine, err = wire.NewMachine(identity, secret)
	return err
}

// forgetHost starts again with a host that knows nothing of this machine.
func (g *Guest) forgetHost() {
	g.stream, g.status, g.statusNumber = wire.Stream{Limit: 2 * MaxWorld}, status{MatchSettings: g.status.MatchSettings, end: ticks.Max}, 0
	g.stage, g.own, g.arrived, g.repair, g.reportOf = min(g.stage, Loading), nil, nil, nil, 0
}

// Prepare is part of Role.
func (g *Guest) Prepare(now time.Duration) error {
	elapsed := g.watch.lap(now)
	g.dialer.age += elapsed
	if g.leaving {
		g.leftFor += elapsed
	}
	waited := min(elapsed, silentAfter) // in a stall of its own, it has asked the host nothing
	if err := g.watchHost(waited); err != nil {
		return err
	}
	for i := range g.own {
		g.own[i].Follow(&g.logs[g.status.firstSeat+i])
	}
	if g.leaving {
		return nil
	}
	if err := g.readStream(); err != nil {
		return err
	}
	if g.stage < CatchingUp {
		return g.whyEnded()
	}
	if g.clock.waited += waited; !g.clock.isSet && g.clock.waited > g.wait() && !g.silence.isOver(time.Second) {
		return End(TooFar, "the round trip to the host is over %v, which is the limit", wire.MaxRoundTrip)
	}
	return nil
}

func (g *Guest) wait() time.Duration { return cmp.Or(g.settings.StartWithin, 10*time.Second) }

// watchHost deals with the host's silence.
func (g *Guest) watchHost(elapsed time.Duration) error {
	admitted := g.dialer.link != nil || g.betweenHosts
	wasSilent := g.silence.length > silentAfter
	g.silence.add(elapsed)
	switch isSilent := g.silence.length > silentAfter; {
	case g.status.Seats == 0:
	case isSilent && !wasSilent:
		g.emit(Event{Kind: HostSilent})
	case wasSilent && !isSilent:
		g.emit(Event{Kind: HostBack})
	}
	timeout := exact.Add(g.status.AbsentAfter, g.status.ReturnWithin)
	if g.stage == Waiting {
		timeout = g.wait()
	}
	switch {
	case !g.silence.isOver(timeout):
		return nil
	case !admitted && g.MigratesHost:
		return End(NoAnswer, "the host's game has not answered in %v; it may be paused", timeout)
	case !admitted:
		return End(NoAnswer, "the host has not answered in %v; check its address, firewall and port forwarding", timeout)
	}
	return End(HostLost, "the host has been silent for %v", g.silence.length.Round(time.Second))
}

// whyEnded returns why the match is over for this machine, once there is no more of it to come.
func (g *Guest) whyEnded() error {
	confirmed, _ := g.World.Counts()
	switch {
	case g.ending != nil:
		if g.ending.Reason == OutOfStep {
			g.ending.Desync = g.desync
		}
		return g.ending
	case g.status.end == ticks.Max, g.MigratesHost && !g.silence.isOver(migrateWithin):
		return nil
	case g.status.number == 0,
		g.stage >= CatchingUp && confirmed >= g.status.end && g.world == g.status.world,
		g.silence.isOver(Linger/2) && (g.stage < CatchingUp || confirmed >= shortest(g.logs)):
		return End(HostClosed, "the host closed the session")
	}
	return nil
}

// beginSync drops all input, and waits for the sync's world.
func (g *Guest) beginSync() {
	s := &g.status
	if len(g.logs) != s.Seats {
		g.logs, g.Feed.Logs = make([]inputs.Log, s.Seats), make([]*inputs.Log, s.Seats)
	}
	if g.own == nil {
		g.own = make([]inputs.GuestInput, g.Players)
	}
	for seat := range g.logs {
		g.logs[seat].Reset(s.start)
		g.Feed.Logs[seat] = &g.logs[seat]
	}
	for i := range g.own {
		g.own[i].Restart(s.start, s.before[i], s.taken[i])
		g.Feed.Logs[s.firstSeat+i] = &g.own[i].View
	}
	g.stage, g.usedTo, g.clock, g.repair = Loading, s.start, follower{}, nil
}

// useWorld resumes from the world that the host's status names, if it has arrived.
func (g *Guest) useWorld() error {
	s := &g.status
	number, _, packed := readWorldStart(g.arrived)
	repairs := g.stage >= CatchingUp && g.world != s.world && g.repair != nil && g.repair.evidence != nil
	if s.number == 0 || g.stage != Loading && !repairs || s.world != 0 && number != s.world {
		return nil
	}
	from, tick, err := s.hashFrom, s.start, error(nil)
	switch {
	case s.world == 0:
		err = g.World.Begin(s.Seed, s.Seats, s.joined)
	case repairs:
		tick, err = g.World.Import(unpack(packed), s.Seats, s.goodTo)
	default:
		tick, err = g.World.Import(unpack(packed), s.Seats, -1)
	}
	switch {
	case err != nil:
		return err
	case repairs:
		from = tick
	case tick != s.start:
		return End(OtherVersion, "the host sent a world at tick %d, but input that starts at tick %d", tick, s.start)
	default:
		g.stage, g.epoch, g.epochStart = CatchingUp, s.epoch, 0
		g.Worlds++
	}
	g.world, g.arrived = s.world, nil
	g.Feed.Hashes.Begin(from, int64(s.HashEvery))
	return nil
}

// Progress is part of Role.
func (g *Guest) Progress() Progress {
	p := Progress{
		MatchSettings: g.status.MatchSettings, Stage: g.stage, FirstSeat: g.status.firstSeat, Joined: g.status.joined,
		Restarts: g.Restarts, Worlds: g.Worlds, Connected: !g.silence.isOver(reconnectAfter), HostSilentFor: g.silence.length,
	}
	if _, size, packed := readWorldStart(g.stream.Partial()); size > 0 {
		p.Loaded = float64(len(packed)) / float64(size)
	}
	return p
}

// Wants is part of Role.
func (g *Guest) Wants(local int, tick int64) bool { return g.own[local].Wants(tick) }

// Add is part of Role.
func (g *Guest) Add(local int, tick int64, record []byte) {
	if local < len(g.own) {
		g.own[local].Add(tick, record)
	}
}

// ahead returns how many ticks may be guessed. Input takes one prediction's time to reach the host, and another to come back.
func (g *Guest) ahead() int64 {
	if g.Players == 0 || g.status.Prediction == 0 {
		return 0
	}
	return 2*g.Feed.In(g.status.Prediction) + 2
}

// ClockLimit is part of Role.
func (g *Guest) ClockLimit() int64 {
	if g.Players == 0 || g.stage != Playing {
		return ticks.Max
	}
	return shortest(g.logs) + g.ahead()
}

// Advance is part of Role. It sets the loop's clock.
func (g *Guest) Advance(int64) (until, final, ahead int64) {
	g.clock.follow(g.Loop, &g.Feed.Grid, g.watch.now, g.lag())
	if _, next := g.World.Counts(); !g.clock.isSet {
		_ = g.Loop.SetTick(next) // it is in range
	}
	until, final, ahead = g.Loop.Position().Tick, shortest(g.logs), g.ahead()
	if g.status.end != ticks.Max {
		until = g.status.end
	}
	if g.repair != nil && g.repair.evidence == nil {
		final = min(final, g.repair.checkAt)
	}
	return min(until, g.status.end), final, ahead
}

// Ran is part of Role.
func (g *Guest) Ran() error {
	confirmed, next := g.World.Counts()
	clock, final := g.Loop.Position().Tick, shortest(g.logs)
	if g.stage == CatchingUp && g.clock.isSet && next >= min(clock, final) && clock-final <= g.ahead()+g.Feed.In(maxBehind) {
		g.stage = Playing
	}
	g.known = g.status
	needed := min(g.World.Needs(), confirmed-g.Feed.In(keepInput))
	if r := g.repair; r != nil {
		if r.evidence == nil && confirmed >= r.checkAt {
			r.evidence = &evidence{g.Feed.Hashes, g.World.Fields()}
		}
		needed = min(needed, r.checkAt)
	}
	g.usedTo = confirmed
	for seat := range g.logs {
		g.logs[seat].Forget(needed)
		g.Feed.Logs[seat].Forget(needed)
	}
	return g.whyEnded()
}

// Leave is part of Role.
func (g *Guest) Leave() { g.leaving = true }

// Gone is part of Role.
func (g *Guest) Gone() bool {
	return g.dialer.link == nil || g.ending != nil || g.status.end != ticks.Max || g.leftFor > Linger || g.silence.isOver(linkLife)
}

// LinkStats is part of Role.
func (g *Guest) LinkStats() (own wire.LinkStats, longest time.Duration) {
	if g.dialer.link != nil {
		own = g.dialer.link.LinkStats
	}
	return own, g.status.longestTrip
}
