package slots_test

import (
	"errors"
	"os"
	"syscall"
	"testing"

	"github.com/steady-go/steady/netplay/internal/slots"
	"github.com/steady-go/steady/tool/check"
)

// A limit on the size of files fails a write halfway, as a full disk does.
func TestAFullDiskLeavesTheLastWhole(t *testing.T) {
	if folder := check.InOtherProcess(t); folder != nil {
		check.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size / 2, Max: size / 2}))
		check.Answer(errors.Is(slots.Store{Folder: string(folder)}.Put("a", make([]byte, size)), syscall.EFBIG))
		return
	}
	store := slots.Store{Folder: check.Folder(t)}
	check.NoError(t, store.Put("a", make([]byte, size)))
	check.OtherProcessAnswers(t, []byte(store.Folder), true)
	checkWhole(t, store)
	files, _ := os.ReadDir(store.Folder)
	check.Equal(t, "files", len(files), 1)
}
