//go:build unix

package main

import (
	"os"
	"os/exec"
	"syscall"
)

// become replaces this process with a command, which so gets its streams and
// signals and gives its exit status. It returns only if that fails.
func become(command []string) error {
	path, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	return syscall.Exec(path, command, os.Environ())
}
