package state_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unsafe"

	"github.com/steady-go/steady/internal/savefile"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

func payloadOf(file []byte) []byte { return bytes.Clone(file[14 : len(file)-4]) }

// reframe gives a payload a right length and checksum, as anyone can.
func reframe(payload []byte) []byte {
	file := append(binary.LittleEndian.AppendUint32([]byte("\x89STSAVE\n\x01\x00"), uint32(len(payload))), payload...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// A target has something of everything for a file to aim at.
type target struct {
	maze   *maze
	arena  *arena
	tween  timer.Tween[float32]
	when   time.Time
	text   strings.Builder
	things []any
}

func newTarget(steps int) *target {
	w := &target{maze: newMaze(3), arena: newArena(1), tween: timer.NewTween[float32](0, 1, time.Second, timer.Out(timer.Quad))}
	w.arena.art.tiles = w.arena.art.tiles[:80]
	for range steps {
		w.maze.change()
	}
	if steps > 0 {
		w.arena.spawn()
		w.text.WriteString("text")
		w.when, w.things = time.Unix(5, 6).UTC(), []any{&bat{1, 2}, reflect.TypeFor[vec](), w.arena.art.dead, w}
	}
	return w
}

func TestACutOrDamagedFileLeavesTheWorldUntouched(t *testing.T) {
	file, w := save(t, newTarget(30)), newTarget(0)
	before := save(t, w)
	for i := range file {
		flipped := bytes.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{file[:i], flipped} {
			if _, err := state.Load(bytes.NewReader(bad), w); !errors.Is(err, state.ErrDamaged) && !errors.Is(err, state.ErrVersion) {
				t.Fatalf("at byte %d the error is %v", i, err)
			}
		}
	}
	check.Equal(t, "the world is as it was", bytes.Equal(save(t, w), before), true)

	newer := bytes.Clone(file)
	newer[8] = 2
	check.Says(t, refusal(newer, w), "newer version, 2", "upgrade")
	check.Says(t, refusal(file[:100], w), "cut off after 100 bytes")
	check.Says(t, refusal(bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")), w), "copy it as binary")
	check.Says(t, refusal([]byte("\x89STEADY\n\x02\x00......"), w), "a replay")
	_, err := state.Load(iotest.ErrReader(io.ErrClosedPipe), w)
	check.Equal(t, "the reader's error", errors.Is(err, io.ErrClosedPipe), true)
}

// tryPayload loads any bytes. Whatever loads must be a world that all of the package can walk.
func tryPayload(t *testing.T, payload []byte) (loaded bool) {
	w := newTarget(0)
	fresh, art := *w, save(t, &w.arena.art.tiles)
	tiles := &w.arena.art.tiles
	changes, err := state.Load(bytes.NewReader(reframe(payload)), w)
	check.Equal(t, "the shared data is as it was", bytes.Equal(save(t, tiles), art), true)
	if err != nil {
		check.Equal(t, "the world is as it was", [3]any{w.maze, w.arena, len(w.things)}, [3]any{fresh.maze, fresh.arena, 0})
		return false
	}
	_ = fmt.Sprint(changes, state.Save(io.Discard, w), new(state.Snapshot).Take(w), sum(t, w))
	file, err := savefile.Read(bytes.NewReader(reframe(payload)))
	check.NoError(t, err)
	lines := 0
	for range file.Lines() {
		if lines++; lines > 10000 {
			break
		}
	}
	return true
}

func FuzzLoad(f *testing.F) {
	for _, steps := range []int{0, 5, 40, 150} {
		f.Add(payloadOf(save(f, newTarget(steps))))
	}
	f.Fuzz(func(t *testing.T, payload []byte) { tryPayload(t, payload) })
}

func TestForgedFilesLoadSafelyOrNotAtAll(t *testing.T) {
	r, payload, loaded := rand.New(rand.NewPCG(1, 1)), payloadOf(save(t, newTarget(60))), 0
	for i := range 2000 {
		forged := bytes.Clone(payload)
		for range 1 + r.IntN(3) {
			forged[r.IntN(len(forged))] = pick(r, byte(r.IntN(40)), byte(r.Uint32()))
		}
		if tryPayload(t, forged) {
			loaded++
		}
		if i%500 == 0 {
			runtime.GC() // it checks every pointer
		}
	}
	check.Equal(t, fmt.Sprint(loaded, " loaded, so some do and some do not"), loaded > 40 && loaded < 1900, true)
}

// forge returns a file with these types, of which the first is the world's and all may be in interfaces.
func forge(values []byte, types ...*savefile.Type) []byte {
	h := savefile.Header{Types: types, Roots: types[:1]}
	for i, t := range types {
		t.Number, h.ConcreteTypes = i, append(h.ConcreteTypes, savefile.ConcreteType{Type: t})
	}
	return savefile.Frame(h.Append(nil), values)
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASmallFileCannotTakeMuchMemoryOrStack(t *testing.T) {
	number := &savefile.Type{Kind: savefile.Int, Name: "int"}
	huge := binary.AppendUvarint(nil, 200<<20)
	anything := &savefile.Type{Kind: savefile.Interface}
	for name, c := range map[string]struct {
		file  []byte
		world any
		want  string
	}{
		"a slice":   {forge(append(append([]byte{1, 0}, huge...), 0), &savefile.Type{Kind: savefile.Slice, Elem: number}, number), new([]int64), "too large"},
		"a channel": {forge(append(append([]byte{1}, huge...), 0, 0), &savefile.Type{Kind: savefile.Channel, Elem: number}, number), new(chan int), "too large"},
		"a map":     {forge(append([]byte{1}, huge...), &savefile.Type{Kind: savefile.Map, Key: number, Elem: number}, number), new(map[int]int), "damaged"},
		"a length":  {append([]byte("\x89STSAVE\n\x01\x00\x00\x00\x00\x0f"), make([]byte, 99)...), new(int), "cut off"},
		"a nest":    {forge(bytes.Repeat([]byte{1}, 1e6), anything), new(any), "too deep"},
	} {
		defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
		refusal(c.file, c.world) // the first lists the program's types
		used := allocated(func() { check.Says(t, refusal(c.file, c.world), c.want) })
		check.Equal(t, fmt.Sprint(name, " took ", used, " bytes, under 8 MB"), used < 8<<20, true)
	}
}

func TestAWorldPastALimitIsNotSaved(t *testing.T) {
	type box struct{ inner any }
	nest := func(depth int) (w *box) {
		for w = new(box); depth > 0; depth-- {
			w.inner = *w
		}
		return w
	}
	load(t, save(t, nest(249)), new(box))
	check.Says(t, fmt.Sprint(state.Save(io.Discard, nest(250))), "over 500 deep", "pointers")
	load(t, save(t, new(make([]byte, 255<<20))), new([]byte))
	check.Says(t, fmt.Sprint(state.Save(io.Discard, new(make([]byte, 257<<20)))), "too large", "256 MB")
}

func TestAFileCannotForgeWhatUnsafeCodeTrusts(t *testing.T) {
	_ = fmt.Sprint([]any{os.Stdin, reflect.Value{}, os.Exit}) // the program has these
	empty := func(name string) *savefile.Type { return &savefile.Type{Kind: savefile.Struct, Name: name} }
	anything, file := &savefile.Type{Kind: savefile.Interface}, empty("os.File")
	check.Says(t, refusal(forge([]byte{2, 1, 0}, anything, &savefile.Type{Kind: savefile.Pointer, Name: "*os.File", Elem: file}, file), new(any)), "needs a *os.File")
	check.Says(t, refusal(forge([]byte{2, 0}, anything, empty("reflect.Value")), new(any)), "no save can have")
	check.Says(t, refusal(forge([]byte{2, 0}, anything, empty("state_test.vec")), new(flyer)), "no such type that fits")

	exit := savefile.Header{Types: []*savefile.Type{{Kind: savefile.Function}}, Funcs: []savefile.Func{{Name: "os.Exit"}}}
	exit.Roots = exit.Types
	check.Says(t, refusal(savefile.Frame(exit.Append(nil), []byte{1}), new(func(int))), "os.Exit, which a new world does not have")

	type numbers struct{ a, b *int64 }
	type confused struct {
		a *int64
		b **int
	}
	one := new(int64(8))
	check.Says(t, refusal(save(t, &numbers{one, one}), new(confused)), "b ")
	type keyed struct{ m map[any]int }
	check.Says(t, refusal(renamed(save(t, &keyed{map[any]int{[0]int{}: 1}}), "\x0a\x06[0]int", "\x0a\x06[0]any"), new(keyed)), "no such type")

	lied := renamed(save(t, &windy{gust: unsafe.Pointer(&vec{1, 2})}), "state_test.vec", "state_test.bat")
	wind = 5
	check.Says(t, refusal(renamed(renamed(lied, "\x01X", "\x01x"), "\x01Y", "\x01y"), &windy{gust: unsafe.Pointer(new(vec))}), "unsafe pointer")
	check.Equal(t, "a global, after a load that failed", wind, 5)
}
