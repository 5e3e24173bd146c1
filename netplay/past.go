package netplay

import (
	"cmp"
	"errors"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/protocol"
)

// SeekTick makes the tick of the given Index the next. In a replay it goes either way, as near as the replay
// allows. In a game with no guests it goes back, as far as Config.History and the last load, and what
// came after is forgotten; beyond that the error is steady.ErrOutOfRange.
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

// Rewind is [Session.SeekTick] by a length of game time, or as far as it can. It goes to the very moment,
// between ticks too. So for a smooth rewind, call it in place of Update while a key is held, with a
// multiple of frame.Delta. What is pressed meanwhile is dropped.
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

// LookBack has [Session.View] show the last seconds again, at their own speed, while the game goes on: a
// kill-cam. It works online too, and reaches as far as Config.History and the last load. A length of 0 ends it.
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

// View calls draw with the world and the frame to show: these, or during a look back those of the past,
// which are valid until it returns; meanwhile the session cannot be saved or changed. Before the start it does not call it.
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

var errInPast = errors.New("netplay: while View draws a look back, the world is the past's; call this before View or after it")
