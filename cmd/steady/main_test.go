package main

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/jitter"
	"github.com/steady-go/steady/tool/race"
)

// command runs steady, wants the given exit status, and returns all that it printed.
func command(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out strings.Builder
	if got := run(t.Context(), args, &out, &out); got != status {
		t.Fatalf("steady %v exited with %d, want %d:\n%s", args, got, status, &out)
	}
	return out.String()
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	check.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}

func TestAPipedRaceIsAPlainTable(t *testing.T) {
	out := command(t, 0, "race", "--virtual", "--duration", "1s")
	check.Says(t, strings.Join(strings.Fields(out), " "),
		"0.01 per frame 60 fps 60 60.0 0.600 -1.400", "0.01 per frame 500 fps 500 500.0 5.000 3.000", "steady 5 fps 5 5.0 2.000 0.000")
	check.Equal(t, "escapes", strings.Contains(out, "\x1b"), false)
	check.Says(t, strings.Join(strings.Fields(command(t, 0, "race", "together", "--virtual")), " "),
		"ticks 2 fps 0.250 1.000 2.250 4.000 6.250 9.000 ticks 60 fps 0.250 1.000 2.250 4.000 6.250 9.000")
}

func TestARaceOnTheRealClockAsJSON(t *testing.T) {
	results := decode[[]race.Result](t, command(t, 0, "race", "--json", "--duration", "50ms", "--fps", "7,100"))
	check.Equal(t, "snails", len(results), 4)
	for _, r := range results[2:] {
		check.Near(t, "distance", r.Figures["distance"], 0.1, 1e-9)
	}
}

func TestPaceComparesFourLimiters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results := decode[[]jitter.Result](t, command(t, 0, "pace", "--json", "--fps", "50"))
		check.Equal(t, "limiters", len(results), 4)
		for _, r := range results {
			check.Equal(t, r.Limiter, r.FPS, 50)
		}
		check.Says(t, command(t, 0, "pace"), "time.Ticker", "240.00")
	})
}

func TestABadFlagGivesOneLineAndStatus2(t *testing.T) {
	for args, phrase := range map[string]string{
		"race --fps 0":        "--fps is 0; it must be from 0.1 to 10000",
		"race --fps NaN":      "--fps is NaN",
		"race --fps fast":     `"fast" is not a number`,
		"race --duration 0s":  "--duration is 0s",
		"race --duration 5":   "missing unit",
		"race --stall -1s":    "--stall is -1s",
		"race --colour":       "unknown flag: --colour; see 'steady race --help'",
		"race \x1b[2J":        "choose from speed, together",
		"pace --duration 1ns": "--duration is 1ns",
		"rase":                "Did you mean this? race",
	} {
		out := command(t, 2, strings.Fields(args)...)
		check.Says(t, out, phrase)
		if strings.Count(out, "\n") != 1 || strings.Contains(out, "\x1b") {
			t.Errorf("%q printed %q", args, out)
		}
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	check.Says(t, command(t, 0, "--help"), "Examples:", "race")
	check.Says(t, command(t, 0, "--version"), "steady version")
	check.Says(t, command(t, 0, "__complete", "race", "j"), "jump")
}

func TestAnInterruptedRaceExitsWith130(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	check.Equal(t, "status", run(ctx, []string{"race", "--duration", "10m"}, &out, &out), 130)
}
