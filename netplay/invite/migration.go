package invite

import (
	"math"
	"time"

	"github.com/steady-go/steady/netplay/internal/migration"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A hostState is what a conn knows about who the host is.
type hostState struct {
	record        signaling.HostRecord
	recordAt      time.Time
	hasRecord     bool      // this connection to the server has received the record
	confirmedAt   time.Time // when the server was last known to take this machine for the host
	generation    int64
	candidacyTerm int64 // the term for which it has sent its candidacy
	lostAt        time.Time

	report       migration.Status
	reportedAt   time.Time
	keptUpAt     time.Time // its last frame, leaving out those that were late in a hidden tab
	inBackground bool
	playedAt     time.Time // when its game was last part of the match
	hasMetHost   bool
	failure      error
}

const (
	// hostLostAfter is how long the host has to be silent before the server is asked about it. With the
	// second that the server takes, a host is replaced after 2.5 s.
	hostLostAfter = 1500 * time.Millisecond
	// unconfirmedAfter is when a host that hears nothing from the server suspects that it has been replaced.
	// That is sooner than it can be.
	unconfirmedAfter = signaling.PingEvery * 9 / 5
	// hungAfter is when a host whose game runs no frames gives way to a guest.
	hungAfter = 5 * time.Second
	// A host in a hidden tab gives way after starvedAfter of frames that are each over lateFrame apart, as when the
	// browser gives it too little processor time. Any later, it could no longer keep its connection to the server.
	starvedAfter, lateFrame = 2 * time.Second, 300 * time.Millisecond
	// resignTime is how long a host that leaves waits for the server to take that in.
	resignTime = time.Second
)

// Attach is part of migration.Coordinator.
func (c *conn) Attach(backgroundFrame func(time.Duration)) (secret, identity string) {
	c.backgroundFrame = backgroundFrame
	return c.saved.Secret, c.saved.Identity
}

// Assignment is part of migration.Coordinator.
func (c *conn) Assignment() migration.Assignment {
	c.mu.Lock()
	defer c.mu.Unlock()
	assignment := migration.Assignment{Generation: c.generation, Err: c.failure}
	switch host := c.peers[c.record.Host]; {
	case c.record.Term == 0:
	case c.record.Host == 0:
		assignment.Role = migration.Electing
	case c.record.Host == c.self:
		assignment.Role = migration.Host
	case !c.report.Hosts || !host.heardAt().IsZero(): // a host gives way only to one that is alive
		assignment.Role = migration.Guest
	}
	if assignment.Role == migration.Host && c.hasRecord {
		c.confirmedAt = c.heardAt
	}
	if unconfirmed := time.Since(c.confirmedAt); !c.confirmedAt.IsZero() && !c.isOver && (unconfirmed > unconfirmedAfter || assignment.Role != migration.Host) {
		assignment.UnconfirmedFor = unconfirmed
	}
	return assignment
}

// SetStatus is part of migration.Coordinator.
func (c *conn) SetStatus(report migration.Status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !report.InBackground || time.Since(c.reportedAt) < lateFrame {
		c.keptUpAt = time.Now()
	}
	c.report, c.reportedAt, c.inBackground = report, time.Now(), report.InBackground
	c.hasMetHost = c.hasMetHost || report.Connected
	if report.Hosts && c.record.Host == c.self && time.Since(c.heardAt) < signaling.PingAloneEvery+time.Second {
		c.saved.HadGuests = report.HasGuests
	}
	if report.HasWorld && report.Connected && !report.Loading && (!report.Hosts || c.record.Host == c.self) {
		c.playedAt = c.reportedAt
	}
	c.saved.HadGuests = c.saved.HadGuests || !report.Hosts
	if report.IsOver && c.closed == nil {
		go c.Close() //nolint:errcheck // it never fails
	}
	if c.record.Term == 0 || c.record.Host != 0 || report.Generation != c.generation || c.candidacyTerm == c.record.Term {
		return
	}
	claim := signaling.Claim{Epoch: report.Epoch, FinalTicks: report.FinalTicks}
	if report.Plays {
		claim.Priority += 2
	}
	if !report.InBackground {
		claim.Priority++
	}
	c.candidacyTerm = c.record.Term
	c.send(signaling.Message{Kind: signaling.Candidacy, HostRecord: c.record, CanHost: c.canHost(), Claim: claim})
}

func (s *hostState) canHost() bool { return s.report.HasWorld || s.report.Hosts }

// behind returns how long this machine's game has not been part of the match. A page that has opened its link
// again after a reload has none of the match, unless it was alone.
func (c *conn) behind() time.Duration {
	switch {
	case !c.playedAt.IsZero():
		return time.Since(c.playedAt)
	case c.report.Hosts && !c.saved.HadGuests:
		return 0
	}
	return math.MaxInt64
}

// failIfNotJoined ends the session of a guest that is not in the match yet.
func (s *hostState) failIfNotJoined(why error) {
	if !s.canHost() && s.failure == nil {
		s.failure = why
	}
}

// handle takes a message from the server.
func (c *conn) handle(message signaling.Message) {
	switch message.Kind {
	case signaling.HostIs:
		if !c.hasRecord && message.Term > 0 || message.Term > c.record.Term {
			c.setRecord(message.HostRecord)
		}
	case signaling.Probe:
		hearsHost := time.Since(c.hostHeardAt()) < time.Second
		c.send(signaling.Message{Kind: signaling.ProbeReply, HostRecord: c.record, CanHost: c.canHost(), HearsHost: hearsHost, Behind: c.behind()})
	case signaling.NoHost:
		c.handleNoHost(message.Host == 0)
	default:
	}
}

// handleNoHost handles a room in which no machine could be the host. The last host has left, or is only
// silent.
func (c *conn) handleNoHost(hostHasLeft bool) {
	switch {
	case hostHasLeft && c.hasMetHost:
		c.failIfNotJoined(protocol.End(protocol.HostClosed, "the host closed the session"))
	case time.Since(c.began) < tryFor:
	case hostHasLeft:
		c.failIfNotJoined(protocol.End(protocol.BadLink, "nobody is in this match any more; ask for a new link"))
	default:
		c.failIfNotJoined(protocol.End(protocol.NoAnswer, "the host is offline; try again in a moment, or ask for a new link"))
	}
}

func (c *conn) setRecord(record signaling.HostRecord) {
	if record.Host != c.record.Host || c.record.Term == 0 {
		c.generation++
		c.dropPeers()
	}
	if !c.hasRecord {
		c.candidacyTerm = 0
	}
	c.record, c.recordAt, c.hasRecord, c.serverErr = record, time.Now(), true, nil
	if record.Host != 0 && record.Host != c.self {
		c.peer(record.Host).failedDials = 0 // the network may be another
		c.checkPeers()
	}
}

// watchHost asks the server about a host that is silent, or an election that does not finish.
// A host whose own game has stopped, or cannot keep up, resigns.
func (c *conn) watchHost() {
	patience := hungAfter
	if c.inBackground {
		patience = starvedAfter
	}
	if guests := c.guests(); c.report.HasGuests && len(guests) > 0 && time.Since(c.keptUpAt) > patience {
		c.askToResign(guests)
	}
	heardAt, limit := c.hostHeardAt(), hostLostAfter
	if heardAt.IsZero() {
		heardAt, limit = c.recordAt, hostLostAfter/2
	}
	if c.hasRecord && c.record.Host != c.self && time.Since(heardAt) > limit && time.Since(c.lostAt) > 400*time.Millisecond {
		c.lostAt = time.Now()
		c.send(signaling.Message{Kind: signaling.HostLost, HostRecord: c.record})
	}
}

// hostHeardAt returns when the host was last heard, or the zero time. A connection keeps itself alive while its game
// hangs, and that no longer counts once the host should have resigned.
func (c *conn) hostHeardAt() time.Time {
	if min(c.report.HostSilentFor, time.Since(c.recordAt)) > hungAfter+resignTime {
		return time.Time{}
	}
	return c.peers[c.record.Host].heardAt()
}

// guests returns the machines that a host hears.
func (c *conn) guests() (heard []signaling.ID) {
	for id, p := range c.peers {
		if c.record.Host == c.self && time.Since(p.heardAt()) < time.Second {
			heard = append(heard, id)
		}
	}
	return heard
}

// askToResign may be called until it has worked, as it fails while another election is under way.
func (c *conn) askToResign(guests []signaling.ID) {
	if time.Since(c.lostAt) > resignTime/5 {
		c.lostAt = time.Now()
		c.send(signaling.Message{Kind: signaling.Resign, HostRecord: c.record, Guests: guests})
	}
}

// resign has the server choose another host, if this is the one, and reports whether there were guests. With
// none, the link ends only if this machine leaves for good.
func (c *conn) resign(forGood bool) (hasGuests bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	guests := c.guests()
	for began := time.Now(); (forGood || len(guests) > 0) && c.record.Host == c.self && c.outgoing != nil && time.Since(began) < resignTime; {
		c.askToResign(guests)
		c.mu.Unlock()
		time.Sleep(10 * time.Millisecond)
		c.mu.Lock()
	}
	return len(guests) > 0
}
