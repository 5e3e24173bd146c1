package main

import (
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/race"
)

func TestTheNetworkFlagsReachTheRace(t *testing.T) {
	play := func(args string) []race.Result {
		return decode[[]race.Result](t, command(t, 0, strings.Fields("race --virtual --json --fps 100 "+args)...))
	}
	// A snapshot is drawn in five frames, of which one moves five times too fast.
	raw := play("snapshots --delay 70ms --jitter 0s --loss 0")[0].Figures
	check.Near(t, "stutter", raw["stutter %"], 200, 2)
	check.Near(t, "delay", raw["delay ms"], 70+20, 0.5)
	for _, spoiled := range []string{"--jitter 40ms --loss 0", "--jitter 0s --loss 0.3"} {
		check.Equal(t, spoiled+" stutters more", play("snapshots --delay 70ms " + spoiled)[0].Figures["stutter %"] > 210, true)
	}

	results := play("rollback --delay 150ms --jitter 0s --loss 0")
	lockstep, rollback := results[0].Figures, results[1].Figures
	check.Equal(t, "lockstep answers after a round trip", lockstep["input delay ms"] >= 300, true)
	check.Near(t, "rollback's input delay", rollback["input delay ms"], 0, 10+1000.0/60)
	check.Equal(t, "rollbacks, for two presses and two releases", [2]float64{lockstep["rollbacks"], rollback["rollbacks"]}, [2]float64{0, 4})
}

func TestARaceSaysWhyARightMethodFellShort(t *testing.T) {
	check.Says(t, command(t, 0, "race", "rollback", "--virtual", "--delay", "400ms"),
		"Packets take 400ms ± 20ms each way, and 10% are lost.", "rollback, 60 fps: The trip is longer")
}

func TestABadNetworkIsRefused(t *testing.T) {
	for args, phrase := range map[string]string{
		"race --loss 0.2":             "the scene speed has no network",
		"race rollback --loss 10":     "--loss is 10; it must be from 0 to 0.5",
		"race rollback --loss NaN":    "--loss is NaN",
		"race snapshots --delay 1h":   "--delay is 1h0m0s",
		"race snapshots --jitter -1s": "--jitter is -1s",
	} {
		check.Says(t, command(t, 2, strings.Fields(args)...), phrase)
	}
}
