//go:build !js

package slots_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/netplay/internal/slots"
	"github.com/steady-go/steady/tool/check"
)

func TestANameStaysANameAndIsNeverAPath(t *testing.T) {
	root := check.Folder(t)
	store := slots.Store{Folder: filepath.Join(root, "saves")}
	names := []string{"..", "../x", `..\x`, "/etc/x", "C:x", "con", "a", "A", "a ", "%61", "a\x00", "é", strings.Repeat("É", 32)}
	for _, name := range names {
		check.NoError(t, store.Put(name, []byte(name)))
	}
	list, err := store.List()
	check.NoError(t, err)
	for _, slot := range list {
		save, err := store.Get(slot.Name)
		check.NoError(t, err)
		check.Equal(t, "it has its own", string(save) == slot.Name && slices.Contains(names, slot.Name), true)
	}
	beside, _ := os.ReadDir(root)
	check.Equal(t, "slots, and files beside their folder", [2]int{len(list), len(beside)}, [2]int{len(names), 1})
	check.Says(t, fmt.Sprint(store.Put("", nil), store.Put(strings.Repeat("a", 65), nil)), "has 0 bytes", "has 65 bytes")
	check.Says(t, fmt.Sprint(slots.Store{Game: "../x"}.Put("a", nil)), "Game.Name")
}

func TestTheUsersOwnFolderIsTheDefault(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, check.Folder(t))
	}
	own, err := os.UserConfigDir()
	check.NoError(t, errors.Join(err, slots.Store{Game: "My Game"}.Put("a", nil)))
	_, err = os.Stat(filepath.Join(own, "My Game", "saves", "slot-a.save"))
	check.NoError(t, err)
}

const size = 1 << 20

func checkWhole(t *testing.T, store slots.Store) {
	t.Helper()
	save, err := store.Get("a")
	list, listErr := store.List()
	check.NoError(t, errors.Join(err, listErr))
	check.Equal(t, "it is whole, and the only one", len(save) == size && bytes.Count(save, save[:1]) == size && len(list) == 1, true)
}

func TestAKillInMidSaveLeavesTheLastWhole(t *testing.T) {
	if folder := check.InOtherProcess(t); folder != nil {
		for i := range 2000 {
			check.NoError(t, slots.Store{Folder: string(folder)}.Put("a", bytes.Repeat([]byte{byte(i)}, size)))
			fmt.Println("saved")
		}
		return
	}
	store := slots.Store{Folder: check.Folder(t)}
	for i := range 12 {
		game := check.OtherProcess(t, []byte(store.Folder))
		output, err := game.StdoutPipe()
		check.NoError(t, errors.Join(err, game.Start()))
		for lines := bufio.NewScanner(output); lines.Scan() && lines.Text() != "saved"; {
			continue
		}
		time.Sleep(time.Duration(i) * 170 * time.Microsecond) // into the next
		check.NoError(t, game.Process.Kill())
		_ = game.Wait() // it was killed
		checkWhole(t, store)
	}
}
