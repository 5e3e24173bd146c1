//go:build !js

package invite

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// keepIdentity lets a desktop game that was killed return to its seat, as a page does after a reload. While it is
// in a match, a file in the user's cache holds its identity, under the names of the room and the process. It
// takes over the file of a dead process in that room, if there is one, and returns the identity in it in place of fresh.
//
// Errors are ignored, since without the file the player only has to wait for the seat.
func (n network) keepIdentity(room, fresh string) (identity string, forget func()) {
	cache, err := os.UserCacheDir()
	if err != nil || n.Net != nil { // a simulated machine has no disk
		return fresh, func() {}
	}
	folder := filepath.Join(cache, "steady", "seats")
	_ = os.MkdirAll(folder, 0o700)
	own := filepath.Join(folder, fmt.Sprintf("%s-%d-%x", room, os.Getpid(), rand.Uint64()))
	forget = func() { _ = os.Remove(own) }

	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path, parts := filepath.Join(folder, entry.Name()), strings.Split(entry.Name(), "-")
		if len(parts) != 3 || isRunning(parts[1]) {
			continue
		}
		if parts[0] == room && os.Rename(path, own) == nil { // of two games that try, one succeeds
			if kept, err := os.ReadFile(own); err == nil && len(kept) > 0 {
				return string(kept), forget
			}
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(path)
		}
	}
	_ = os.WriteFile(own, []byte(fresh), 0o600)
	return fresh, forget
}

func isRunning(processID string) bool {
	id, err := strconv.Atoi(processID)
	if err != nil {
		return false
	}
	process, err := os.FindProcess(id) // on Windows, this is what fails
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // it only frees a handle
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
