package netplay

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/replay"
)

// An Event is something about the session that a game may want to show.
type Event struct {
	Kind   EventKind
	Player int   // for Joined, Absent, Returned, Gone and Desynced; -1 there for a spectator
	Tick   int64 // for Joined, Absent and Returned, the same on every machine
	Err    error // for Desynced, a *DesyncError
}

// An EventKind says what has happened.
type EventKind string

// The kinds of event.
const (
	Started  EventKind = "started"  // there is a world
	Loaded   EventKind = "loaded"   // there is another: the host has loaded, or this machine was far behind
	Joined   EventKind = "joined"   // a new person has taken a seat in mid-game
	Absent   EventKind = "absent"   // the match goes on without a player
	Returned EventKind = "returned" // and with them again

	Gone     EventKind = protocol.Gone     // on the host: a player has left or stayed away, and the seat is free
	Desynced EventKind = protocol.Desynced // on the host and that guest: its world differed; see DesyncError

	HostSilent  EventKind = protocol.HostSilent // on a guest: nothing has come for a second
	HostBack    EventKind = protocol.HostBack
	HostChanged EventKind = protocol.HostChanged // in a match by a link: another machine has taken over, perhaps this one
)

// String returns a line for a log.
func (e Event) String() string {
	switch e.Kind {
	case Joined, Absent, Returned:
		return fmt.Sprintf("player %d %s at tick %d", e.Player, e.Kind, e.Tick)
	case Gone:
		return fmt.Sprintf("player %d gone", e.Player)
	case Desynced:
		return fmt.Sprint(e.Err)
	default:
		return string(e.Kind)
	}
}

// Events yields the events of the last update.
func (s *Session[W, A]) Events() iter.Seq[Event] { return slices.Values(s.told) }

// tell adds an event, unless a flood of them is waiting.
func (s *Session[W, A]) tell(e Event) {
	if len(s.events) < 256 {
		s.events = append(s.events, e)
	}
}

func (s *Session[W, A]) tellPresence(seat int, tick int64, p sim.Player[A]) {
	kind := Absent
	if p.Joined {
		kind = Joined
	} else if p.Present {
		kind = Returned
	}
	s.tell(Event{Kind: kind, Player: seat, Tick: tick})
}

// Stats describes how a session is running on one machine.
type Stats struct {
	Present        int  // players who are there, before the start too
	Players, Seats int  // as in the host's Config
	Hosting        bool // this machine is the host
	Alone          bool // and has no guests, so that the game may pause or go back

	// On the host, these are of the worst connection to a player.
	RoundTrip time.Duration
	Loss      float64 // the share of recent incoming packets

	Delay     time.Duration // of local input
	Predicted int64         // ticks of the world that are not confirmed
	Behind    int64         // ticks that the world has yet to catch up
	Stalled   bool          // game time is waiting for input, or for the host
	Loading   bool          // a guest waits for the host's world
	Loaded    float64       // the share of it that has come

	// Totals since the start.
	Rollbacks, TicksRunAgain, Stalls int64
	PacketsSent, BytesSent           int64
}

// Stats returns the statistics as of the last update.
func (s *Session[W, A]) Stats() Stats { return s.stats }

// publish copies out what the game may read without the lock.
func (s *Session[W, A]) publish() {
	for _, e := range s.local.Events {
		event := Event{Kind: EventKind(e.Kind), Player: e.Player}
		if e.Desync != nil {
			event.Err = (*replay.DesyncError)(e.Desync)
		}
		s.tell(event)
	}
	s.local.Events = s.local.Events[:0]
	if !s.succession.standingIn {
		s.told, s.events = s.events, s.told[:0]
	}

	path, _ := s.role.Path()
	t, place := &s.stats, &s.place
	t.Present, t.Players, t.Seats, t.RoundTrip, t.Loss = place.Joined, place.Players, place.Seats, path.RoundTrip, path.Loss
	t.Delay = time.Duration(s.people.delay) * s.local.Feed.Period()
	t.Hosting, t.Loading, t.Loaded = s.host != nil, place.Stage == protocol.Loading, place.Loaded
	t.Alone = s.host != nil && s.host.IsAlone()
	if confirmed, next := s.sim.Counts(); s.World() != nil {
		t.Present, t.Predicted, t.Behind = s.sim.Present(), next-confirmed, max(s.clock.next-next, 0)
		t.Rollbacks, t.TicksRunAgain = s.sim.Rollbacks, s.sim.Reruns
	}
}
