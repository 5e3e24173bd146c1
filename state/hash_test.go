package state_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

type vec struct{ X, Y float64 }

type enemy struct {
	Pos    vec
	Target *enemy
	Near   map[*enemy]bool
	Tiles  []int
}

type level struct {
	Enemies []*enemy
	Scores  map[string]int
	Boss    any
	Queue   chan int
	Sparks  []int `state:"unordered"`
	address uintptr
}

func newLevel() *level {
	l := &level{Scores: map[string]int{"ann": 1, "bob": 2}, Boss: vec{}, Queue: make(chan int, 4), Sparks: []int{1, 0, 2}}
	for range 4 {
		l.Enemies = append(l.Enemies, new(enemy))
	}
	l.Enemies[0].Pos.Y, l.Enemies[1].Target = math.NaN(), l.Enemies[0]
	l.Queue <- 7
	return l
}

func TestDiffNamesTheFieldAndHashAgrees(t *testing.T) {
	for want, change := range map[string]func(*level){
		"[{Enemies[3].Pos.X 0 1.5}]":         func(l *level) { l.Enemies[3].Pos.X = 1.5 },
		"[{Enemies[3].Pos.X 0 -0}]":          func(l *level) { l.Enemies[3].Pos.X = math.Copysign(0, -1) },
		"[{Enemies (length) 4 3}]":           func(l *level) { l.Enemies = l.Enemies[:3] },
		`[{Scores["bob"] 2 3}]`:              func(l *level) { l.Scores["bob"]++ },
		"[{Queue[0] 7 8}]":                   func(l *level) { l.Queue <- <-l.Queue + 1 },
		"[{Sparks[#1] 2 3}]":                 func(l *level) { l.Sparks[2]++ },
		"[{Boss (type) state_test.vec int}]": func(l *level) { l.Boss = 1 },

		`[{Scores["bob"] (key) ["bob"] absent} {Scores["cy"] (key) absent ["cy"]}]`: func(l *level) { l.Scores = map[string]int{"ann": 1, "cy": 2} },
		"[{Enemies[1].Target (target) the same as Enemies[0] nil}]":                 func(l *level) { l.Enemies[1].Target = nil },

		"[]": func(l *level) {
			l.Enemies = append(make([]*enemy, 0, 99), l.Enemies...)
			l.Enemies[0].Pos.Y, l.Enemies[0].Tiles = -math.Float64frombits(0x7ff8000000000bad), []int{}
			l.Queue <- <-l.Queue
			l.Sparks, l.address = []int{2, 1, 0}, 12345
		},
	} {
		a, b := newLevel(), newLevel()
		change(b)
		check.Equal(t, "Diff", fmt.Sprint(state.Diff(a, b)), want)
		check.Equal(t, want+" has the same hash", state.Hash(a) == state.Hash(b), want == "[]")
	}
}

// herd returns enemies that only maps hold. Many are twins, and they refer to each other.
func herd(order *rand.Rand) (w *[2]map[*enemy]bool, all []*enemy) {
	w, all = &[2]map[*enemy]bool{{}, {}}, make([]*enemy, 24)
	for _, i := range order.Perm(len(all)) {
		all[i] = &enemy{Pos: vec{X: float64(i % 3)}, Tiles: make([]int, 300*(i%2))}
	}
	for _, i := range order.Perm(len(all)) {
		all[i].Target, all[i].Near = all[i*i%24], map[*enemy]bool{all[i/2]: true, all[i/5]: true}
		w[0][all[i]] = true
		if i%7 == 0 {
			w[1][all[i]] = true
		}
	}
	return w, all
}

func TestMapsWithPointersAsKeysHaveOneHash(t *testing.T) {
	order := rand.New(rand.NewPCG(1, 1))
	first, _ := herd(order)
	for range 20 {
		other, _ := herd(order)
		check.Equal(t, "Hash", state.Hash(other), state.Hash(first))
		check.Equal(t, "Diff", len(state.Diff(first, other)), 0)
	}
	for name, change := range map[string]func([]*enemy){
		"a position":  func(all []*enemy) { all[5].Pos.Y++ },
		"a far tile":  func(all []*enemy) { all[5].Tiles[299]++ },
		"a neighbour": func(all []*enemy) { all[20].Near = map[*enemy]bool{all[10]: true, all[5]: true} },
	} {
		other, all := herd(order)
		change(all)
		check.Equal(t, name+" shows", state.Hash(other) != state.Hash(first) && state.Diff(first, other) != nil, true)
	}
}

func TestPointersToPointersAndEmptyElementsAreEqual(t *testing.T) {
	type world struct {
		Target **vec
		Herd   []enemy `state:"unordered"`
	}
	a, b := &world{new(new(vec)), []enemy{{}}}, &world{new(new(vec)), []enemy{{Tiles: []int{}}}}
	check.Equal(t, "Diff", fmt.Sprint(state.Diff(a, b)), "[]")
	check.Equal(t, "Hash", state.Hash(a), state.Hash(b))
}

func TestALongPathIsShortened(t *testing.T) {
	chain := func(x float64) (e *enemy) {
		e = &enemy{Pos: vec{X: x}}
		for range 5000 {
			e = &enemy{Target: e}
		}
		return e
	}
	differences := state.Diff(chain(1), chain(2))
	check.Equal(t, "differences", len(differences), 1)
	check.Says(t, differences[0].Field, "Target.Target", "(4970 more steps)", "Target.Pos.X")
}

// Replays store hashes, and this test runs on every processor.
func TestTheHashNeverChanges(t *testing.T) {
	set, _ := herd(rand.New(rand.NewPCG(1, 1)))
	world := &struct {
		level   *level
		set     *[2]map[*enemy]bool
		numbers []any
		random  *rand.Rand
	}{newLevel(), set, []any{-1, uint(2), float32(0.1), 1i, true, "é", map[vec]int8{{1, 2}: 3, {1, -2}: 4}}, rand.New(rand.NewPCG(1, 2))}
	check.Equal(t, "the hash", fmt.Sprintf("%016x", state.Hash(world)), "fca980543ab69ab5")
}

func TestASliceThatManyHoldIsComparedOnce(t *testing.T) {
	world := func(holders int, copies bool) *[]enemy {
		tiles, all := make([]int, 8000), make([]enemy, holders)
		for i := range all {
			if all[i].Tiles = tiles; copies {
				all[i].Tiles = slices.Clone(tiles)
			}
		}
		return &all
	}
	a, b, copies := world(100, false), world(100, false), world(100, true)
	check.Equal(t, "whether they share it is an accident", state.Diff(a, copies) == nil && sum(t, a) == sum(t, copies), true)
	(*b)[0].Tiles[5] = 1
	used := allocated(func() { check.Equal(t, "Diff", fmt.Sprint(state.Diff(a, b)), "[{[0].Tiles[5] 0 1}]") })
	check.Equal(t, fmt.Sprint("Diff took ", used, " bytes, under 8 MB"), used < 8<<20, true)
}

type store[T any] struct{ items []T }

func TestATypesNameHasNoImportPath(t *testing.T) {
	a, b := any(&store[map[vec]*rand.PCG]{}), any(nil)
	check.Equal(t, "Diff", state.Diff(&a, &b)[0].A, "*state_test.store[map[state_test.vec]*rand.PCG]")
	check.Equal(t, "the save has a path", bytes.Contains(save(t, &a), []byte("steady-go")), false)
}

func TestValuesSwappedBetweenTypesAsKeysShow(t *testing.T) {
	ints, vecs := reflect.TypeFor[int](), reflect.TypeFor[vec]()
	a, b := &map[reflect.Type]int{ints: 1, vecs: 2}, &map[reflect.Type]int{ints: 2, vecs: 1}
	check.Equal(t, "the hashes differ", state.Hash(a) != state.Hash(b) && sum(t, a) != sum(t, b), true)
	check.Equal(t, "Diff", fmt.Sprint(state.Diff(a, b)), "[{[type int] 1 2} {[type state_test.vec] 2 1}]")
}

func TestTheChecksumOfMapsHasNoOrderAndAllocatesNothing(t *testing.T) {
	order := rand.New(rand.NewPCG(1, 1))
	first, all := herd(order)
	for range 20 {
		other, _ := herd(order)
		check.Equal(t, "the checksum", sum(t, other), sum(t, first))
	}
	before := sum(t, first)
	all[5].Tiles[299]++
	check.Equal(t, "a far tile shows", sum(t, first) != before, true)
	w, h := &[]any{first, newLevel(), newTangle(1), map[int]*enemy{1: all[0], 2: {}}}, new(checksum.Hasher)
	check.NoAllocs(t, func() { _, _ = h.Sum(w) })
}

func TestAChannelThatCannotBeReadIsAnError(t *testing.T) {
	defer func(err error) { peek.ErrChannels = err }(peek.ErrChannels)
	peek.ErrChannels = errors.New("is a channel of another Go")
	w := newLevel()
	_, err := new(checksum.Hasher).Sum(w)
	check.Says(t, fmt.Sprint(err), "another Go")
	check.Says(t, fmt.Sprint(new(state.Snapshot).Take(w)), "Queue is a channel of another Go")
	check.Says(t, fmt.Sprint(state.Save(io.Discard, w)), "Queue is a channel of another Go")
	defer func() { check.Says(t, fmt.Sprint(recover()), "another Go") }()
	state.Hash(w)
}
