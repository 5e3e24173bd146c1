//go:build !js

package slots

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A save is written under a name with this prefix, and is then renamed.
const unfinished = "unfinished-save-"

func (s Store) path(key string) (string, error) {
	if s.Folder != "" {
		return filepath.Join(s.Folder, key), nil
	}
	own, err := os.UserConfigDir()
	return filepath.Join(own, s.Game, "saves", key), err
}

func (s Store) put(key string, save []byte) error {
	path, err := s.path(key)
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	removeUnfinished(folder)
	file, err := os.CreateTemp(folder, unfinished)
	if err != nil {
		return err
	}
	_, err = file.Write(save)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // if that fails, a later save does it
	}
	return err
}

// removeUnfinished removes what killed games have left, but not what another is writing now.
func removeUnfinished(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), unfinished) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func (s Store) get(key string) ([]byte, error) {
	path, err := s.path(key)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (s Store) remove(key string) error {
	path, err := s.path(key)
	if err == nil {
		err = os.Remove(path)
	}
	return unlessMissing(err)
}

func (s Store) list() (map[string]time.Time, error) {
	folder, err := s.path("")
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	found := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			found[entry.Name()] = info.ModTime()
		}
	}
	return found, unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
