package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
)

// An entity takes 64 bytes.
type entity struct {
	X, Y, VX, VY, Angle, Spin float64
	Health, Kind              int64
}

type (
	flatWorld    struct{ Entities []entity }
	pointerWorld struct{ Entities []*entity }
)

var cloneSink *pointerWorld //nolint:unused // it is only ever written

// newWorlds returns the same entities in two ways. Half of them are at rest.
func newWorlds(n int) (*flatWorld, *pointerWorld) {
	flat, behind, random := &flatWorld{make([]entity, n)}, new(pointerWorld), rand.New(rand.NewPCG(1, 2))
	for i := range n {
		e := entity{X: float64(i), Y: 600 * random.Float64(), Health: 100, Kind: int64(i % 5)}
		if i%2 == 1 {
			e.VX, e.VY, e.Angle = random.NormFloat64(), 0.1, random.Float64()
		}
		flat.Entities[i], behind.Entities = e, append(behind.Entities, new(e))
	}
	return flat, behind
}

func micros(c cost) string { return fmt.Sprintf("%.1f", c.ns/1000) }

// times returns a subject that does some work.
func times(work func()) subject {
	return func(n int) {
		for range n {
			work()
		}
	}
}

func snapshots() table {
	t := table{{"world", "`Take`, µs", "allocations", "peer", "µs", "ratio", "at most", "`Restore`, µs", ""}}
	row := func(name, peer string, limit float64, ours, theirs cost, more ...string) {
		ratio, target, met := ours.ns/theirs.ns, "", ""
		if limit > 0 {
			target, met = fmt.Sprint(limit), verdict(ratio <= limit, ours.allocs == 0)
		}
		t.add(append(append([]string{name, micros(ours), fmt.Sprint(ours.allocs), peer, micros(theirs), fmt.Sprintf("%.2f", ratio), target}, more...), met)...)
	}
	for _, n := range []int{1000, 10000} {
		flat, behind := newWorlds(n)
		spare := make([]entity, n)
		limited := float64(1000 / n) // the larger worlds have no target
		c := compareSnapshots(flat, func() { flat.Entities[0].X++ }, func() { copy(spare, flat.Entities) })
		row(fmt.Sprint(n, " entities in a slice"), "`copy`", 1.3*limited, c[0], c[1], micros(c[2]))
		c = compareSnapshots(behind, func() {
			for _, e := range behind.Entities {
				e.X++
			}
		}, func() { cloneSink = behind.clone() })
		row(fmt.Sprint(n, " behind pointers"), "a clone", limited, c[0], c[1], micros(c[2]))
	}

	dir := must(os.MkdirTemp("", "steady-bench"))
	defer os.RemoveAll(dir)
	compat := buildCompat(dir, "plain", "v1", "go")
	for _, space := range []struct {
		bodies int
		prefix string
	}{{100, "Chipmunk"}, {1000, "LargeChipmunk"}} {
		var ours, steps []float64
		var allocs float64
		for range 7 {
			c := runBenchmark(compat, space.prefix+"Snapshot")
			ours, steps, allocs = append(ours, c.ns), append(steps, runBenchmark(compat, space.prefix+"Step").ns), c.allocs
		}
		row(fmt.Sprint("Chipmunk, ", space.bodies, " bodies, with `Restore`"), "a step", float64(2*(100/space.bodies)),
			cost{median(ours), allocs}, cost{ns: median(steps)}, "")
	}
	return t
}

func (w *pointerWorld) clone() *pointerWorld {
	clone := &pointerWorld{make([]*entity, len(w.Entities))}
	for i, e := range w.Entities {
		clone.Entities[i] = new(*e)
	}
	return clone
}

// compareSnapshots returns the costs of Take, the peer, and a change and Restore.
func compareSnapshots[W any](world *W, change, peer func()) []cost {
	var s state.Snapshot
	return compare(times(func() { check(s.Take(world)) }), times(peer), times(func() { change(); s.Restore() }))
}

// seeking plays an hour of Flappy Snail, and then seeks back to many places in it.
func seeking() table {
	var file bytes.Buffer
	w, keys, config := snail.New(7), input.NewBuffer[snail.Action](), steady.Config{TickRate: snail.TickRate, MaxDelta: steady.NoCap}
	recorder := must(replay.NewRecorder(&file, w.Game(), replay.Header{Config: config, Seed: 7}))
	for tick := range must(steady.New(config)).Advance(time.Hour).Ticks() {
		if w.WantsFlap() {
			keys.Press(snail.Flap, 0)
			keys.Release(snail.Flap, 0)
		}
		w.Tick(tick, keys.Tick(tick))
		check(recorder.Record(tick, keys.Tick(tick)))
	}
	check(recorder.Close())

	game := netplay.Game[snail.World, snail.Action]{
		Actions: w.Game().Actions, Start: snail.New, Hash: func(w *snail.World) uint64 { return w.Game().Hash() },
		Tick: func(w *snail.World, tick steady.Tick, players []netplay.Player[snail.Action]) {
			w.Tick(tick, players[0].State)
		},
	}
	before := liveHeap()
	session := must(netplay.Watch(must(steady.New(config)), game, bytes.NewReader(file.Bytes())))
	seek := func(index int64) time.Duration { return timed(func() { check(session.SeekTick(index)) }) }
	whole, kept := seek(1<<40), liveHeap()-before
	var longest time.Duration
	for index := session.NextTick().Index - 1; index > 0; index -= 499 {
		longest = max(longest, seek(index))
	}
	return table{
		{"playing the hour", "the longest of 361 seeks back", "at most", "memory of the snapshots", ""},
		{whole.Round(time.Millisecond).String(), longest.Round(100 * time.Microsecond).String(), "50ms", fmt.Sprintf("%.1f MB", kept/1e6), verdict(longest < 50*time.Millisecond)},
	}
}
