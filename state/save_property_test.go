package state_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

// A maze has every kind of value and of sharing, and changes at random by its own generator.
type maze struct {
	random *rand.Rand
	rooms  []*room // all that there have been
	grid   [40]tile
	rows   [][]tile
	queue  chan *room
	seen   map[*room]int8
}

type spot struct{ east, south float64 }

type tile struct {
	height float32
	walls  [3]uint8
	room   *room
}

type room struct {
	name    string
	numbers []int16
	door    *room
	corner  tile
	tile    *tile
	wall    *uint8
	three   *[3]int16
	holds   any
	byKey   map[any]tile
	rule    func(int) int
	big     uint64
	ratio   float64
	lit     bool
	maze    *maze
}

func double(n int) int { return 2 * n }
func halve(n int) int  { return n / 2 }

func newMaze(seed uint64) *maze {
	return &maze{random: rand.New(rand.NewPCG(seed, 1)), rooms: []*room{{rule: double}, {rule: halve}}, queue: make(chan *room, 3), seen: map[*room]int8{}}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (m *maze) change() {
	r := m.random
	a, b := pick(r, m.rooms...), pick(r, m.rooms...)
	cell := &m.grid[r.IntN(len(m.grid))]
	switch r.IntN(14) {
	case 0:
		// Capacities are given, as those of append differ between processors.
		m.rooms = append(append(make([]*room, 0, len(m.rooms)+3), m.rooms...), &room{numbers: make([]int16, r.IntN(5), 9), maze: m})
	case 1:
		a.door, a.name, a.rule = b, strings.Repeat("é", r.IntN(20)), pick(r, double, halve, nil)
	case 2:
		from := r.IntN(cap(b.numbers) + 1)
		to := from + r.IntN(cap(b.numbers)-from+1)
		a.numbers = b.numbers[from : to : to+r.IntN(cap(b.numbers)-to+1)]
	case 3:
		if len(a.numbers) < cap(a.numbers) {
			a.numbers = append(a.numbers, int16(r.Uint32()))
		}
		if len(b.numbers) >= 3 {
			a.three = (*[3]int16)(b.numbers)
		}
	case 4:
		a.tile = pick(r, cell, &b.corner, &tile{height: 1}, b.tile)
	case 5:
		a.wall = pick(r, &cell.walls[r.IntN(3)], &b.corner.walls[2], new(uint8))
	case 6:
		a.holds = pick[any](r, b, *cell, cell, b.numbers, b.byKey, nil, r.Int32(), &b.ratio, [1]*room{b}, []any{b.holds, 1i}, struct{}{}, halve, b.name)
	case 7:
		if a.byKey == nil {
			a.byKey = pick(r, b.byKey, map[any]tile{})
		} else {
			a.byKey[pick[any](r, r.IntN(9), b.name, [2]bool{b.lit}, spot{south: 1}, nil)] = b.corner
		}
	case 8:
		from := r.IntN(30)
		m.rows = slices.Clip(append(m.rows[:min(len(m.rows), 4):min(len(m.rows), 4)], m.grid[from:from+r.IntN(9)]))
	case 9:
		if len(m.queue) == cap(m.queue) {
			(<-m.queue).big++
		}
		m.queue <- a
	case 10:
		m.seen[a]++
		delete(m.seen, b)
	case 11:
		a.big, a.ratio, a.lit = r.Uint64()>>r.IntN(64), pick(r, r.Float64(), math.NaN(), math.Inf(-1), math.Copysign(0, -1), 2), !b.lit
	default:
		if a.tile != nil && b.wall != nil {
			a.tile.height, a.tile.room = r.Float32(), b
			*b.wall++
		}
	}
}

func save(t check.T, world any) []byte {
	t.Helper()
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, world))
	return file.Bytes()
}

func load(t check.T, file []byte, world any) state.Changes {
	t.Helper()
	changes, err := state.Load(bytes.NewReader(file), world)
	check.NoError(t, err)
	return changes
}

func sum(t check.T, world any) uint64 {
	t.Helper()
	sum, err := new(checksum.Hasher).Sum(world)
	check.NoError(t, err)
	return sum
}

func TestALoadedWorldIsTheSavedOneAndGoesOnAlike(t *testing.T) {
	for seed := range uint64(150) {
		saved := newMaze(seed)
		for range seed * 3 {
			saved.change()
		}
		file, loaded := save(t, saved), newMaze(99)
		check.Equal(t, "changes", fmt.Sprint(load(t, file, loaded)), "")
		check.Equal(t, fmt.Sprint("seed ", seed), sameWorlds(saved, loaded), "")
		check.Equal(t, "a second save is the same", bytes.Equal(save(t, loaded), file), true)
		for range 100 {
			saved.change()
			loaded.change()
		}
		check.Equal(t, fmt.Sprint("later, seed ", seed), sameWorlds(saved, loaded), "")
		check.Equal(t, "Hash", state.Hash(loaded), state.Hash(saved))
		check.Equal(t, "the checksum", sum(t, loaded), sum(t, saved))
	}
}

func TestTheOracleSeesWhatIsShared(t *testing.T) {
	a, b := newMaze(1), newMaze(1)
	a.rooms[0].wall, b.rooms[0].wall = &a.grid[3].walls[1], new(uint8)
	check.Says(t, sameWorlds(a, b), "other memory is shared")
}

func TestTheChecksumChangesWhenHashDoes(t *testing.T) {
	m, changed := newMaze(7), 0
	random := m.random
	for step := range 600 {
		m.random = nil // it changes at every step
		hash, checksum := state.Hash(m), sum(t, m)
		m.random = random
		m.change()
		m.random = nil
		check.Equal(t, fmt.Sprint("the same after step ", step), sum(t, m) == checksum, state.Hash(m) == hash)
		if state.Hash(m) != hash {
			changed++
		}
	}
	check.Equal(t, "some steps change it, and some do not", changed > 200 && changed < 590, true)
}
