package compat_test

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/compat"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
)

var replays = flag.String("replays", "", "a `folder` in which the first run records, and from which later runs play")

type game interface {
	Tick(steady.Tick, *input.State[string])
	Hash() uint64
}

// script returns ticks at 60 Hz, and the input of each: a push now and then.
func script(t check.T, length time.Duration) (ticks []steady.Tick, inputs []*input.State[string]) {
	for tick := range check.Loop(t, steady.Config{MaxDelta: steady.NoCap}).Advance(length).Ticks() {
		in := new(input.State[string])
		if tick.Index%23 == 7 {
			in.Put(compat.Push, input.Reading{Presses: 1, Down: true, Released: true})
		}
		ticks, inputs = append(ticks, tick), append(inputs, in)
	}
	return ticks, inputs
}

func describe(g game) replay.Game[string] {
	return replay.Game[string]{Actions: []string{compat.Push}, Hash: g.Hash}
}

func record(t *testing.T, g game) []byte {
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, describe(g), replay.Header{HashEvery: 1})
	check.NoError(t, err)
	ticks, inputs := script(t, 5*time.Second)
	for i, tick := range ticks {
		g.Tick(tick, inputs[i])
		check.NoError(t, recorder.Record(tick, inputs[i]))
	}
	check.NoError(t, recorder.Close())
	return file.Bytes()
}

func verify(t *testing.T, newGame func() game) {
	folder := *replays
	if folder == "" {
		folder = t.TempDir()
	}
	name := filepath.Join(folder, t.Name()+".replay")
	file, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		file = record(t, newGame())
		err = os.WriteFile(name, file, 0o666)
	}
	check.NoError(t, err)
	g := newGame()
	player, err := replay.NewPlayer(bytes.NewReader(file), describe(g))
	check.NoError(t, err)
	for tick, in := range player.All() {
		g.Tick(tick, in)
	}
	check.NoError(t, player.Err())
}

func TestReplayOfANaturalGame(t *testing.T) { verify(t, func() game { return compat.NewSwarm(50) }) }

func TestReplayOfAChipmunkGame(t *testing.T) { verify(t, func() game { return compat.NewPile(40) }) }

// bench compares plain and portable builds of these.

func BenchmarkChipmunkStep(b *testing.B) { benchmarkTicks(b, compat.NewPile(100)) }

func BenchmarkSwarmTick(b *testing.B) { benchmarkTicks(b, compat.NewSwarm(1000)) }

func benchmarkTicks(b *testing.B, g game) {
	tick, idle := steady.Tick{Dt: 1.0 / 60}, new(input.State[string])
	for range 300 {
		g.Tick(tick, idle)
	}
	for b.Loop() {
		g.Tick(tick, idle)
	}
}

func BenchmarkExp(b *testing.B) {
	for x := 0.5; b.Loop(); {
		x = math.Exp(-x)
	}
}
