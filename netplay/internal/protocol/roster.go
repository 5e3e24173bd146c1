package protocol

import (
	"slices"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// linkLife is how long packets go to a silent address.
const linkLife = 2 * time.Second

// A member is a guest, as the host knows it.
type member struct {
	id         machineID
	run        wire.Nonce
	admission  int64
	arithmetic desync.Arithmetic
	players    int
	firstSeat  int

	peer    Peer
	cookie  wire.Cookie
	answer  []byte     // to its join, until it shows that it has that
	link    *wire.Link // nil while a new host waits for it to connect
	stream  wire.Stream
	silence silence

	state    memberState
	presence presence
	inputAt  int64 // the last tick at which its input was coming
	kickedAt time.Duration

	hasPlayed bool // in this run of its game or the last
	resumed   bool // it kept the world that it had under the previous host

	status             status
	statusNumber, seen int64

	senders  [ticks.MaxSeats]inputs.Sender
	received [ticks.MaxSeats]inputs.ReceivedInput // of its players
	moved    bool                                 // its time has gone on since the last update
	leaving  bool
	byInput  bool // the world could not be saved for it, so it catches up by input however far

	check           hashCheck
	repair          *repair
	worlds, repairs rateLimit
}

type memberState uint8

const (
	inLobby    memberState = iota
	needsWorld             // it is sent no input until it has been given one
	synced                 // it gets all input from some tick on
	playing                // and has sent its own in this sync
	kicked                 // it has no seats, and is being told why
)

// A presence is the state of a member's players, as ticks see it.
type presence uint8

const (
	notYet presence = iota // this run of its game has not played
	present
	absent
)

func newMember(who machineID, players int) *member {
	m := &member{id: who, players: players, worlds: rateLimit{burst: 4, every: 5 * time.Second}, repairs: rateLimit{burst: maxRepairs, every: repairEvery}}
	m.stream.Limit = maxFindings
	return m
}

func (m *member) isConnected() bool { return m.link != nil && !m.silence.isOver(linkLife) }
func (m *member) hasSync() bool     { return m.state == synced || m.state == playing }
func (m *member) hasSeats() bool    { return m.players > 0 && m.state != kicked }

// neverPlayed reports whether a member has sent no input yet. Its seats are not kept if it falls silent.
func (m *member) neverPlayed() bool { return !m.hasPlayed }

// A roster is who has which seat.
type roster struct {
	members []*member // in the order of joining
	// The number of the host's own players, and the first of their seats.
	locals, firstLocal int
	seats              int
	lastOccupant       [ticks.MaxSeats]machineID // who last played in each
	seatedAt           [ticks.MaxSeats]int64     // the tick after the seat change that seated them
	banned             []ban
}

func (r *roster) isLocal(seat int) bool { return seat >= r.firstLocal && seat < r.firstLocal+r.locals }

// A ban is a machine that may not join again, and why.
type ban struct {
	id  machineID
	why *Ending
}

const maxBanned = 256

func (r *roster) ban(who machineID, why *Ending) {
	r.banned = append(r.banned[max(len(r.banned)-maxBanned+1, 0):], ban{who, why})
}

func (r *roster) whyBanned(who machineID) *Ending {
	if i := slices.IndexFunc(r.banned, func(b ban) bool { return b.id == who }); i >= 0 {
		return r.banned[i].why
	}
	return nil
}

func (r *roster) find(is func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, is); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *roster) drop(m *member) {
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
}

// owner returns the member that has a seat in a match that has started, or nil.
func (r *roster) owner(seat int) *member {
	return r.find(func(m *member) bool { return m.hasSeats() && seat >= m.firstSeat && seat < m.firstSeat+m.players })
}

func (r *roster) seatsTaken() int {
	taken := r.locals
	for _, m := range r.members {
		if m.hasSeats() {
			taken += m.players
		}
	}
	return taken
}

// freeSeats returns the first of count adjacent free seats, or −1. It prefers seats that the machine had
// before, and then seats that were never used, since a previous occupant might return.
func (r *roster) freeSeats(who machineID, count int) int {
	best, bestScore := -1, -1
	for first := 0; first+count <= r.seats; first++ {
		score := 0
		for seat := first; seat < first+count; seat++ {
			switch {
			case r.owner(seat) != nil || r.isLocal(seat):
				score = -1000
			case r.lastOccupant[seat] == who:
				score += 10
			case r.lastOccupant[seat] == (machineID{}):
				score++
			}
		}
		if score > bestScore {
			best, bestScore = first, score
		}
	}
	return best
}

// makeRoomToWatch reports whether one more may watch. It drops a spectator who is not connected, if it has to.
func (r *roster) makeRoomToWatch(limit int) bool {
	watching := 0
	for _, m := range r.members {
		if m.players == 0 {
			watching++
		}
	}
	if watching < limit {
		return true
	}
	away := r.find(func(m *member) bool { return m.players == 0 && (!m.isConnected() || m.state == kicked) })
	r.drop(away)
	return away != nil
}

// worstStats returns the worst of each measure over the players' links, leaving out except.
func (r *roster) worstStats(except *member) (worst wire.LinkStats) {
	for _, m := range r.members {
		if m != except && m.hasSeats() && m.isConnected() {
			worst.RoundTrip, worst.Spread = max(worst.RoundTrip, m.link.RoundTrip), max(worst.Spread, m.link.Spread)
			worst.Loss, worst.Trips = max(worst.Loss, m.link.Loss), max(worst.Trips, m.link.Trips)
		}
	}
	return worst
}
