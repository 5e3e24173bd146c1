package netplay

import (
	"cmp"
	"time"

	"github.com/steady-go/steady/netplay/internal/protocol"
)

// An ending records why a session stopped, and whether the peers know.
type ending struct {
	why    error // nil while the session runs
	closed bool  // by Close
	over   bool  // the peers have been notified
}

func (e *ending) err() error {
	if e.closed && !e.over {
		return nil
	}
	return e.why
}

// end stops the game on its last confirmed world, and starts to notify the peers.
func (s *Session[W, A]) end(why error) {
	if s.ending.why != nil {
		return
	}
	s.ending.why = withDesync(why)
	s.flushMessages()
	if s.host != nil {
		_, _ = s.shareEdit(), s.finalizeInput() // the game has ended anyway
	}
	s.role.Leave()
	s.sim.End()
	s.edits = editWatcher{}
	s.loop.EndSync()
	for range 3 { // in case no update follows
		s.role.Send(s.clock.now, s.clock.shown)
	}
	s.ending.over = s.role.Gone()
}

// finalizeInput makes a host run all the input that it has received.
func (s *Session[W, A]) finalizeInput() error {
	if s.World() == nil {
		return nil
	}
	length := s.host.FinalizeInput()
	return s.sim.Run(length, length, 0)
}

// linger keeps notifying the peers that the session has ended.
func (s *Session[W, A]) linger(now time.Duration) {
	if s.ending.over {
		return
	}
	err := s.role.Prepare(now)
	if s.host != nil {
		err = s.host.Ran()
	}
	s.clock.moved = true
	s.sendIfDue(now, s.clock.shown-now)
	s.ending.over = err != nil || s.role.Gone()
}

// Close leaves the game for good, finishes the recording, and returns the recording's error. The world can
// still be drawn and saved.
//
// Closing the host ends the match: every guest runs to the host's last world and gets [ErrEnded]. So to
// finish a game, have a tick note the end in the world, and close the host once [Session.Confirmed] is past
// that tick. With package invite the match does not end, and a guest becomes the host.
//
// Notifying the peers takes a round trip, and at most 3 s. If the session has a connection, Close waits for
// that and then closes the connection. Otherwise keep calling Update and sending the Packets until Update
// returns [ErrEnded].
func (s *Session[W, A]) Close() error {
	if s.replay != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inPast != nil {
		return s.inPast
	}
	s.ending.closed = s.ending.closed || s.ending.why == nil
	s.end(protocol.End(protocol.Closed, "this session has been closed"))
	s.pending.recordErr = cmp.Or(s.pending.recordErr, s.sim.CloseRecording())
	err := s.closeSocket()
	s.publish()
	return cmp.Or(s.pending.recordErr, err)
}

// Done reports whether the session has nothing more to do: a replay is at its end, or a game has ended and
// the peers have been notified.
func (s *Session[W, A]) Done() bool {
	if s.replay != nil {
		return s.replay.Done()
	}
	return s.ending.over
}
