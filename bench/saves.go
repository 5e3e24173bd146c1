package main

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/state"
)

var sizes = []int{1000, 10000}

// saveWork returns Save and Load, then gob's two, and the sizes of both files.
func saveWork[W any](world *W) (work []func(), ours, theirs int) {
	var file, gobFile bytes.Buffer
	work = []func(){
		func() { file.Reset(); check(state.Save(&file, world)) },
		func() { must(state.Load(bytes.NewReader(file.Bytes()), new(W))) },
		func() { gobFile.Reset(); check(gob.NewEncoder(&gobFile).Encode(world)) },
		func() { check(gob.NewDecoder(bytes.NewReader(gobFile.Bytes())).Decode(new(W))) },
	}
	work[0]()
	work[2]()
	return work, file.Len(), gobFile.Len()
}

func compareWork(work ...func()) []cost {
	var subjects []subject
	for _, w := range work {
		subjects = append(subjects, times(w))
	}
	return compare(subjects...)
}

func saves() table {
	t := table{{"world", "`Save`, µs", "of gob's", "`Load`, µs", "of gob's", "bytes", "of gob's", "each at most 1"}}
	for _, n := range sizes {
		flat, behind := newWorlds(n)
		row := func(name string) func([]func(), int, int) {
			return func(work []func(), ours, theirs int) {
				c := compareWork(work...)
				save, load, size := c[0].ns/c[2].ns, c[1].ns/c[3].ns, float64(ours)/float64(theirs)
				t.add(fmt.Sprint(n, name), micros(c[0]), ratio(save), micros(c[1]), ratio(load), fmt.Sprint(ours), ratio(size), verdict(save <= 1, load <= 1, size <= 1))
			}
		}
		row(" entities in a slice")(saveWork(flat))
		row(" behind pointers")(saveWork(behind))
	}
	return t
}

func ratio(x float64) string { return fmt.Sprintf("%.2f", x) }

// hashWork returns a snapshot, a session's hash and state.Hash.
func hashWork(world any) []func() {
	var s state.Snapshot
	var h checksum.Hasher
	return []func(){func() { check(s.Take(world)) }, func() { must(h.Sum(world)) }, func() { state.Hash(world) }}
}

func hashes() table {
	t := table{{"world", "a session's hash, µs", "allocations", "in snapshots", "at most", "`state.Hash`, µs", ""}}
	row := func(name string, limit float64, world any) {
		c := compareWork(hashWork(world)...)
		snapshots, target := c[1].ns/c[0].ns, ""
		if limit > 0 {
			target = fmt.Sprint(limit)
		}
		t.add(name, micros(c[1]), fmt.Sprint(c[1].allocs), ratio(snapshots), target, micros(c[2]), verdict(snapshots <= limit || limit == 0, c[1].allocs == 0))
	}
	for _, n := range sizes {
		flat, behind := newWorlds(n)
		row(fmt.Sprint(n, " entities in a slice"), 5, flat)
		row(fmt.Sprint(n, " behind pointers"), 2, behind)
	}
	type padded struct {
		X, Y, VX, VY float64
		Angle        float32
		Health       int16
		Alive        bool
	}
	_, behind := newWorlds(1000)
	byNumber := map[int]*entity{}
	for i, e := range behind.Entities {
		byNumber[i] = e
	}
	row("1000 of 40 bytes in a slice, with small fields and padding", 0, new(make([]padded, 1000)))
	row("1000 in a map of pointers", 0, &byNumber)
	return t
}

type holder struct {
	X     float64
	Tiles []byte
}

func newHolders(n int) *[]holder {
	return new(slices.Repeat([]holder{{1, bytes.Repeat([]byte{1}, 64<<10)}}, n))
}

// scaling compares each job on a world and on one that is ten times as large.
func scaling() table {
	t := table{{"time, and memory allocated", "`Take`", "a session's hash", "`Diff`", "`Save`", "`Load`", "each at most 12"}}
	row := func(name string, small, large []func()) {
		cells, met := []string{name}, true
		for i := range small {
			c := compareWork(small[i], large[i])
			time, memory := c[1].ns/c[0].ns, max(allocatedBy(large[i]), 1)/max(allocatedBy(small[i]), 1)
			cells, met = append(cells, fmt.Sprintf("%.1f, %.1f", time, memory)), met && time <= 12 && memory <= 12
		}
		t.add(append(cells, verdict(met))...)
	}
	flat, behind := newWorlds(1000)
	largeFlat, largeBehind := newWorlds(10000)
	row("10,000 entities in a slice, against 1,000", jobs(flat), jobs(largeFlat))
	row("the same behind pointers", jobs(behind), jobs(largeBehind))
	row("1,000 holders of one 64 kB slice, against 100", jobs(newHolders(100)), jobs(newHolders(1000)))
	return t
}

func jobs[W any](world *W) []func() {
	var file bytes.Buffer
	save := func() { file.Reset(); check(state.Save(&file, world)) }
	save()
	return append(hashWork(world)[:2], func() { state.Diff(world, world) }, save, func() { must(state.Load(bytes.NewReader(file.Bytes()), new(W))) })
}

// allocatedBy returns the fewest bytes that some warm calls allocate.
func allocatedBy(work func()) float64 {
	var least []float64
	for range 5 {
		before := memory().TotalAlloc
		work()
		least = append(least, float64(memory().TotalAlloc-before))
	}
	return slices.Min(least)
}
