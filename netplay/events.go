package netplay

import (
	"fmt"
	"iter"
	"slices"
	"time"
)

// An Event is something about the match that a game may want to show.
type Event struct {
	Kind   EventKind
	Player int   // for Absent, Returned, Gone and Desynced; -1 there for a spectator
	Tick   int64 // for Absent and Returned, the same on every machine
	Err    error // for Desynced, a *DesyncError
}

// An EventKind says what has happened.
type EventKind string

// The kinds of event.
const (
	Started  EventKind = "started"
	Absent   EventKind = "absent"   // the match goes on without a player
	Returned EventKind = "returned" // and with them again

	Gone     EventKind = "gone"     // on the host: a player has left, or may no longer come back
	Desynced EventKind = "desynced" // on the host: a guest's world differs, and it is out of the match

	HostSilent EventKind = "host silent" // on a guest: nothing has come for a second
	HostBack   EventKind = "host back"
)

// String returns a line for a log.
func (e Event) String() string {
	switch e.Kind {
	case Absent, Returned:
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

// Stats describes how a match is running on one machine.
type Stats struct {
	Present, Players int // how many are there, before the start too, and how many the match has

	// On the host, these are of the worst connection to a player.
	RoundTrip time.Duration
	Loss      float64 // the share of recent incoming packets

	Delay     time.Duration // of local input
	Predicted int64         // ticks of the world that are not confirmed
	Behind    int64         // ticks that the world has yet to catch up
	Stalled   bool          // game time is waiting for input

	// Totals since the start.
	Rollbacks, TicksRunAgain, Stalls int64
	PacketsSent, BytesSent           int64
}

// Stats returns the statistics as of the last update.
func (s *Session[W, A]) Stats() Stats { return s.stats }

// publish copies out what the game may read without the lock.
func (s *Session[W, A]) publish() {
	s.told, s.events = s.events, s.told[:0]
	path, _ := s.role.path()
	t := &s.stats
	t.Present, t.Players, t.RoundTrip, t.Loss = s.joined, s.config.Players, path.RoundTrip, path.Loss
	t.Delay = time.Duration(s.delay.ticks) * s.grid.period()
	if w := s.world; w != nil {
		t.Predicted, t.Behind, t.Rollbacks, t.TicksRunAgain = w.next-w.confirmed, max(s.clock-w.next, 0), w.rollbacks, w.reruns
		for _, present := range w.present {
			t.Present -= int(byteOf(!present))
		}
	}
}
