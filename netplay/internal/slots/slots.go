// Package slots keeps saves by name: in files, or in a browser in the page's storage.
package slots

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/steady-go/steady/internal/bounds"
)

// maxName keeps a file's name under 255 bytes, however much of it is escaped.
const maxName = 64

// A Store holds the slots of one game.
type Store struct {
	Game   string
	Folder string // if set, it replaces the default folder
}

// A Slot has the fields of a netplay.Slot.
type Slot struct {
	Name  string
	Saved time.Time
}

// Put fills a slot. If it fails, the slot is as it was.
func (s Store) Put(name string, save []byte) error {
	return s.with("saving", name, func(key string) error { return s.put(key, save) })
}

// Get returns what is in a slot, or fs.ErrNotExist.
func (s Store) Get(name string) (save []byte, err error) {
	err = s.with("loading", name, func(key string) error {
		save, err = s.get(key)
		return err
	})
	return save, err
}

// Delete empties a slot.
func (s Store) Delete(name string) error { return s.with("deleting", name, s.remove) }

// List returns the slots that are filled, the newest first.
func (s Store) List() (slots []Slot, err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	found, err := s.list()
	if err != nil {
		return nil, fmt.Errorf("netplay: listing the slots: %w", err)
	}
	for key, saved := range found {
		escaped := strings.TrimSuffix(strings.TrimPrefix(key, prefix), suffix)
		if name, err := url.PathUnescape(escaped); err == nil && name != "" && keyOf(name) == key {
			slots = append(slots, Slot{name, saved})
		}
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.Name, b.Name)) })
	return slots, nil
}

func (s Store) with(doing, name string, do func(key string) error) error {
	if name == "" || len(name) > maxName {
		return bounds.Errorf("netplay: a slot's name has %d bytes; it must have from 1 to %d", len(name), maxName)
	}
	if err := s.check(); err != nil {
		return err
	}
	if err := do(keyOf(name)); err != nil {
		return fmt.Errorf("netplay: %s the slot %q: %w", doing, name, err)
	}
	return nil
}

var gameName = regexp.MustCompile(`^[\pL\pN]([\pL\pN _-]{0,62}[\pL\pN])?$`)

func (s Store) check() error {
	if s.Folder == "" && !gameName.MatchString(s.Game) {
		return fmt.Errorf("netplay: Game.Name is %q; slots need one of up to 64 letters, digits, spaces, '-' and '_'", s.Game)
	}
	return nil
}

// The prefix keeps clear of the names that Windows reserves, such as "con".
const prefix, suffix = "slot-", ".save"

// keyOf returns a file name that means the same on every system. Capitals are escaped, as some ignore case.
func keyOf(name string) string {
	var key strings.Builder
	for _, c := range []byte(name) {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_' {
			key.WriteByte(c)
		} else {
			fmt.Fprintf(&key, "%%%02X", c)
		}
	}
	return prefix + key.String() + suffix
}
