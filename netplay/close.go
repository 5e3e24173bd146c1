package netplay

import (
	"cmp"
	"time"

	"github.com/steady-go/steady/netplay/internal/protocol"
)

// An ending is a session's, from when it stops running ticks.
type ending struct {
	why    error // nil while it goes on
	closed bool  // by Close
	over   bool  // the others have been told
}

func (e *ending) err() error {
	if e.closed && !e.over {
		return nil
	}
	return e.why
}

// end stops the game on its last confirmed world, and starts to tell the others.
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

// finalizeInput has a host run all the input that it has taken.
func (s *Session[W, A]) finalizeInput() error {
	if s.World() == nil {
		return nil
	}
	length := s.host.FinalizeInput()
	return s.sim.Run(length, length, 0)
}

// linger goes on telling the others that the session has ended.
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

// Close leaves the game for good, and finishes the recording. If this is the host the match ends, unless
// it is one by a link, which a guest takes over. The world can still be drawn and saved. The error is the recording's.
//
// It takes a moment to tell the others, so that all end on the same world: a round trip, and at most
// 3 s. On a connection, Close waits for that, and closes it. Otherwise go on calling Update and
// sending the Packets until Update returns [ErrEnded].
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

// Done reports whether the session has nothing more to do: a replay is at its end, or a game has
// ended and the others have been told.
func (s *Session[W, A]) Done() bool {
	if s.replay != nil {
		return s.replay.Done()
	}
	return s.ending.over
}
