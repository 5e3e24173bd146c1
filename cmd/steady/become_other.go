//go:build !unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
)

// become runs a command on this process's streams, and exits with its status. It
// returns only if the command cannot be started.
func become(command []string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the console tells the command too
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	os.Exit(cmd.ProcessState.ExitCode())
	return nil
}
