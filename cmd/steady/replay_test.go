package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

const sampleReplay = "../../replay/testdata/v1.replay"

// write returns the path of a new file.
func write(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestReplayInfoAndDiff(t *testing.T) {
	whole, err := os.ReadFile(sampleReplay)
	check.NoError(t, err)
	cut := write(t, "cut.replay", whole[:len(whole)-20])

	check.Says(t, command(t, 0, "replay", "info", sampleReplay), "whole", "60, changed 2 times", "Überfall")
	summary := decode[replaySummary](t, command(t, 0, "replay", "info", "--json", cut))
	check.Equal(t, "cut", summary.Cut, true)
	check.Equal(t, "seed", summary.Seed, 1<<64-1)

	check.Says(t, command(t, 0, "replay", "diff", sampleReplay, sampleReplay), "the same")
	difference := decode[replayDifference](t, command(t, 1, "replay", "diff", "--json", sampleReplay, cut))
	check.Equal(t, "the tick", *difference.Tick, summary.Ticks)
	check.Says(t, difference.Detail, "the second is cut off")

	check.Says(t, command(t, 2, "replay", "info", "main.go"), "main.go", "not a steady replay")
	check.Says(t, command(t, 2, "replay", "diff", sampleReplay, "main.go"), "the second file")
	check.Says(t, command(t, 2, "replay", "diff", sampleReplay), "steady replay diff FILE FILE")
}
