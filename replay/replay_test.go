package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

var actions = []string{"left", "jump", "look", "stick"}

// A witness is a game whose state is all that it has been told.
type witness struct {
	hasher replay.Hasher
	ticks  int64
	flaw   int64 // the tick, from 1, in which it goes wrong
}

func (w *witness) game() replay.Game[string] {
	return replay.Game[string]{Actions: actions, Hash: w.hasher.Sum}
}

func (w *witness) tick(tick steady.Tick, in *input.State[string]) {
	h := &w.hasher
	h.Int(tick.Index, int64(tick.Time), int64(tick.Delta))
	for _, a := range actions {
		h.Int(int64(in.Presses(a)), int64(in.HeldFor(a)))
		h.Bool(in.Down(a), in.Released(a), tick.Index%3 == 0 && in.Consume(a, 2))
		h.Float(tick.Dt, in.Moved(a), in.Axis(a))
	}
	w.ticks++
	if w.ticks == w.flaw {
		h.Text("oops")
	}
}

// record plays ten seconds of every kind of input, with two changes of rate.
func record(t testing.TB, w *witness, h replay.Header, inputSeed uint64) []byte {
	var file bytes.Buffer
	loop, keys, random := check.Loop(t, h.Config), input.NewBuffer[string](), rand.New(rand.NewPCG(inputSeed, 1))
	recorder, err := replay.NewRecorder(&file, w.game(), h)
	check.NoError(t, err)
	for i := range 500 {
		key := actions[random.Uint64()%2]
		switch random.Uint64() % 16 {
		case 0, 1:
			keys.Press(key, 0)
		case 2, 3:
			keys.Release(key, 0)
		case 4:
			keys.Release(key, 0)
			keys.Press(key, 0)
			keys.Press("menu", 0)
		case 5:
			keys.Move("look", float64(random.Uint64()%9)/10, 0)
		case 6:
			keys.SetAxis("stick", float64(random.Uint64()%3)-1, 0)
		case 7:
			keys.Discard()
		}
		if rate, ok := map[int]float64{200: 7, 305: 59.94}[i]; ok {
			check.NoError(t, loop.SetTickRate(rate))
		}
		for tick := range loop.Advance(20 * ms).Ticks() {
			w.tick(tick, keys.Tick(tick))
			check.NoError(t, recorder.Record(tick, keys.Tick(tick)))
		}
	}
	check.NoError(t, recorder.Close())
	check.NoError(t, recorder.Close())
	return file.Bytes()
}

func play(file []byte, w *witness) error {
	player, err := replay.NewPlayer(bytes.NewReader(file), w.game())
	if err != nil {
		return err
	}
	for tick, in := range player.All() {
		w.tick(tick, in)
	}
	return player.Err()
}

var header = replay.Header{
	Config: steady.Config{TickRate: 60, MaxDelta: time.Second}, Seed: 1<<64 - 1,
	Meta: map[string]string{"level": "Überfall"}, HashEvery: 25,
}

func TestAReplayRepeatsAtAnyFrameRateAndHeadless(t *testing.T) {
	var live, headless witness
	file := record(t, &live, header, 1)
	check.NoError(t, play(file, &headless))
	check.Equal(t, "the game, headless", headless, live)
	for _, fps := range []float64{5, 144, 1000} {
		var w witness
		player, err := replay.NewPlayer(iotest.OneByteReader(bytes.NewReader(file)), w.game())
		check.NoError(t, err)
		check.Equal(t, "the header is the same", reflect.DeepEqual(player.Header, header), true)
		config := player.Header.Config
		config.FrameRate, config.Clock = fps, new(steady.ManualClock)
		for loop := check.Loop(t, config); !player.Done(); {
			for tick, in := range player.Ticks(loop, loop.Next()) {
				w.tick(tick, in)
				check.Near(t, "when a tick plays", float64(tick.Real), float64(tick.Time), 2)
			}
		}
		check.NoError(t, player.Err())
		check.Equal(t, "the game", w, live)
	}
}

func TestTheVersion1FileStillPlays(t *testing.T) {
	file, err := os.ReadFile("testdata/v1.replay")
	check.NoError(t, err)
	var live, played witness
	record(t, &live, header, 1)
	check.NoError(t, play(file, &played))
	check.Equal(t, "the game", played, live)
}

func TestTheFirstTickThatDiffersIsReported(t *testing.T) {
	for every, want := range map[int][2]int64{1: {110, 109}, 25: {124, 99}} {
		file := record(t, new(witness), replay.Header{HashEvery: every}, 1)
		desync, ok := errors.AsType[*replay.DesyncError](play(file, &witness{flaw: 111}))
		if !ok || [2]int64{desync.Tick, desync.LastGood} != want {
			t.Errorf("hashing every %d: %v", every, desync)
		}
	}
}

func TestACutFilePlaysToItsLastWholeBlock(t *testing.T) {
	var live witness
	file := record(t, &live, header, 1)
	var lengths []int64
	for n := 1; n < len(file); n++ {
		var w witness
		if err := play(file[:n], &w); !errors.Is(err, replay.ErrCut) {
			t.Fatalf("cut to %d bytes: %v", n, err)
		}
		lengths = append(lengths, w.ticks)
	}
	// Two seconds at 60 Hz, twice, and then at 7 Hz.
	check.Equal(t, "the first lengths", [4]int64(slices.Compact(lengths)), [4]int64{0, 120, 240, 254})

	headerEnd := 18 + int(binary.LittleEndian.Uint16(file[10:]))
	info, err := replay.Inspect(bytes.NewReader(append(file[:headerEnd:headerEnd], make([]byte, 4096)...)))
	check.NoError(t, err)
	check.Equal(t, "Cut, with the zeros of a power cut", info.Cut, true)
}

func TestEveryFlippedBitIsFound(t *testing.T) {
	file := record(t, new(witness), header, 1)
	for i := range file {
		want := state.ErrDamaged
		if i < 8 {
			want = replay.ErrNotReplay
		} else if i == 9 { // the lowest bit of 3 gives an older version
			want = state.ErrVersion
		}
		damaged := slices.Clone(file)
		damaged[i] ^= 1 << (i % 8)
		if _, err := replay.Inspect(bytes.NewReader(damaged)); !errors.Is(err, want) {
			t.Fatalf("byte %d: %v", i, err)
		}
	}
	check.Equal(t, "two files joined", errors.Is(play(slices.Concat(file, file), new(witness)), state.ErrDamaged), true)
	check.Says(t, play(nil, new(witness)).Error(), "not a steady replay", "empty")
}

// A smallDisk fills up.
type smallDisk struct{ room int }

func (d *smallDisk) Write(p []byte) (int, error) {
	d.room -= len(p)
	if d.room < 0 {
		return 0, os.ErrPermission
	}
	return len(p), nil
}

func TestAFailedWriteIsReportedAndStays(t *testing.T) {
	recorder, err := replay.NewRecorder(&smallDisk{200}, new(witness).game(), replay.Header{})
	check.NoError(t, err)
	for tick := range check.Loop(t, steady.Config{MaxDelta: steady.NoCap}).Advance(time.Minute).Ticks() {
		err = recorder.Record(tick, nil)
	}
	check.Equal(t, "reported", errors.Is(err, os.ErrPermission) && errors.Is(recorder.Close(), os.ErrPermission), true)
}

func TestBadArgumentsAreRefused(t *testing.T) {
	refused := func(actions []int, h replay.Header, phrase string) {
		t.Helper()
		_, err := replay.NewRecorder(io.Discard, replay.Game[int]{Actions: actions}, h)
		if err == nil {
			t.Fatalf("no error about %q", phrase)
		}
		check.Says(t, err.Error(), phrase)
	}
	refused([]int{1, 1}, replay.Header{}, `two actions print as "1"`)
	refused(make([]int, 2000), replay.Header{}, "the limit is 1024")
	refused(nil, replay.Header{HashEvery: -1}, "HashEvery")
	refused(nil, replay.Header{Config: steady.Config{TickRate: -1}}, "TickRate")
	refused(nil, replay.Header{Meta: map[string]string{"a": "\xff"}}, "UTF-8")
	refused(nil, replay.Header{Meta: map[string]string{"a": strings.Repeat("x", 1<<16)}}, "shorten Meta")
	_, err := replay.NewPlayer(bytes.NewReader(record(t, new(witness), header, 1)), replay.Game[string]{Actions: actions[1:]})
	check.Says(t, err.Error(), `the action "left"`)
}

func TestAnHourOfKeyboardPlayIsUnder200kBAndAllocatesNothing(t *testing.T) {
	var file bytes.Buffer
	file.Grow(300_000)
	loop, keys, random := check.Loop(t, steady.Config{}), input.NewBuffer[string](), rand.New(rand.NewPCG(1, 1))
	loop.Advance(20 * ms) // the recording starts between two whole nanoseconds
	var live, played witness
	recorder, err := replay.NewRecorder(&file, live.game(), replay.Header{})
	check.NoError(t, err)
	presses := int64(0)
	frame := func() { // six presses a second, each held for 30 to 130 ms
		key, at := actions[presses%4], loop.Now()+time.Duration(random.Int64N(int64(160*ms)))
		keys.Press(key, at)
		keys.Release(key, at+30*ms+time.Duration(random.Int64N(int64(100*ms))))
		presses++
		for tick := range loop.Advance(time.Second / 6).Ticks() {
			live.tick(tick, keys.Tick(tick))
			_ = recorder.Record(tick, keys.Tick(tick))
		}
	}
	check.NoAllocs(t, frame)
	for loop.Now() < time.Hour {
		frame()
	}
	check.NoError(t, recorder.Close())
	t.Log(file.Len(), "bytes")
	check.Near(t, "bytes", float64(file.Len()), 0, 200_000)
	info, err := replay.Inspect(bytes.NewReader(file.Bytes()))
	check.NoError(t, err)
	check.Near(t, "presses of one key", float64(info.Presses[0]), float64(presses)/4, 1)
	check.Near(t, "hours", info.Duration.Hours(), 1, 1e-4)

	player, err := replay.NewPlayer(&file, played.game())
	check.NoError(t, err)
	loop = check.Loop(t, steady.Config{})
	check.NoAllocs(t, func() {
		for tick, in := range player.Ticks(loop, loop.Advance(100*ms)) {
			played.tick(tick, in)
		}
	})
	for tick, in := range player.All() {
		played.tick(tick, in)
	}
	check.Equal(t, "the game", played, live)
}

func TestDiffFindsWhereRunsPart(t *testing.T) {
	base := record(t, new(witness), replay.Header{HashEvery: 1}, 1)
	for kind, other := range map[replay.DifferenceKind][]byte{
		"":                     record(t, new(witness), replay.Header{HashEvery: 7, Meta: header.Meta}, 1),
		replay.DifferentSeed:   record(t, new(witness), replay.Header{Seed: 2}, 1),
		replay.DifferentTiming: record(t, new(witness), replay.Header{Config: steady.Config{TickRate: 50}}, 1),
		replay.DifferentInput:  record(t, new(witness), replay.Header{}, 2),
		replay.DifferentState:  record(t, &witness{flaw: 78}, replay.Header{HashEvery: 1}, 1),
		replay.DifferentLength: base[:len(base)/2],
	} {
		got, err := replay.Diff(bytes.NewReader(base), bytes.NewReader(other))
		check.NoError(t, err)
		if (got == nil) != (kind == "") || got != nil && (got.Kind != kind || kind == replay.DifferentState && got.Tick != 77) {
			t.Errorf("want %q, got %+v", kind, got)
		}
	}
}

// FuzzReader frames its input with good checksums too, or it would never get
// past them.
func FuzzReader(f *testing.F) {
	file := record(f, new(witness), header, 1)
	headerEnd := 18 + int(binary.LittleEndian.Uint16(file[10:]))
	f.Add(file)
	f.Add(file[headerEnd+4:][:binary.LittleEndian.Uint16(file[headerEnd:])])
	several, _ := match(f, []byte("level 3"))
	f.Add(several)
	for end := 18 + int(binary.LittleEndian.Uint16(several[10:])); end < len(several); {
		size := int(binary.LittleEndian.Uint16(several[end:]))
		f.Add(several[end+4:][:size])
		end += size + 8
	}
	frame := func(start, data []byte) []byte {
		le, size := binary.LittleEndian, uint16(len(data))
		end := 18 + int(le.Uint16(start[10:]))
		framed := append(le.AppendUint16(le.AppendUint16(slices.Clone(start[:end]), size), ^size), data[:size]...)
		return le.AppendUint32(framed, crc32.Update(le.Uint32(start[end-4:]), crc32.IEEETable, data[:size]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, candidate := range [][]byte{data, frame(file, data), frame(several, data)} {
			_ = play(candidate, new(witness))
			loop := check.Loop(t, steady.Config{})
			r := newRunner(t, loop)
			player, err := replay.NewPlayer(bytes.NewReader(candidate), r.game(loop))
			if err == nil {
				for tick, in := range player.All() {
					r.tick(tick, in)
				}
			}
			if _, err := replay.Inspect(bytes.NewReader(candidate)); err != nil {
				continue
			}
			if difference, err := replay.Diff(bytes.NewReader(candidate), bytes.NewReader(candidate)); difference != nil || err != nil {
				t.Errorf("a file differs from itself: %+v, %v", difference, err)
			}
		}
	})
}
