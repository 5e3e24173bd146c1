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

// SaveSlot is [Session.Save] into a named slot: a file in Config.SaveFolder, or in a browser an item in the
// page's localStorage, which usually holds 5 MB in all. After a crash or a full disk, the slot holds either
// the previous save or this one, complete. The name is any text of 1 to 64 bytes, and is never treated as a
// path. The game needs a [Game.Name].
func (s *Session[W, A]) SaveSlot(name string) error {
	save, err := s.save()
	if err != nil {
		return err
	}
	return s.slotStore().Put(name, save)
}

// LoadSlot is [Session.Load] from a slot. If the slot is empty, the error is fs.ErrNotExist.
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
