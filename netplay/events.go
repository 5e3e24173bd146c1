package netplay

import (
	"fmt"
	"iter"
	"slices"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/sim"
)

// An Event is something about the session that a game may want to show.
type Event struct {
	Kind   EventKind
	Player int   // for Joined, Absent, Returned, Gone and Desynced; -1 if a spectator desynced
	Tick   int64 // for Joined, Absent and Returned, the same on every machine
	Err    error // for Desynced, a *replay.DesyncError
}

// An EventKind says what has happened.
type EventKind string

// The kinds of event.
const (
	Started  EventKind = "started"  // the match has started, and World is no longer nil
	Loaded   EventKind = "loaded"   // the world was replaced: the host loaded a save, or this machine fell far behind
	Joined   EventKind = "joined"   // a new person has taken a seat in mid-game
	Absent   EventKind = "absent"   // the match continues without a player
	Returned EventKind = "returned" // an absent player is back

	Gone     EventKind = protocol.Gone     // on the host: a player has left or stayed away, and the seat is free
	Desynced EventKind = protocol.Desynced // on the host and the guest concerned: the guest's world differed; see Event.Err

	HostSilent  EventKind = protocol.HostSilent  // on a guest: nothing has arrived from the host for a second
	HostBack    EventKind = protocol.HostBack    // on a guest: packets arrive again after HostSilent
	HostChanged EventKind = protocol.HostChanged // with package invite: another machine is now the host, perhaps this one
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
func (s *Session[W, A]) Events() iter.Seq[Event] { return slices.Values(s.events) }

// emit adds an event. Past 256 waiting events it is dropped, which bounds memory.
func (s *Session[W, A]) emit(e Event) {
	if len(s.newEvents) < 256 {
		s.newEvents = append(s.newEvents, e)
	}
}

func (s *Session[W, A]) emitPresence(seat int, tick int64, p sim.Player[A]) {
	kind := Absent
	if p.Joined {
		kind = Joined
	} else if p.Present {
		kind = Returned
	}
	s.emit(Event{Kind: kind, Player: seat, Tick: tick})
}
