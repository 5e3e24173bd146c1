package netplay

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/replay"
)

// Stats describes how a session is running on one machine.
type Stats struct {
	Present        int  // players who are there, before the start too
	Players, Seats int  // as in the host's Config
	Hosting        bool // this machine is the host, and so may Load and Remove
	Alone          bool // it is the host and has no guests, so the game may pause or rewind

	// On the host, these describe the worst connection to a player.
	RoundTrip time.Duration
	Loss      float64 // the fraction of recent incoming packets that were lost

	Delay     time.Duration // of local input
	Predicted int64         // ticks of the world that are not confirmed
	Behind    int64         // ticks that the world has yet to catch up
	Stalled   bool          // game time is waiting for input, or for the host
	Loading   bool          // a guest waits for the host's world
	Loaded    float64       // the fraction of that world that has arrived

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
		s.emit(event)
	}
	s.local.Events = s.local.Events[:0]
	if !s.migration.inBackground {
		s.events, s.newEvents = s.newEvents, s.events[:0]
	}

	path, _ := s.role.LinkStats()
	t, progress := &s.stats, &s.progress
	t.Present, t.Players, t.Seats, t.RoundTrip, t.Loss = progress.Joined, progress.Players, progress.Seats, path.RoundTrip, path.Loss
	t.Delay = time.Duration(s.players.delay) * s.local.Feed.Period()
	t.Hosting, t.Loading, t.Loaded = s.host != nil, progress.Stage == protocol.Loading, progress.Loaded
	t.Alone = s.host != nil && s.host.IsAlone()
	if confirmed, next := s.sim.Counts(); s.World() != nil {
		t.Present, t.Predicted, t.Behind = s.sim.Present(), next-confirmed, max(s.clock.next-next, 0)
		t.Rollbacks, t.TicksRunAgain = s.sim.Rollbacks, s.sim.Reruns
	}
}
