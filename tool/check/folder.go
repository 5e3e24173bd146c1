package check

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Folder is t.TempDir for tests that also run under Wine, where os.RemoveAll fails on a folder with files.
func Folder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "steady")
	NoError(t, err)
	t.Cleanup(func() {
		var paths []string
		NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			paths = append(paths, path)
			return err
		}))
		for _, path := range slices.Backward(paths) {
			NoError(t, os.Remove(path))
		}
	})
	return folder
}
