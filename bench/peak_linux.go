package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most bytes that a process had resident.
func peakMemory(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) * 1024 //nolint:unconvert // it is 32 bits on some processors
	}
	return 0
}
