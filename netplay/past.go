package netplay

import (
	"cmp"
	"errors"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/protocol"
)

// SeekTick makes the tick with the given Index the next to run. In a replay it goes either way, as near as
// the replay allows. In a game with no guests it only goes back, as far as Config.History and the last load,
// and later ticks are discarded; beyond that the error is steady.ErrOutOfRange.
//
// It restores the nearest earlier snapshot, and runs the ticks from there. For that, a session that watches a
// replay takes snapshots as it plays, and keeps up to 128.
func (s *Session[W, A]) SeekTick(index int64) error {
	if s.replay != nil {
		return s.seekReplay(index)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.goBack(index); err != nil {
		return err
	}
	s.setClock(s.local.Feed.Start(index))
	return nil
}

// Rewind is [Session.SeekTick] back by a length of game time, or as far as it can go. It can stop between two
// ticks, so for a smooth rewind, call it instead of Update while a key is held, with a multiple of
// frame.Delta. Presses made meanwhile are dropped.
func (s *Session[W, A]) Rewind(length time.Duration) error {
	if length < 0 {
		return bounds.Errorf("netplay: the length is %v; it must not be negative", length)
	}
	if s.replay != nil {
		return s.rewindReplay(length)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inPast != nil {
		return s.inPast
	}
	s.checkAlone()
	oldest, err := s.sim.Oldest()
	if err != nil {
		return err
	}
	gameTime := max(s.clock.shown-length, s.local.Feed.Start(oldest))
	if err := s.goBack(s.local.Feed.In(gameTime)); err != nil {
		return err
	}
	s.setClock(gameTime)
	s.clock.lap(s.loop.Now())
	s.players.discardPresses()
	return nil
}

func (s *Session[W, A]) goBack(tick int64) error {
	if err := cmp.Or(s.inPast, s.ending.why); err != nil {
		return err
	}
	s.checkAlone()
	_, next := s.sim.Counts()
	if err := s.sim.GoBack(tick); err != nil || tick == next {
		return err
	}
	for i, encoder := range s.players.encoders {
		encoder.ResumeFrom(s.sim.Readings(s.players.firstSeat + i))
	}
	s.players.messages.Restart()
	return nil
}

// LookBack makes [Session.View] replay the last length of game time at normal speed while the game continues,
// as for a kill-cam. It works online too, but not in a replay, and reaches as far as Config.History and the
// last load. A length of 0 ends it.
func (s *Session[W, A]) LookBack(length time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case length < 0:
		return bounds.Errorf("netplay: the length is %v; it must not be negative", length)
	case length > 0 && s.inPast != nil:
		return s.inPast
	case s.replay != nil || s.World() == nil:
		return errors.New("netplay: only a game that is being played can look back; in a replay, use Rewind")
	}
	return s.sim.LookBack(length, s.clock.shown, s.loop.Now())
}

// LookingBack reports whether [Session.View] shows the past.
func (s *Session[W, A]) LookingBack() bool { return s.sim.LookingBack(s.loop.Now()) }

// View calls draw with the current world and frame or, during a LookBack, with past ones. Those are valid
// only inside draw, where the session cannot be saved or changed. draw is not called before the start.
func (s *Session[W, A]) View(frame *steady.Frame, draw func(world *W, frame *steady.Frame)) {
	if s.World() == nil || s.inPast != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.role != nil && s.role.Progress().Stage == protocol.Loading { // the input of the past is gone
		_ = s.sim.LookBack(0, 0, 0)
	}
	s.sim.View(frame, func(world *W, shown *steady.Frame) {
		if shown != frame {
			s.inPast = errInPast
		}
		s.mu.Unlock()
		defer func() {
			s.mu.Lock()
			s.inPast = nil
		}()
		draw(world, shown)
	})
}

var errInPast = errors.New("netplay: cannot save or change the session inside View's draw function during a LookBack; call this before or after View")
