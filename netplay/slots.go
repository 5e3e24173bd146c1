package netplay

import (
	"bytes"
	"cmp"
	"time"

	"github.com/steady-go/steady/netplay/internal/slots"
)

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
	return s.slotStore().Put(name, save)
}

// LoadSlot is [Session.Load] from a slot. For one that is empty, the error is fs.ErrNotExist.
func (s *Session[W, A]) LoadSlot(name string) error {
	save, err := s.slotStore().Get(name)
	if err := cmp.Or(s.mayLoad(), err); err != nil {
		return err
	}
	return s.Load(bytes.NewReader(save))
}

// Slots returns the game's slots, the newest first.
func (s *Session[W, A]) Slots() (all []Slot, err error) {
	list, err := s.slotStore().List()
	for _, slot := range list {
		all = append(all, Slot(slot))
	}
	return all, err
}

// DeleteSlot empties a slot.
func (s *Session[W, A]) DeleteSlot(name string) error { return s.slotStore().Delete(name) }

func (s *Session[W, A]) slotStore() slots.Store {
	return slots.Store{Game: s.name, Folder: s.config.SaveFolder}
}
