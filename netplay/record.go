package netplay

import (
	"cmp"
	"errors"
	"io"

	"github.com/steady-go/steady/replay"
)

// Record writes the game to w as a replay, for [Watch], [Game.Replay] and [Session.Load], until
// [Session.Close]. It works on any machine. The session fills in the header's seed, players and tick rate.
//
// The replay holds the world wherever the ticks do not lead to it: where it begins in mid-game, and
// after a load, a repair or a change from a menu. What a rewind or a repair takes back is not in it, so a solo
// game and a guest write it Config.History late. A write that fails ends the recording and not the game, and Close returns the error.
func (s *Session[W, A]) Record(w io.Writer, header replay.Header) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case w == nil || s.replay != nil || s.pending.record != nil:
		return errors.New("netplay: Record needs a writer, and a game that is played and not being recorded already")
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
