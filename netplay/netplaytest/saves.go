package netplaytest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/state"
)

// CheckSaves fails the test if [Match.RunSaves] returns an error.
func CheckSaves[W any, A comparable](t T, game netplay.Game[W, A], folder string) {
	t.Helper()
	if err := (Match[W, A]{Game: game}).RunSaves(folder); err != nil {
		t.Errorf("%v", err)
	}
}

// RunSaves checks that old saves still load. Each file in the folder must load, play for a second, and save
// again. If none has the game's current Version and types, it plays for the Duration and adds one. Commit the
// folder, and put real players' saves in it too. It draws nothing, so it cannot find a new field that only
// the game's frames need.
func (m Match[W, A]) RunSaves(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("netplaytest: %w", err)
	}
	m.Config.Players = cmp.Or(m.Config.Players, min(cmp.Or(m.Config.Seats, 2), 2))
	var failures []error
	game, hasCurrent := m.Game, false
	game.Migrate = func(world *W, version string, changes state.Changes) error {
		hasCurrent = hasCurrent || version == game.Version && len(changes) == 0
		if m.Game.Migrate == nil {
			return nil
		}
		return m.Game.Migrate(world, version, changes)
	}
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			if err := m.playOn(game, path); err != nil {
				failures = append(failures, fmt.Errorf("netplaytest: %s: %w", path, err))
			}
		}
	}
	if hasCurrent || len(failures) > 0 {
		return errors.Join(failures...)
	}
	if err := m.addSave(folder, len(entries)+1); err != nil {
		return fmt.Errorf("netplaytest: adding a save to %s: %w", folder, err)
	}
	return nil
}

func (m *Match[W, A]) playOn(game netplay.Game[W, A], path string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked, perhaps on a new field that Game.Migrate should fill: %v", cause)
		}
	}()
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s, err := m.newSolo(game)
	if err != nil {
		return err
	}
	if err := s.Load(bytes.NewReader(file)); err != nil {
		return err
	}
	return m.playAndSave(s, time.Second, io.Discard)
}

func (m *Match[W, A]) playAndSave(s *solo[W, A], length time.Duration, to io.Writer) error {
	for end := s.loop.Position().Time + length; s.loop.Position().Time < end; {
		if err := m.step(s); err != nil {
			return err
		}
	}
	return s.Save(to)
}

func (m *Match[W, A]) addSave(folder string, number int) error {
	s, err := m.newSolo(m.Game)
	if err != nil {
		return err
	}
	idle, err := m.newSolo(m.Game)
	if err != nil {
		return err
	}
	idle.random = nil
	var save bytes.Buffer
	length := cmp.Or(m.Duration, 10*time.Second)
	if err := cmp.Or(m.playAndSave(s, length, &save), m.playAndSave(idle, length, io.Discard)); err != nil {
		return err
	}
	if !differ(s.World(), idle.World()) {
		return errNoEffect
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for ; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf("%03d.save", number))
		if _, err := os.Stat(path); err != nil {
			return os.WriteFile(path, save.Bytes(), 0o644)
		}
	}
}
