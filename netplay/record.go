package netplay

import (
	"cmp"
	"errors"
	"io"

	"github.com/steady-go/steady/replay"
)

// Record writes the game to w as a replay, for [Watch], [Game.Replay] and [Session.Load], until
// [Session.Close]. It works on any machine, but not while watching a replay. The session fills in the header's
// seed, players and tick rate. Set the header's FieldsEvery for desync errors that name the field.
//
// A full save is embedded wherever input alone cannot reproduce the world: at a start in mid-game, and after
// a load, a desync repair or an edit between updates. Undone ticks are left out. A new *os.File is written
// every two seconds and cut short by a rewind, so a crash loses only those seconds. To any other writer, solo
// games and guests write Config.History late. If a tick panics, all before it is written. A failed write ends
// the recording but not the game, and Close returns the error.
func (s *Session[W, A]) Record(w io.Writer, header replay.Header) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case w == nil:
		return errors.New("netplay: the writer is nil")
	case s.replay != nil:
		return errors.New("netplay: cannot Record while watching a replay")
	case s.pending.record != nil:
		return errors.New("netplay: the session is already being recorded")
	case s.ending.why != nil || s.inPast != nil:
		return cmp.Or(s.ending.why, s.inPast)
	case s.World() == nil:
		s.pending.record, s.pending.header = w, header
		return nil
	}
	if err := s.shareEdit(); err != nil {
		return err
	}
	return s.sim.Record(w, header)
}
