package state_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"
	"weak"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

func take(t *testing.T, world any) *state.Snapshot {
	t.Helper()
	s := new(state.Snapshot)
	check.NoError(t, s.Take(world))
	return s
}

type thing struct {
	n       int
	name    string
	next    *thing
	friends []*thing
	any     any
	byName  map[string]*thing
	byPlace map[[2]int]box
	many    [40]*thing
}

type box struct {
	thing  *thing
	values []int
}

// A tangle changes at random, by its own generator, so two from one seed stay equal.
type tangle struct {
	random *rand.Rand
	things []*thing
	queue  chan *thing
}

func newTangle(seed uint64) *tangle {
	return &tangle{random: rand.New(rand.NewPCG(seed, 0)), things: []*thing{{}}, queue: make(chan *thing, 3)}
}

func (w *tangle) change() {
	r := w.random
	a, b := w.things[r.IntN(len(w.things))], w.things[r.IntN(len(w.things))]
	switch r.IntN(12) {
	case 0, 1:
		w.things = append(w.things, &thing{n: r.IntN(99), byName: map[string]*thing{}, byPlace: map[[2]int]box{}})
	case 2:
		w.things = append(slices.DeleteFunc(w.things, func(t *thing) bool { return t == a }), b)
	case 3:
		a.next, a.name = b, fmt.Sprint(r.IntN(99))
	case 4:
		a.friends = append(b.friends[:r.IntN(len(b.friends)+1)], a) //nolint:gocritic // they are meant to share memory
	case 5:
		a.any = []any{b, box{b, []int{r.IntN(9)}}, 1.5, b.byName, nil, struct{ t *thing }{b}, &b.n}[r.IntN(7)]
	case 6:
		if a.byName != nil {
			a.byName[b.name] = b
			a.byPlace[[2]int{r.IntN(20)}] = box{b, make([]int, 2)}
		}
	case 7:
		delete(a.byName, b.name)
		if inside, ok := a.any.(box); ok {
			inside.values[0]++
			inside.thing.n++
		}
	case 8:
		a.many[r.IntN(40)] = b
	case 9:
		if len(w.queue) == cap(w.queue) {
			(<-w.queue).n++
		}
		w.queue <- &thing{next: a}
	default:
		a.n += b.n + len(w.queue)
	}
}

// describe prints a tangle with no help from package state.
func (w *tangle) describe() (text string) {
	for range len(w.queue) {
		t := <-w.queue
		text += fmt.Sprint(t.n, t.next.n)
		w.queue <- t
	}
	return text + fmt.Sprint(w.random.Uint64())
}

func TestARestoredWorldEqualsOneThatNeverWentAhead(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(5))
	for seed := range uint64(8) {
		rolled, straight := newTangle(seed), newTangle(seed)
		var s state.Snapshot
		for round := range 30 {
			check.NoError(t, s.Take(rolled))
			for range 2 {
				for range 40 {
					rolled.change()
				}
				if round == 15 {
					runtime.GC() // only the snapshot holds what has been dropped
				}
				s.Restore()
			}
			for range 10 {
				rolled.change()
				straight.change()
			}
		}
		check.Equal(t, "DeepEqual", reflect.DeepEqual(rolled.things, straight.things), true)
		check.Equal(t, "Hash", state.Hash(rolled), state.Hash(straight))
		check.Equal(t, "differences", len(state.Diff(rolled, straight)), 0)
		check.Equal(t, "the queue and the generator", rolled.describe(), straight.describe())
	}
}

func TestPointersAndSharedMemoryStayAsTheyWere(t *testing.T) {
	all := []int{1, 2, 3, 4}
	w := &struct {
		tail, head []int
		inner      *int
		pooled     []*int
	}{all[2:3], all[:1], &all[1], []*int{new(7)}[:0]}
	s := take(t, w)
	clear(all)
	*w.pooled[:1][0] = 0
	w.head, w.inner = append(w.head, 5, 6, 7, 8), nil
	s.Restore()
	check.Equal(t, "the array", fmt.Sprint(all), "[1 2 3 4]")
	check.Equal(t, "addresses", [3]*int{&w.head[0], w.inner, &w.tail[0]}, [3]*int{&all[0], &all[1], &all[2]})
	check.Equal(t, "what lies past a length", *w.pooled[:1][0], 7)
}

func TestASchedulerAndItsClosuresAreRewound(t *testing.T) {
	w := new(struct {
		plan  timer.Scheduler
		shots int
	})
	volleys := w.plan.Every(time.Second, func() { w.shots++ })
	w.plan.After(3500*time.Millisecond, volleys.Stop)
	s := take(t, w)
	for range 3 {
		w.plan.Advance(time.Minute)
		check.Equal(t, "shots", w.shots, 3)
		s.Restore()
	}
}

func TestOnceIsRewoundAndABuildersStringsNeverChange(t *testing.T) {
	w := new(struct {
		once   sync.Once
		typing strings.Builder
		log    string
	})
	w.typing.WriteString("he")
	early := take(t, w)
	w.once.Do(func() { w.typing.WriteString("llo") })
	w.log = w.typing.String()
	late := take(t, w)
	early.Restore()
	w.once.Do(func() { w.typing.WriteString("at") })
	check.Equal(t, "another future", w.typing.String(), "heat")
	late.Restore()
	check.Equal(t, "the first", w.log, "hello")
}

func TestAClosedChannelKeepsItsValues(t *testing.T) {
	w := &struct{ c chan string }{make(chan string, 2)}
	w.c <- "a"
	close(w.c)
	s := take(t, w)
	<-w.c
	s.Restore()
	check.Equal(t, "the value", <-w.c, "a")
	_, open := <-w.c
	check.Equal(t, "open", open, false)
}

func TestAMillionNodesNeedNoDeepStack(t *testing.T) {
	type node struct {
		next *node
		n    int
	}
	list := func() (first, last *node) {
		last = new(node)
		first = last
		for range 1_000_000 {
			first = &node{next: first}
		}
		return first, last
	}
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	first, last := list()
	s, hash := take(t, first), state.Hash(first)
	last.n = 1
	check.Equal(t, "the hash is the same", state.Hash(first) == hash, false)
	s.Restore()
	check.Equal(t, "the last node", last.n, 0)
}

func TestWhatIsNoGameStateIsLeftAlone(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	w := &struct {
		a       int8
		mu      sync.Mutex
		frames  int `state:"-"`
		b       int8
		loop    *steady.Loop
		keys    input.Buffer[int]
		local   *input.Controls[int]
		log     *os.File
		kind    reflect.Type
		ticker  *time.Ticker
		done    chan struct{}
		cache   int `state:"nohash"`
		current atomic.Pointer[int]
	}{loop: loop, local: new(input.Controls[int]), log: os.Stderr, kind: reflect.TypeFor[int](), ticker: time.NewTicker(time.Hour), done: make(chan struct{})}
	defer w.ticker.Stop()
	w.current.Store(new(5))
	s, hash := take(t, w), state.Hash(w)
	w.mu.Lock()
	w.keys.Press(1, 0)
	w.local.Set("A", true, 0)
	w.frames, w.cache, w.log = 9, 9, nil
	frame := loop.Advance(time.Second / 10)
	check.Equal(t, "Hash", state.Hash(w), hash)
	w.a, w.b, *w.current.Load() = 1, 1, 6
	s.Restore()
	check.Equal(t, "restored", [...]any{w.a, w.b, w.cache, w.log, *w.current.Load()}, [...]any{int8(0), int8(0), 0, os.Stderr, 5})
	check.Equal(t, "left alone", [...]any{w.frames, w.mu.TryLock(), w.keys.Frame(frame).Down(1), loop.Now()}, [...]any{9, false, true, time.Second / 10})
}

type hidden struct {
	Parts  []struct{ Data unsafe.Pointer }
	listed []any
}

func (h *hidden) ListState(add func(any)) {
	for _, pointer := range h.listed {
		add(pointer)
	}
}

func TestWhatCannotBeSeenIsNamedUnlessItIsListed(t *testing.T) {
	x, stale := 1, 2
	w := &hidden{Parts: []struct{ Data unsafe.Pointer }{{}, {unsafe.Pointer(&x)}, {unsafe.Pointer(&stale)}}[:2]}
	var s state.Snapshot
	check.Says(t, fmt.Sprint(s.Take(w)), "Parts[1].Data", "ListState")
	w.listed = []any{&x}
	check.NoError(t, s.Take(w))
	x = 5
	s.Restore()
	check.Equal(t, "x", x, 1)

	type _Ctype_double float64 //nolint:revive,staticcheck // as cgo names it
	for phrase, world := range map[string]any{
		"must be a pointer": thing{},
		"Same[0].Data": &struct {
			Few, Same []struct{ Data unsafe.Pointer }
		}{w.Parts[1:1], w.Parts[1:]},
		"Bullets is a sync.Map or a sync.Pool": &struct{ Bullets *sync.Pool }{new(sync.Pool)},
		"Last is a weak.Pointer":               &struct{ Last weak.Pointer[int] }{},
		"a <nil>":                              nil,
		"ListState gave a int":                 &hidden{listed: []any{1}},
		"Cache is a sync.Map":                  &struct{ Cache sync.Map }{},
		"Levels[…].Depth points to ":           &struct{ Levels map[int]any }{map[int]any{1: struct{ Depth *_Ctype_double }{new(_Ctype_double)}}},
	} {
		check.Says(t, fmt.Sprint(s.Take(world)), phrase)
	}
	x = 5
	s.Restore()
	check.Equal(t, "x, after a Take that failed", x, 5)
}

func TestAChannelThatAGoroutineWaitsOnIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &struct{ Sounds chan int }{make(chan int, 1)}
		go func() { <-w.Sounds }()
		synctest.Wait()
		check.Says(t, fmt.Sprint(new(state.Snapshot).Take(w)), "Sounds", "a goroutine waits")
		close(w.Sounds)
	})
}

// The race detector checks this one.
func TestWorldsMayShareWhatNeverChanges(t *testing.T) {
	level := &thing{name: "cave", byName: map[string]*thing{"door": {}}}
	var rooms sync.WaitGroup
	for range 4 {
		rooms.Go(func() {
			w := &thing{next: level}
			for range 200 {
				s := take(t, w)
				w.n += 1 + level.byName["door"].n
				s.Restore()
			}
			check.Equal(t, "n", w.n, 0)
		})
	}
	rooms.Wait()
}

func TestAWarmSnapshotAllocatesNothing(t *testing.T) {
	w := newTangle(1)
	for range 500 {
		w.change()
	}
	var s state.Snapshot
	check.NoAllocs(t, func() {
		_ = s.Take(w)
		w.things[1].n++
		s.Restore()
	})
}
