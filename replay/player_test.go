package replay_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/fingerprint"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

// A runner is a game whose state depends on the order of its ticks and its lanes'.
type runner struct {
	X     interp.Value[float64]
	Order int64
	Trail []int64
	Last  input.State[string]
	speed float64 `state:"-"`
}

func newRunner(t check.T, loop *steady.Loop, lanes ...float64) *runner {
	r := &runner{X: interp.New(0.0, interp.Linear), speed: 4}
	for _, rate := range lanes {
		_, err := loop.Every(rate, func(tick steady.Tick) { r.Order = r.Order*3 + int64(rate) + tick.Index })
		check.NoError(t, err)
	}
	return r
}

func (r *runner) tick(tick steady.Tick, in *input.State[string]) {
	r.X.Set(tick, r.X.Get()+r.speed)
	r.Order = r.Order*5 + int64(in.HeldFor("jump")) + int64(tick.Time)
	if in.Consume("jump", 30) {
		r.Trail = append(r.Trail[len(r.Trail)/8:], tick.Index)
	}
	r.Last = *in
}

func (r *runner) game(loop *steady.Loop) replay.Game[string] {
	return replay.Game[string]{Actions: actions, World: r, Loop: loop}
}

// recordRunner records a runner for some frames of random lengths. before is called before
// each frame's ticks. It also returns the hash after each tick.
func recordRunner(t *testing.T, loop *steady.Loop, keys *input.Buffer[string], r *runner, h replay.Header, frames int, before func(int)) (file []byte, hashes []uint64) {
	var out bytes.Buffer
	recorder, err := replay.NewRecorder(&out, r.game(nil), h)
	check.NoError(t, err)
	random := rand.New(rand.NewPCG(uint64(frames), 1))
	for i := range frames {
		before(i)
		if i%9 == 8 {
			[]func(string, time.Duration){keys.Press, keys.Release}[random.IntN(2)](actions[random.IntN(2)], 0)
		}
		for tick := range loop.Advance(time.Duration(random.Int64N(int64(30 * ms)))).Ticks() {
			r.tick(tick, keys.Tick(tick))
			check.NoError(t, recorder.Record(tick, keys.Tick(tick)))
			hashes = append(hashes, state.Hash(r))
		}
	}
	check.NoError(t, recorder.Close())
	return out.Bytes(), hashes
}

func recordSimply(t *testing.T, h replay.Header, frames int, lanes ...float64) (file []byte, hashes []uint64) {
	loop := check.Loop(t, h.Config)
	return recordRunner(t, loop, input.NewBuffer[string](), newRunner(t, loop, lanes...), h, frames, func(int) {})
}

func open(t *testing.T, file []byte, game replay.Game[string]) *replay.Player[string] {
	t.Helper()
	player, err := replay.NewPlayer(bytes.NewReader(file), game)
	check.NoError(t, err)
	return player
}

// playBothWays plays a replay headless and on a loop that has run for a while.
func playBothWays(t *testing.T, file []byte, lanes ...float64) error {
	t.Helper()
	loop := check.Loop(t, steady.Config{})
	r := newRunner(t, loop, lanes...)
	headless := open(t, file, r.game(loop))
	for tick, in := range headless.All() {
		r.tick(tick, in)
	}
	loop = check.Loop(t, steady.Config{TickRate: 33})
	loop.Advance(123 * ms)
	frame := loop.Advance(7 * ms)
	r = newRunner(t, loop, lanes...)
	watched := open(t, file, r.game(nil))
	for ; !watched.Done(); frame = loop.Advance(7 * ms) {
		for tick, in := range watched.Ticks(loop, frame) {
			r.tick(tick, in)
		}
	}
	return cmp.Or(headless.Err(), watched.Err())
}

func TestAGameWithLanesPlaysWhereverItsRecordingEnds(t *testing.T) {
	for frames := 100; frames < 200; frames++ {
		for _, lanes := range [][]float64{{10}, {7, 10, 250}} {
			file, _ := recordSimply(t, replay.Header{}, frames, lanes...)
			check.NoError(t, playBothWays(t, file, lanes...))
		}
	}
	file, _ := recordSimply(t, replay.Header{}, 30, 10)
	check.Says(t, fmt.Sprint(playBothWays(t, file, 11)), "against the recording")
}

func TestLanesKeepTheirPlaceWhenTheRateChangesOutsideATick(t *testing.T) {
	for n := range 300 {
		loop, random := check.Loop(t, steady.Config{}), rand.New(rand.NewPCG(uint64(n), 2))
		file, _ := recordRunner(t, loop, input.NewBuffer[string](), newRunner(t, loop, 120), replay.Header{HashEvery: 1}, 40+n%20, func(i int) {
			if i%10 == n%3 {
				check.NoError(t, loop.SetTickRate([]float64{7, 30, 59.94, 60, 240}[random.IntN(5)]))
			}
		})
		check.NoError(t, playBothWays(t, file, 120))
	}
}

func TestARecordingMayStartWithAKeyHeldAndAPressWaiting(t *testing.T) {
	loop, keys := check.Loop(t, steady.Config{MaxDelta: steady.NoCap}), input.NewBuffer[string]()
	keys.Press("jump", 4900*ms)
	for tick := range loop.Advance(5 * time.Second).Ticks() {
		keys.Tick(tick)
	}
	r := newRunner(t, loop, 10)
	file, _ := recordRunner(t, loop, keys, r, replay.Header{HashEvery: 1}, 5, func(int) {})
	check.Equal(t, "the tick that consumed the press", r.Trail[0], 300)
	check.NoError(t, playBothWays(t, file, 10))
}

func TestAReplayIsDrawnEvenlyOnAnyLoop(t *testing.T) {
	config := steady.Config{TickRate: 50, MaxDelta: steady.NoCap}
	for _, c := range [][2]time.Duration{{0, 5003 * ms}, {5 * time.Second, 0}} {
		recording, loop := check.Loop(t, config), check.Loop(t, config)
		recording.Advance(c[0])
		file, _ := recordRunner(t, recording, input.NewBuffer[string](), newRunner(t, recording), replay.Header{}, 20, func(int) {})
		loop.Advance(c[1])
		r := newRunner(t, loop)
		player := open(t, file, r.game(nil))
		var drawn []float64
		for range 14 {
			frame := loop.Advance(5 * ms)
			for tick, in := range player.Ticks(loop, frame) {
				r.tick(tick, in)
			}
			drawn = append(drawn, r.X.At(frame))
		}
		check.Equal(t, "drawn", fmt.Sprint(drawn[9:]), "[5 6 7 8 9]")
	}
}

func TestAReplayPlaysWhereIndexesRepeat(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	file, _ := recordRunner(t, loop, input.NewBuffer[string](), newRunner(t, loop), replay.Header{}, 100, func(frame int) {
		if frame == 70 {
			check.NoError(t, loop.SetTick(0))
		}
	})
	check.NoError(t, playBothWays(t, file))
}

func TestADesyncNamesTheFirstFieldWithBothValues(t *testing.T) {
	h := replay.Header{HashEvery: 10, FieldsEvery: 25}
	file, _ := recordSimply(t, h, 200)
	r := newRunner(t, nil)
	player := open(t, file, r.game(nil))
	for tick, in := range player.All() {
		if tick.Index == 33 {
			r.speed = 5
		}
		r.tick(tick, in)
	}
	// By tick 48 it has gone 33·4 + 16·5, and was to go 49·4.
	check.Says(t, fmt.Sprint(player.Err()), "at tick 39, against the recording (it last matched at tick 29)", "at tick 49, X.prev is 212 where the recording has 196", "the rules have changed")

	loop := check.Loop(t, steady.Config{})
	faster := newRunner(t, loop)
	faster.speed = 5
	other, _ := recordRunner(t, loop, input.NewBuffer[string](), faster, h, 200, func(int) {})
	d, err := replay.Diff(bytes.NewReader(file), bytes.NewReader(other))
	check.NoError(t, err)
	check.Says(t, d.Detail, "at tick 24, X.prev is 96 and 120")
}

func TestADesyncBetweenArithmeticsNamesBothProcessors(t *testing.T) {
	cause := desync.Cause(desync.Of(fingerprint.Arithmetic{Fingerprint: 1, Processor: "arm64\x1b[2J"}), desync.Of(fingerprint.Arithmetic{Fingerprint: 2, Processor: "amd64/v3"}))
	check.Says(t, cause, "arithmetic differs", "arm64?[2J", "amd64/v3", `"steady go"`)
}

func TestReadingAnActionThatIsNotRecordedIsAnError(t *testing.T) {
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, replay.Game[string]{Actions: []string{"jump"}}, replay.Header{})
	check.NoError(t, err)
	keys := input.NewBuffer[string]()
	keys.Press("menu", 0)
	keys.Press("dash", 50*ms)
	for tick := range check.Loop(t, steady.Config{}).Advance(100 * ms).Ticks() {
		keys.Tick(tick).Down("dash")
		check.Equal(t, "an error", recorder.Record(tick, keys.Tick(tick)) != nil, tick.Time >= 50*ms)
	}
	err = recorder.Close()
	check.Equal(t, "ErrUnlistedAction", errors.Is(err, replay.ErrUnlistedAction), true)
	check.Says(t, err.Error(), `"dash"`)
	info, err := replay.Inspect(&file)
	check.NoError(t, err)
	check.Equal(t, "ticks recorded all the same", info.Ticks, 6)
}

// match returns a recording of three players who come and go, and what each tick saw.
func match(t testing.TB, start []byte) (file []byte, seen []string) {
	var out bytes.Buffer
	recorder, err := replay.NewRecorder(&out, replay.Game[string]{Actions: actions, World: &seen}, replay.Header{Players: 3, Start: start, FieldsEvery: 40})
	check.NoError(t, err)
	var keys [3]input.Buffer[string]
	for i := range keys {
		keys[i].Press("jump", time.Duration(i)*100*ms)
		keys[i].Release("jump", time.Duration(i+1)*400*ms)
	}
	for tick := range check.Loop(t, steady.Config{MaxDelta: steady.NoCap}).Advance(1500 * ms).Ticks() {
		players := []*input.State[string]{keys[0].Tick(tick), keys[1].Tick(tick), keys[2].Tick(tick)}
		if tick.Index/20%2 == 0 {
			players[2] = nil
		}
		seen = append(seen, describe(players))
		check.NoError(t, recorder.RecordPlayers(tick, players...))
	}
	check.NoError(t, recorder.Close())
	return out.Bytes(), seen
}

func describe(players []*input.State[string]) (text string) {
	for _, in := range players {
		if in == nil {
			text += "absent "
		} else {
			text += fmt.Sprint(in.HeldFor("jump"), in.Consume("jump", 99), " ")
		}
	}
	return text
}

func TestPlayersJoinAndLeaveAndTheVersion2FileStillPlays(t *testing.T) {
	start := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(start)
	fresh, want := match(t, start)
	stored, err := os.ReadFile("testdata/v2.replay")
	check.NoError(t, err)
	for _, c := range [][2][]byte{{fresh, start}, {stored, []byte("level 3")}} {
		var seen []string
		player := open(t, c[0], replay.Game[string]{Actions: actions, World: &seen})
		check.Equal(t, "Start is the same", bytes.Equal(player.Header.Start, c[1]), true)
		for range player.All() {
			seen = append(seen, describe(player.Players()))
		}
		check.NoError(t, player.Err())
		check.Equal(t, "the ticks saw the same", slices.Equal(seen, want), true)
	}
}

func TestZerosFromASectorOnAreACut(t *testing.T) {
	file, hashes := recordSimply(t, replay.Header{HashEvery: 1}, 2000)
	for from := 512; from < len(file); from += 512 {
		info, err := replay.Inspect(bytes.NewReader(append(file[:from:from], make([]byte, len(file)-from)...)))
		check.NoError(t, err)
		cut, err := replay.Inspect(bytes.NewReader(file[:from]))
		check.NoError(t, err)
		if !info.Cut || info.Ticks != cut.Ticks || info.Ticks >= int64(len(hashes)) && from < len(file)-16 {
			t.Errorf("zeros from byte %d: cut %v after %d ticks, want %d", from, info.Cut, info.Ticks, cut.Ticks)
		}
	}
}
