package netplay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/netplay/internal/slots"
	"github.com/steady-go/steady/replay"
)

// waiting is what was asked for before the start.
type waiting[W any] struct {
	load      *sim.Loaded[W]
	record    io.Writer
	header    replay.Header
	recordErr error
}

func (s *Session[W, A]) doWhatWaits() {
	w := &s.waits
	if w.load != nil {
		s.goOnFrom(w.load)
	}
	if w.record != nil {
		w.recordErr = s.sim.Record(w.record, w.header)
	}
	w.load, w.record = nil, nil
}

// Save writes the confirmed world, with its tick and what input remembers, and the game goes on. It
// works on any machine, in a replay, and after the end. It has tried the file, so with a nil error that
// loads. Prefer [Session.SaveSlot], which a crash cannot spoil.
//
// If the world cannot be saved, the error names the field. Such a game can still be kept through [Session.Record].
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
	case s.film != nil:
		return s.film.Save()
	case s.World() == nil:
		return nil, errors.New("netplay: there is no world to save before the match starts")
	}
	if err := s.shareChange(); err != nil {
		return nil, err
	}
	return s.sim.Save()
}

// Load goes on from a save, or from the end of a replay, whose ticks it runs at full speed. On a host
// the guests follow; before the start, the match will start from there. Everyone keeps their seat.
//
// A save of an older version loads by the rules of package state, and then [Game.Migrate] is called.
// After an error the game is as it was, but for one: of a replay that was cut short, all whole blocks
// are loaded, and the error is replay.ErrCut.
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
		s.waits.load = loaded
		return loaded.Cut
	}
	if err := cmp.Or(s.shareChange(), s.settle()); err != nil {
		return err
	}
	s.goOnFrom(loaded)
	s.tell(Event{Kind: Loaded})
	return loaded.Cut
}

func (s *Session[W, A]) mayLoad() error {
	if s.host == nil {
		return errors.New("netplay: only a host can Load, and not a guest or a replay; Play or Host, and load there")
	}
	return cmp.Or(s.inPast, s.ending.why)
}

func (s *Session[W, A]) goOnFrom(loaded *sim.Loaded[W]) {
	s.sim.Load(loaded)
	s.restartHost()
}

// restartHost takes the guests and the clock to a world that the ticks have not led to.
func (s *Session[W, A]) restartHost() {
	s.host.Restart()
	s.place = s.host.Place()
	s.setClock(s.local.Feed.Start(s.Confirmed()))
	s.watchForChange()
}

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
	case w == nil || s.film != nil || s.waits.record != nil:
		return errors.New("netplay: Record needs a writer, and a game that is played and not being recorded already")
	case s.ending.why != nil || s.inPast != nil:
		return cmp.Or(s.ending.why, s.inPast)
	case s.World() == nil:
		s.waits.record, s.waits.header = w, header
		return nil
	}
	if err := s.shareChange(); err != nil {
		return err
	}
	return s.sim.Record(w, header)
}

// A Slot is a save that is kept by name.
type Slot struct {
	Name  string
	Saved time.Time
}

// SaveSlot is [Session.Save] into a slot: a file in the user's own folder, or in a browser the page's
// storage. Whatever goes wrong, the slot holds the last save or this one, whole. The name is any text
// of 1 to 64 bytes, and is never a path. The game needs a [Game.Name].
func (s *Session[W, A]) SaveSlot(name string) error {
	save, err := s.save()
	if err != nil {
		return err
	}
	return s.shelf().Put(name, save)
}

// LoadSlot is [Session.Load] from a slot. For one that is empty, the error is fs.ErrNotExist.
func (s *Session[W, A]) LoadSlot(name string) error {
	save, err := s.shelf().Get(name)
	if err := cmp.Or(s.mayLoad(), err); err != nil {
		return err
	}
	return s.Load(bytes.NewReader(save))
}

// Slots returns the game's slots, the newest first.
func (s *Session[W, A]) Slots() (all []Slot, err error) {
	list, err := s.shelf().List()
	for _, slot := range list {
		all = append(all, Slot(slot))
	}
	return all, err
}

// DeleteSlot empties a slot.
func (s *Session[W, A]) DeleteSlot(name string) error { return s.shelf().Delete(name) }

func (s *Session[W, A]) shelf() slots.Shelf {
	return slots.Shelf{Game: s.name, Folder: s.config.SaveFolder}
}
