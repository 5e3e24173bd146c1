package state_test

import (
	"bytes"
	"container/list"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unique"
	"unsafe"
	"weak"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

func TestWhatJSONLosesIsKept(t *testing.T) {
	type world struct {
		random *rand.Rand
		items  map[string]int
		Lives  int
		boss   *enemy
	}
	start := func() *world {
		return &world{rand.New(rand.NewPCG(1, 2)), map[string]int{"key": 1, "map": 1}, 3, new(enemy)}
	}
	w, loaded := start(), start()
	w.random.Uint64()
	delete(w.items, "key")
	w.Lives, w.boss = 0, nil
	load(t, save(t, w), loaded)
	check.Equal(t, "the world", fmt.Sprint(loaded.items, loaded.Lives, loaded.boss, loaded.random.Uint64()), fmt.Sprint("map[map:1] 0 <nil> ", w.random.Uint64()))
}

type standard struct {
	old     *oldrand.Rand
	chacha  *rand.Rand
	times   [4]time.Time
	byTime  map[time.Time]int
	list    *list.List
	element *list.Element
	text    strings.Builder
	buffer  bytes.Buffer
	big     *big.Rat
	once    sync.Once
	lock    *sync.Mutex
	current atomic.Pointer[vec]
	count   atomic.Int64
	byType  map[reflect.Type]string
	err     error
	closed  chan string
	nans    map[float64]int
}

func TestTheStandardLibrarysTypesGoOn(t *testing.T) {
	w := &standard{
		old: oldrand.New(oldrand.NewSource(3)), chacha: rand.New(rand.NewChaCha8([32]byte{1})), list: list.New(),
		times:  [4]time.Time{time.Now(), time.Unix(1e9, 5).UTC(), time.Unix(-1e10, 0).In(time.FixedZone("Mars", 1234))},
		byTime: map[time.Time]int{time.Unix(7, 0).UTC(): 7}, big: new(big.Rat).SetFrac(new(big.Int).Lsh(big.NewInt(-3), 99), big.NewInt(7)),
		lock: new(sync.Mutex), byType: map[reflect.Type]string{reflect.TypeFor[vec](): "vec", reflect.TypeFor[[]int](): "ints"},
		err: errors.New("no"), closed: make(chan string, 2), nans: map[float64]int{math.NaN(): 1},
	}
	w.list.PushBack("a")
	w.element = w.list.PushBack(vec{1, 2})
	w.text.WriteString("he")
	w.buffer.WriteString("hello")
	w.buffer.Next(2)
	w.once.Do(func() { w.nans[math.NaN()] = 2 })
	w.current.Store(&vec{X: 4})
	w.count.Add(5)
	w.closed <- "last"
	close(w.closed)
	w.old.Int63()
	w.chacha.Uint64()

	got := new(standard)
	load(t, save(t, w), got)
	check.Equal(t, "Diff", fmt.Sprint(state.Diff(w, got)), "[]")
	check.Equal(t, "the checksum", sum(t, got), sum(t, w))
	for range 700 {
		check.Equal(t, "random numbers", [2]uint64{got.old.Uint64(), got.chacha.Uint64()}, [2]uint64{w.old.Uint64(), w.chacha.Uint64()})
	}
	for i, moment := range w.times {
		check.Equal(t, "a time", got.times[i].String(), moment.Round(0).String())
	}
	got.list.MoveToFront(got.element)
	got.text.WriteString("llo")
	got.once.Do(func() { t.Error("the Once ran again") })
	last := <-got.closed
	_, open := <-got.closed
	check.Equal(t, "the rest",
		fmt.Sprintln(got.byTime[time.Unix(7, 0).UTC()], got.list.Front().Value, got.list.Back().Value, got.text.String(), got.buffer.String(), got.big.Cmp(w.big),
			got.lock.TryLock(), *got.current.Load(), got.count.Load(), got.byType[reflect.TypeFor[[]int]()], got.err, last, open, len(got.nans)),
		"7 {1 2} a hello llo 0 true {4 0} 5 ints no last false 2\n")
}

type (
	angle float32
	pair  [2]float64
	quat  struct {
		W float32
		V [3]float32
	}
)

// ours has each of steady's types that a world may hold. Their fields are a format.
type ours struct {
	timer     timer.Timer
	cooldown  timer.Cooldown
	emitter   timer.Emitter
	animation timer.Animation
	events    timer.Events[string]
	tweens    []timer.Tween[float64]
	place     interp.Value[vec]
	heading   interp.Value[angle]
	wrapped   interp.Value[angle]
	boxed     interp.Value[pair]
	turn      interp.Value[quat]
	many      interp.Slice
	others    *interp.Map[int, float64]
	history   *interp.History[float64]
	fade      interp.Fade[float64]
	input     input.State[string]
	hasher    replay.Hasher
}

func newOurs() *ours {
	w := &ours{
		timer: timer.Every(time.Second), cooldown: timer.NewCooldown(300 * time.Millisecond), emitter: timer.NewEmitter(2.5),
		animation: timer.NewAnimation(timer.Repeat, time.Second, time.Second/3),
		tweens: []timer.Tween[float64]{
			timer.NewTween(0.0, 8, 9*time.Second, timer.Quad), timer.NewTween(1.0, 2, 9*time.Second, timer.InOut(timer.Out(timer.Cubic))),
		},
		place: interp.New(vec{}, interp.XY), heading: interp.New(angle(0), interp.Degrees), wrapped: interp.New(0, interp.Wrap[angle](0, 7)),
		boxed: interp.New(pair{}, interp.Wrap2(pair{0, -1}, pair{5, 3})), turn: interp.New(quat{W: 1}, interp.QuatWV),
		others: interp.NewMap[int](interp.Linear[float64]), history: interp.NewHistory(time.Second, interp.Linear[float64]),
		fade: interp.NewFade(time.Second, interp.Linear[float64]),
	}
	w.events.Every(700*time.Millisecond, "wave")
	w.many.Append(1, 2)
	return w
}

// play runs some frames, and returns all that they show.
func (w *ours) play(loop *steady.Loop) (shown string) {
	const frames = 20
	for range frames {
		frame := loop.Advance(130 * time.Millisecond)
		for tick := range frame.Ticks() {
			x := float64(tick.Index)
			w.input.Next(tick)
			w.input.Put("jump", input.Reading{Down: true, Held: true})
			w.animation.Advance(tick.Delta)
			w.events.Advance(tick.Delta, func(e string) { shown += e })
			w.place.Set(tick, vec{x, -x})
			w.heading.Set(tick, angle(100*x))
			w.wrapped.Set(tick, angle(tick.Index*3%7))
			w.boxed.Set(tick, pair{float64(tick.Index * 2 % 5), 1})
			w.turn.Set(tick, quat{W: float32(tick.Index % 2), V: [3]float32{float32(1 - tick.Index%2)}})
			w.many.Edit(tick)[1] += 3
			w.others.Set(tick, 4, x)
			w.history.Put(tick.Time, x)
			w.hasher.Int(tick.Index)
			for i := range w.tweens {
				w.tweens[i].Advance(tick.Delta)
			}
			shown += fmt.Sprint(w.timer.Advance(tick.Delta), w.cooldown.Advance(tick.Delta, true), w.emitter.Advance(tick.Delta), w.input.HeldFor("jump"))
		}
		other, _ := w.others.At(frame, 4)
		past := w.history.At(frame.Time - 250*time.Millisecond)
		w.fade.Correct(2, 1)
		shown += fmt.Sprintln(w.animation.Sprite(), w.tweens[0].Value(), w.tweens[1].Value(), w.place.At(frame), w.heading.At(frame), w.wrapped.At(frame),
			w.boxed.At(frame), w.turn.At(frame), w.many.At(frame), other, past, w.fade.At(frame, 1) > 1, w.hasher.Sum())
	}
	return shown
}

var update = flag.Bool("update", false, "write the golden files that are missing")

func TestOurOwnTypesGoOnInAWorldThatHasNoneOfTheirFunctions(t *testing.T) {
	config := steady.Config{TickRate: 10}
	w, loop := newOurs(), check.Loop(t, config)
	w.play(loop)
	files := map[string][]byte{"a new save": save(t, w), "format 1": golden(t, "testdata/ours1.save", save(t, w))}
	want := w.play(loop)
	for name, file := range files {
		loaded, loop := new(ours), check.Loop(t, config)
		newOurs().play(loop)
		check.Equal(t, name+"'s changes", fmt.Sprint(load(t, file, loaded)), "")
		check.Equal(t, name, loaded.play(loop), want)
	}
}

func golden(t *testing.T, name string, now []byte) []byte {
	t.Helper()
	stored, err := os.ReadFile(name)
	if err != nil && *update {
		stored, err = now, os.WriteFile(name, now, 0o666)
	}
	check.NoError(t, err)
	return stored
}

// This test runs on every processor.
func TestTheBytesAndTheChecksumAreTheSameEverywhere(t *testing.T) {
	m := newMaze(5)
	for range 400 {
		m.change()
	}
	zero := 0.0
	m.rooms[0].ratio = zero / zero // its sign is the processor's
	file := save(t, m)
	check.Equal(t, "the same bytes", bytes.Equal(file, golden(t, "testdata/maze1.save", file)), true)
	check.Equal(t, "the checksum", fmt.Sprintf("%016x", sum(t, m)), "0fdedd050856a496")

	type wide struct {
		count int
		ratio float64
		kind  uint8
		small float32
		size  uint
	}
	many := &struct {
		wide  []wide
		dense []vec
		text  string
	}{make([]wide, 300), make([]vec, 300), strings.Repeat("steady ", 99)}
	for i := range many.wide {
		many.wide[i], many.dense[i] = wide{-i, float64(i) / 8, uint8(i), float32(zero / zero), uint(i)}, vec{X: float64(i)}
	}
	many.dense[299].Y = zero / zero
	check.Equal(t, "the checksum of long slices", fmt.Sprintf("%016x", sum(t, many)), "3ecef4bf89a7e187")
}

func TestAMillionNodesAreSavedWithNoDeepStack(t *testing.T) {
	type node struct {
		next *node
		n    int
	}
	first := &node{n: 7}
	for range 1_000_000 {
		first = &node{next: first}
	}
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	loaded, count := new(node), 0
	load(t, save(t, first), loaded)
	check.Equal(t, "the checksum", sum(t, loaded), sum(t, first))
	for ; loaded.next != nil; loaded = loaded.next {
		count++
	}
	check.Equal(t, "the nodes", [2]int{count, loaded.n}, [2]int{1_000_000, 7})
}

func TestEveryFieldThatCannotBeKeptIsNamed(t *testing.T) {
	type foe struct{ onDeath func() }
	type typo struct {
		n int `state:"share"`
	}
	deaths := 0
	w := &struct {
		foes    []foe
		plan    timer.Scheduler
		log     *os.File
		cache   sync.Map
		raw     unsafe.Pointer
		weak    weak.Pointer[int]
		name    unique.Handle[string]
		made    any
		value   any
		typo    typo
		left    int `state:"-"`
		into    *int
		ignored func() `state:"-"`
	}{log: os.Stderr, raw: unsafe.Pointer(&deaths), weak: weak.Make(&deaths), name: unique.Make("a"), value: reflect.ValueOf(1), typo: typo{1}}
	w.ignored, w.into = func() { deaths++ }, &w.left
	w.foes = []foe{{}, {w.ignored}, {w.ignored}, {w.ignored}}
	w.plan.After(time.Second, w.ignored)
	w.cache.Store(1, 2)
	w.made = reflect.New(reflect.ArrayOf(12345, reflect.TypeFor[foe]())).Elem().Interface()

	var file bytes.Buffer
	err := state.Save(&file, w)
	check.Says(t, fmt.Sprint(err),
		"foes[1].onDeath (and 2 more like it) holds state_test.TestEveryFieldThatCannotBeKeptIsNamed.func1, which captures variables",
		"plan.tasks.heap[0].Value.fn holds", "timer.Events", `log is a *os.File that no shared field reaches`, "cache is a sync.Map", "raw points to memory",
		"weak is a weak.Pointer", "use a plain pointer", "name is a unique.Handle", "made holds a [12345]", "value is a reflect.Value",
		`typo has the tag state:"share" on its field n`, "into points into a field that is not saved")
	check.Equal(t, "lines", strings.Count(err.Error(), "\n"), 11)
	check.Equal(t, "bytes written", file.Len(), 0)
	check.Says(t, fmt.Sprint(state.Save(&file, nil), state.Save(nil, w)), "must be a pointer", "writer is nil")
}

func TestAWorldThatPointsToWhatHoldsItIsRefused(t *testing.T) {
	type app struct {
		frames int
		world  struct{ app *app }
	}
	a := new(app)
	a.world.app = a
	check.Says(t, fmt.Sprint(state.Save(new(bytes.Buffer), &a.world)), "app points to what holds the world")
}

func TestAPoolKeepsWhatLiesPastItsLength(t *testing.T) {
	type bullet struct {
		speed int
		done  func()
	}
	w := &struct{ pool []*bullet }{make([]*bullet, 3, 50)}
	w.pool[0], w.pool[1], w.pool[2] = &bullet{speed: 1}, &bullet{speed: 2}, &bullet{3, func() { w.pool = nil }}
	w.pool = w.pool[:1]
	loaded := new(struct{ pool []*bullet })
	load(t, save(t, w), loaded) // a closure in what the game is done with is no error
	check.Equal(t, "the pool", [4]int{len(loaded.pool), cap(loaded.pool), loaded.pool[:2][1].speed, loaded.pool[:3][2].speed}, [4]int{1, 50, 2, 3})
}

func TestWhatIsLeftAloneStaysTheNewWorlds(t *testing.T) {
	type player struct {
		health int
		keys   *input.Controls[string]
		sound  *os.File `state:"-"`
	}
	type world struct {
		loop    *steady.Loop
		clock   steady.Clock
		done    chan struct{}
		players []*player
	}
	start := func() *world {
		return &world{check.Loop(t, steady.Config{}), new(steady.ManualClock), make(chan struct{}), []*player{{3, new(input.Controls[string]), os.Stdout}}}
	}
	w, loaded := start(), start()
	fresh, first := *loaded, *loaded.players[0]
	w.players[0].health, w.players = 1, append(w.players, &player{2, w.players[0].keys, os.Stdout})
	load(t, save(t, w), loaded)
	check.Equal(t, "the machine's", [3]any{loaded.loop, loaded.clock, loaded.done}, [3]any{fresh.loop, fresh.clock, fresh.done})
	check.Equal(t, "the players", [2]player{*loaded.players[0], *loaded.players[1]}, [2]player{{1, first.keys, os.Stdout}, {health: 2}})
}

var wind float64

type windy struct {
	gust unsafe.Pointer
	seen *float64
}

func (w *windy) ListState(add func(any)) {
	add(&wind)
	add((*vec)(w.gust))
}

func TestWhatAWorldListsIsSavedToo(t *testing.T) {
	wind = 3
	file := save(t, &windy{unsafe.Pointer(&vec{1, 2}), &wind})
	wind = 0
	loaded := &windy{gust: unsafe.Pointer(new(vec))}
	check.Equal(t, "changes", fmt.Sprint(load(t, file, loaded)), "")
	check.Equal(t, "the world", [3]any{wind, loaded.seen, *(*vec)(loaded.gust)}, [3]any{3.0, &wind, vec{1, 2}})
}

func TestTwoSavesInOneFileLoadInTurn(t *testing.T) {
	file, v := bytes.NewReader(append(save(t, &vec{X: 1}), save(t, &vec{X: 2})...)), new(vec)
	for _, want := range []float64{1, 2} {
		_, err := state.Load(file, v)
		check.NoError(t, err)
		check.Equal(t, "X", v.X, want)
	}
}
