package netplay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/steady-go/steady/netplay/internal/sim"
)

// Save writes the confirmed world, its tick and the input state (held times, buffered presses). It test-loads
// the data first, so a nil error means that the save will load. It works on any machine, in a replay, and
// after the end, so a guest that has lost its host can save and then host from there. Prefer
// [Session.SaveSlot], which a crash cannot corrupt.
//
// If the world cannot be saved, the error names the field. Such a game can still be kept through
// [Session.Record].
func (s *Session[W, A]) Save(w io.Writer) error {
	if w == nil {
		return errors.New("netplay: the writer is nil")
	}
	save, err := s.save()
	if err != nil {
		return err
	}
	if _, err := bytes.NewReader(save).WriteTo(w); err != nil {
		return fmt.Errorf("netplay: saving: %w", err)
	}
	return nil
}

func (s *Session[W, A]) save() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.inPast != nil:
		return nil, s.inPast
	case s.replay != nil:
		return s.replay.Save()
	case s.World() == nil:
		return nil, errors.New("netplay: there is no world to save before the match starts")
	}
	if err := s.shareEdit(); err != nil {
		return nil, err
	}
	return s.sim.Save()
}

// Load resumes from a save, or from the end of a replay, whose ticks it runs at full speed; a replay needs
// the rules that recorded it. Only a solo game or a host can load. The guests are sent the world, and
// everyone keeps their seat. Before the start, Load sets where the match will begin.
//
// A save of an older version loads by the rules of package state, whatever its tick rate and actions, and
// then [Game.Migrate] is called. After an error the game is unchanged. The exception is [replay.ErrCut]: a
// truncated replay is loaded up to its last complete block.
func (s *Session[W, A]) Load(file io.ReadSeeker) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if file == nil {
		return errNoFile
	}
	if err := s.mayLoad(); err != nil {
		return err
	}
	loaded, err := s.sim.Open(file, s.config.Seats)
	if err != nil {
		return err
	}
	if s.World() == nil {
		s.pending.load = loaded
		return loaded.Cut
	}
	if err := cmp.Or(s.shareEdit(), s.finalizeInput()); err != nil {
		return err
	}
	s.resumeFrom(loaded)
	s.emit(Event{Kind: Loaded})
	return loaded.Cut
}

func (s *Session[W, A]) mayLoad() error {
	if s.host == nil {
		return sim.Refusal{
			ForProgrammer: "netplay: only a host can Load, and not a guest or a replay; Play or Host, and load there",
			ForPlayer:     "Only the host can load.",
		}
	}
	return cmp.Or(s.inPast, s.ending.why)
}

func (s *Session[W, A]) resumeFrom(loaded *sim.Loaded[W]) {
	s.sim.Load(loaded)
	s.restartHost()
}

// restartHost moves the guests and the clock to a world that came from a load or an edit, not from ticks.
func (s *Session[W, A]) restartHost() {
	s.host.Restart()
	s.progress = s.host.Progress()
	s.setClock(s.local.Feed.Start(s.Confirmed()))
	s.watchForEdits()
}
