package saved_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

// A game has one of every value that can be saved.
type game struct {
	Fuse, Waves timer.Timer
	Gun         timer.Cooldown
	Smoke       timer.Emitter
	Fade        timer.Tween[float32]
	Walk        timer.Animation
	Plan        timer.Events[string]
	Place       interp.Value[[2]float64]
	Sparks      interp.Slice
	Keys        input.State[string]
}

// blank returns a game that has only its functions.
func blank() *game {
	return &game{Fade: timer.NewTween[float32](0, 0, 0, timer.Cubic), Place: interp.New([2]float64{}, interp.Vec2)}
}

// started returns a game that has run for 110 s, and its loop.
func started(t check.T) (*game, *steady.Loop) {
	g := blank()
	g.Fuse, g.Waves, g.Gun, g.Smoke = timer.After(120*time.Second), timer.Every(7*time.Second), timer.NewCooldown(time.Second), timer.NewEmitter(1.0/3)
	g.Fade, g.Walk = timer.NewTween[float32](0.1, 9, 2*time.Minute, timer.Cubic), timer.NewAnimation(timer.PingPong, 70*ms, 90*ms, 110*ms)
	g.Sparks.Append(1, float32(math.Copysign(0, -1)))
	g.Plan.Every(3*time.Second, "volley")
	g.Plan.After(115*time.Second, "boss")
	loop := check.Loop(t, steady.Config{MaxDelta: steady.NoCap})
	g.run(loop, 110*time.Second)
	return g, loop
}

// run returns all that the game does and draws.
func (g *game) run(loop *steady.Loop, d time.Duration) string {
	var out bytes.Buffer
	frame := loop.Advance(d)
	for tick := range frame.Ticks() {
		g.Keys.Next(tick)
		g.Keys.Put("run", input.Reading{Down: true, Held: true, Axis: 0.1})
		if tick.Index%100 == 98 {
			g.Keys.Put("jump", input.Reading{Presses: 1})
		}
		g.Fade.Advance(tick.Delta)
		g.Walk.Advance(tick.Delta)
		g.Plan.Advance(tick.Delta, func(event string) { out.WriteString(event) })
		g.Place.Set(tick, [2]float64{g.Place.Get()[0] + tick.Dt, 250})
		g.Sparks.Edit(tick)[0] += 0.1
		fmt.Fprintln(&out, g.Fuse.Advance(tick.Delta), g.Waves.Advance(tick.Delta), g.Gun.Advance(tick.Delta, true), g.Smoke.Advance(tick.Delta),
			g.Fade.Value(), g.Walk.Sprite(), g.Walk.Entered(1), g.Keys.HeldFor("run"), tick.Index%100 == 1 && g.Keys.Consume("jump", 5))
	}
	fmt.Fprintln(&out, g.Place.At(frame), g.Place.Ahead(frame), g.Sparks.At(frame))
	return out.String()
}

func TestASavedGameGoesOnBitForBit(t *testing.T) {
	// The stored file is of format 1, and is never written anew.
	stored, err := os.ReadFile("testdata/v1.json")
	check.NoError(t, err)
	for name, load := range map[string]func(from, into *game) error{
		"JSON": func(from, into *game) error {
			data, err := json.Marshal(*from) //nolint:govet // a copy is saved as well as a pointer
			check.NoError(t, err)
			return json.Unmarshal(data, into)
		},
		"gob": func(from, into *game) error {
			var data bytes.Buffer
			check.NoError(t, gob.NewEncoder(&data).Encode(from))
			return gob.NewDecoder(&data).Decode(into)
		},
		"the stored file": func(_, into *game) error { return json.Unmarshal(stored, into) },
	} {
		straight, loop := started(t)
		loaded, fresh := blank(), check.Loop(t, steady.Config{MaxDelta: steady.NoCap})
		check.NoError(t, load(straight, loaded))
		check.NoError(t, fresh.SetTick(6600))
		check.Equal(t, name+": differences", fmt.Sprint(state.Diff(loaded, straight)), "[]")
		check.Equal(t, name+": the fuse", loaded.Fuse.Remaining(), 10*time.Second)
		for _, d := range []time.Duration{5 * ms, 12 * time.Second} {
			check.Equal(t, name+": the same game", loaded.run(fresh, d) == straight.run(loop, d), true)
		}
	}
}

// Replays store hashes of worlds, so the inside of these values is a format too.
func TestTheHashOfOurValuesNeverChanges(t *testing.T) {
	g, _ := started(t)
	check.Equal(t, "the hash", fmt.Sprintf("%016x", state.Hash(g)), "7363b77f02fb102f")
}

func TestDamagedDataIsRefusedAndChangesNothing(t *testing.T) {
	g, _ := started(t)
	before := state.Hash(g)
	refused := func(value json.Unmarshaler, data []byte, kind error, phrase string) {
		t.Helper()
		err := value.UnmarshalJSON(data)
		check.Says(t, fmt.Sprint(err)+" for "+string(data), phrase)
		check.Equal(t, "it is "+kind.Error(), errors.Is(err, kind), true)
		check.Equal(t, "the game", state.Hash(g), before)
	}
	for _, value := range []json.Unmarshaler{&g.Fuse, &g.Gun, &g.Smoke, &g.Fade, &g.Walk, &g.Plan, &g.Place, &g.Sparks, &g.Keys} {
		good, err := json.Marshal(value)
		check.NoError(t, err)
		for _, data := range []string{"", "{}", "7", `{"v":1}`, string(good[:len(good)-1])} {
			refused(value, []byte(data), state.ErrDamaged, "is damaged")
		}
		refused(value, bytes.Replace(good, []byte(`"v":1`), []byte(`"v":2`), 1), state.ErrVersion, "upgrade")
		refused(value, regexp.MustCompile(`_ns":\d+`).ReplaceAll(good, []byte(`_ns":-5`)), state.ErrDamaged, "is damaged")
	}
	refused(&g.Sparks, []byte(`{"v":1,"value":[1],"previous":[],"tick":{}}`), state.ErrDamaged, "differ in length")
}

func TestWhatWouldBeLostIsAnError(t *testing.T) {
	type secret struct{ X, y int }
	var plan timer.Events[any]
	plan.After(time.Second, 1)
	for phrase, value := range map[string]any{
		"Value.y is 2 and would load as 0": interp.New(secret{1, 2}, nil),
		"NaN":                              interp.New(math.NaN(), interp.Linear),
		"Value (type) is int":              plan,
		"use timer.Events":                 &struct{ Plan timer.Scheduler }{},
		"interp.History is not":            interp.History[int]{},
		"interp.Fade is not":               interp.Fade[int]{},
		"interp.Map is not":                interp.Map[int, int]{},
	} {
		_, err := json.Marshal(value)
		check.Says(t, fmt.Sprint(err), phrase)
	}
	_, err := json.Marshal(interp.New(new(5), nil)) // its two values are one object
	check.NoError(t, err)
	w := new(struct{ Plan timer.Scheduler })
	w.Plan.After(time.Second, func() {})
	check.Says(t, fmt.Sprint(gob.NewEncoder(new(bytes.Buffer)).Encode(w)), "use timer.Events")
}

func FuzzLoad(f *testing.F) {
	stored, err := os.ReadFile("testdata/v1.json")
	check.NoError(f, err)
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		g := blank()
		if json.Unmarshal(data, g) != nil {
			return
		}
		g.Plan = timer.Events[string]{} // a period of 1 ns is valid, and slow
		g.Sparks.Append(0)
		g.run(check.Loop(t, steady.Config{}), 50*ms)
		if _, err := json.Marshal(&g.Walk); err != nil {
			t.Error(err)
		}
	})
}
