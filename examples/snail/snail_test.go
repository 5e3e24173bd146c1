package snail_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/steadytest"
	"github.com/steady-go/steady/tool/check"
)

var update = flag.Bool("update", false, "record testdata/flight.replay anew, after a change of the rules")

func TestTheGameIsTheSameAtEveryFrameRate(t *testing.T) {
	keys := []steadytest.Hold[snail.Action]{{Action: snail.Slow, From: time.Second, Until: 2 * time.Second}}
	for at := 100 * time.Millisecond; at < 10*time.Second; at += 610 * time.Millisecond {
		keys = append(keys, steadytest.Hold[snail.Action]{Action: snail.Flap, From: at})
	}
	tick := func(w *snail.World, tick steady.Tick, in *input.State[snail.Action]) { w.Tick(tick, in) }
	game := steadytest.Ticks(func() *snail.World { return snail.New(1) }, tick, keys...)
	game.TickRate = snail.TickRate
	steadytest.Check(t, game)
}

// fly records 30 s of the pilot, who lets go for the last five.
func fly(t *testing.T) []byte {
	var file bytes.Buffer
	w, keys, config := snail.New(7), input.NewBuffer[snail.Action](), steady.Config{TickRate: snail.TickRate, MaxDelta: steady.NoCap}
	recorder, err := replay.NewRecorder(&file, w.Game(), replay.Header{Config: config, Seed: 7})
	check.NoError(t, err)
	for tick := range check.Loop(t, config).Advance(30 * time.Second).Ticks() {
		if w.WantsFlap() && tick.Time < 25*time.Second {
			keys.Press(snail.Flap, 0)
			keys.Release(snail.Flap, 0)
		}
		w.Tick(tick, keys.Tick(tick))
		check.NoError(t, recorder.Record(tick, keys.Tick(tick)))
	}
	check.NoError(t, recorder.Close())
	return file.Bytes()
}

// The stored flight was recorded on amd64, and CI plays it on every processor.
func TestARecordedFlightVerifies(t *testing.T) {
	fresh := fly(t)
	if *update {
		check.NoError(t, os.WriteFile("testdata/flight.replay", fresh, 0o666))
	}
	stored, err := os.ReadFile("testdata/flight.replay")
	check.NoError(t, err)
	for _, file := range [][]byte{fresh, stored} {
		w, player, err := snail.Open(bytes.NewReader(file))
		check.NoError(t, err)
		for tick, in := range player.All() {
			w.Tick(tick, in)
		}
		check.NoError(t, player.Err())
		// 25 s at 190 px/s is past the pipe that ends at 620 + 13·290 + 70.
		check.Near(t, "Score", float64(w.Score), 14.5, 0.5)
		check.Equal(t, "Phase", w.Phase, snail.Crashed)
	}
}

func TestASavedFlightGoesOnAsTheRecordedOne(t *testing.T) {
	w, player, err := snail.Open(bytes.NewReader(fly(t)))
	check.NoError(t, err)
	loaded := snail.New(0)
	for tick, in := range player.All() {
		same := *in
		loaded.Tick(tick, &same)
		w.Tick(tick, in)
		if tick.Index == 700 {
			data, err := json.Marshal(w)
			check.NoError(t, err)
			check.NoError(t, json.Unmarshal(data, loaded))
		}
	}
	check.Equal(t, "differences", fmt.Sprint(state.Diff(loaded, w)), "[]")
}

func Example() {
	world, keys := snail.New(1), input.NewBuffer[snail.Action]()
	loop, _ := steady.New(steady.Config{TickRate: snail.TickRate})
	keys.Press(snail.Flap, 0)
	for tick := range loop.Advance(200 * time.Millisecond).Ticks() {
		world.Tick(tick, keys.Tick(tick))
	}
	fmt.Printf("%.0f\n", world.Snail.Get())
	// Output: [38 173]
}
