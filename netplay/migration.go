package netplay

import (
	"cmp"
	"time"

	"github.com/steady-go/steady/netplay/internal/migration"
	"github.com/steady-go/steady/netplay/internal/protocol"
)

// migrationState is a session's part in host migration, which it has if it was opened or joined by a link.
type migrationState struct {
	coordinator  migration.Coordinator // or nil, if the match ends with its host
	generation   int64
	inBackground bool
}

func (s *Session[W, A]) attach(c migration.Coordinator) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	secret, identity := c.Attach(s.backgroundFrame)
	s.migration.coordinator, s.local.MigratesHost = c, true
	return s.role.SetKeys(secret+s.config.Secret, cmp.Or(s.config.Identity, identity))
}

// applyAssignment makes the session the host or a guest, as its coordinator says.
func (s *Session[W, A]) applyAssignment() error {
	if s.migration.coordinator == nil {
		return nil
	}
	assignment := s.migration.coordinator.Assignment()
	if s.host != nil {
		s.host.SetUnconfirmedFor(assignment.UnconfirmedFor)
	}
	if assignment.Err != nil || assignment.Role == migration.Unchanged || assignment.Generation == s.migration.generation {
		return assignment.Err
	}
	s.migration.generation = assignment.Generation
	guest, isGuest := s.role.(*protocol.Guest)
	if isGuest {
		guest.DetachFromHost()
	}
	switch {
	case isGuest && assignment.Role == migration.Host:
		return s.takeOver(guest)
	case isGuest || assignment.Role != migration.Guest:
		return nil
	case s.clock.serves:
		return protocol.End(protocol.HostLost, "this host was cut off, and a guest has taken over")
	}
	s.role, s.host, s.edits = s.host.StepDown(), nil, editWatcher{}
	s.sim.MayBeRepaired = true
	return nil
}

func (s *Session[W, A]) takeOver(guest *protocol.Guest) error {
	if s.World() == nil {
		return protocol.End(protocol.HostClosed, "the host left before this machine had its world")
	}
	host, err := guest.BecomeHost(s.sim.Run)
	if err != nil {
		return err
	}
	s.role, s.host, s.config.Seats = host, host, host.Progress().Seats
	_, next := s.sim.Counts()
	s.loop.EndSync()
	s.setClock(s.local.Feed.Start(next))
	return nil
}

func (s *Session[W, A]) reportStatus() {
	if s.migration.coordinator == nil {
		return
	}
	status := migration.Status{
		Generation: s.migration.generation, Hosts: s.host != nil, HasGuests: s.host != nil && s.host.HasGuests(), IsOver: s.ending.over,
		HasWorld: s.World() != nil && s.ending.why == nil,
		Loading:  s.progress.Stage == protocol.Loading, Connected: s.progress.Connected && s.progress.Seats > 0, InBackground: s.migration.inBackground,
		HostSilentFor: s.progress.HostSilentFor,
	}
	if guest, ok := s.role.(*protocol.Guest); ok && status.HasWorld {
		status.Claim = guest.Claim()
	}
	s.migration.coordinator.SetStatus(status)
}

// backgroundFrame runs a frame for a game that gets none, as in a hidden tab. Its events wait for the game's
// next update, and its effects are dropped. A game with no guests stands still, but lets guests in.
//
// The caller must know that the game's own goroutine is idle, as it is in a browser.
func (s *Session[W, A]) backgroundFrame(elapsed time.Duration) {
	keys := s.players.keys
	if len(keys) != s.local.Players || s.ending.closed || s.ending.over || s.inPast != nil {
		return
	}
	s.migration.inBackground = true
	defer func() { s.migration.inBackground = false }()
	frame := s.loop.Advance(elapsed)
	_ = s.update(len(keys), func() (passed int64, offset time.Duration, err error) { // the game's next update returns it
		if s.checkAlone() {
			return 0, s.clock.shown - frame.Real, nil
		}
		s.loop.Resume() // a menu that was left open must not stop the others
		passed, err = s.takeTicks(frame, keys)
		s.sim.HideEffectsBefore(s.clock.next)
		return passed, frame.Time - frame.Real, err
	})
}
