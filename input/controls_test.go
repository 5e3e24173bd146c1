package input_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

type bindings = input.Bindings[int]

func bound(t *testing.T, c *input.Controls[int], b bindings) rig {
	t.Helper()
	r := newRig(t)
	check.NoError(t, c.Bind(r.Buffer, b))
	return r
}

func TestAnActionIsDownWhileAnyOfItsControlsIs(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "Space", Action: jump}, {Control: "KeyW", Action: jump}, {Control: "PadSouth", Action: jump}})
	c.Set("Space", true, 0)
	c.Set("KeyW", true, 0)
	c.SetPads([]input.Pad{{}}, 0)
	c.SetPads([]input.Pad{{Buttons: [17]float64{1}}}, 0)
	check.Equal(t, "presses", r.tick().Presses(jump), 1)
	c.Set("Space", false, 0)
	c.SetPads(nil, 0)
	check.Equal(t, "with one left", edges(r.tick(), jump), [3]bool{false, true, false})
	c.Set("KeyW", false, 0)
	check.Equal(t, "with none", edges(r.tick(), jump), [3]bool{false, true, true})
}

func TestTwoKeysAndAStickMakeOneAxis(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "KeyA", Action: stick, Scale: -1}, {Control: "KeyD", Action: stick, Scale: 1}, {Control: "PadLeftX", Action: stick}})
	c.SetPads([]input.Pad{{}}, 0)
	for _, step := range []struct {
		a, d      bool
		pad, want float64
	}{{true, false, 0, -1}, {true, true, 0, 0}, {false, true, -0.5, 1}, {false, false, -0.5, -0.5}, {false, false, math.NaN(), 0}} {
		c.Set("KeyA", step.a, 0)
		c.Set("KeyD", step.d, 0)
		c.SetPads([]input.Pad{{Sticks: [4]float64{step.pad}}}, 0)
		in := r.tick()
		check.Equal(t, fmt.Sprint(step), in.Axis(stick), step.want)
		check.Equal(t, "Down", in.Down(stick), false)
	}
}

func TestADeadZoneIsRoundAndKeepsTheWholeRange(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{
		{Control: "PadLeftX", Action: stick, DeadZone: 0.2}, {Control: "PadLeftY", Action: cursor, DeadZone: 0.2, Scale: -1},
		{Control: "PadRightTrigger", Action: fire, DeadZone: 0.2, Scale: 2},
	})
	c.SetPads([]input.Pad{{}}, 0)
	for length, want := range map[float64]float64{0.19: 0, 0.3: 0.125, 0.6: 0.5, 1: 1, 1.2: 1} {
		c.SetPads([]input.Pad{{Sticks: [4]float64{0.6 * length, 0.8 * length}, Buttons: [17]float64{7: length}}}, 0)
		in := r.tick()
		check.Near(t, "x", in.Axis(stick), 0.6*want, 1e-12)
		check.Near(t, "y", in.Axis(cursor), -0.8*want, 1e-12)
		check.Near(t, "the trigger", in.Axis(fire), 2*want, 1e-12)
	}
}

func TestANoisyStickPressesItsHalfOnce(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "PadLeftY-", Action: jump}})
	for _, y := range []float64{0, -0.3, -0.51, -0.49, -0.52, -0.45, 0.9} {
		c.SetPads([]input.Pad{{Sticks: [4]float64{1: y}}}, 0)
	}
	in := r.tick()
	check.Equal(t, "presses, and released", fmt.Sprint(in.Presses(jump), in.Released(jump)), "1 true")
}

func TestAHeldKeyMovesToItsNewActionWithNoPress(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "Space", Action: jump}})
	c.Set("Space", true, 0)
	c.SetPosition("CursorX", 40, 0)
	r.tick()
	check.NoError(t, c.Bind(r.Buffer, bindings{{Control: "Space", Action: fire}, {Control: "CursorX", Action: cursor}}))
	in := r.tick()
	check.Equal(t, "the old action", in.Released(jump), true)
	check.Equal(t, "the new action", edges(in, fire), [3]bool{false, true, false})
	check.Equal(t, "the cursor, which has not moved", in.Axis(cursor), 40)
	c.Set("Space", false, 0)
	c.Set("Space", true, 0)
	check.Equal(t, "the next press", edges(r.tick(), fire), [3]bool{true, true, true})
}

func TestTheKeyThatIsPressedToBindDoesNothingElse(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "Space", Action: jump}, {Control: "KeyF", Action: fire}})
	c.Listen(func(control input.Control, _ int) {
		b := c.Bindings(r.Buffer)
		b[0].Control = control
		check.NoError(t, c.Bind(r.Buffer, b))
	})
	c.Set("KeyF", true, 0)
	in := r.tick()
	check.Equal(t, "jump or fire", in.Down(jump) || in.Down(fire), false)
	c.Set("KeyF", false, 0)
	c.Set("KeyF", true, 0)
	check.Equal(t, "the next press", r.tick().Pressed(jump), true)

	var heard string
	c.Listen(func(control input.Control, pad int) { heard = fmt.Sprint(control, " ", pad) })
	c.SetPads([]input.Pad{{ID: 7}, {ID: 3}}, 0)
	c.SetPads([]input.Pad{{ID: 7}, {ID: 3, Sticks: [4]float64{2: 0.8}}}, 0)
	check.Equal(t, "what was heard", heard, "PadRightX+ 2")
}

func TestEachPlayerHasAPadAndOneThatIsUnpluggedLetsGo(t *testing.T) {
	var c input.Controls[int]
	b := bindings{{Control: "PadSouth", Action: jump}, {Control: "PadLeftX", Action: stick}}
	one, two := bound(t, &c, b.OnPad(1)), bound(t, &c, b.OnPad(2))
	state := func() string {
		a, b := one.tick(), two.tick()
		return fmt.Sprint(a.Down(jump), a.Axis(stick), b.Down(jump), b.Axis(stick), c.Plugged(1))
	}
	first, second := input.Pad{ID: 9, Buttons: [17]float64{1}, Sticks: [4]float64{1}}, input.Pad{ID: 4, Sticks: [4]float64{-0.5}}
	c.SetPads([]input.Pad{{ID: 9}, {ID: 4}}, 0)
	c.SetPads([]input.Pad{first, second}, 0)
	check.Equal(t, "both", state(), "true 1 false -0.5 true")
	c.SetPads([]input.Pad{second}, 0)
	state()
	check.Equal(t, "with the first unplugged", state(), "false 0 false -0.5 false")
	first.ID = 11
	c.SetPads([]input.Pad{second, {ID: 11}}, 0)
	c.SetPads([]input.Pad{second, first}, 0)
	check.Equal(t, "with it back", state(), "true 1 false -0.5 true")
}

func TestAFingerKeepsItsNumberAndItsPlaceAtTheTouch(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "Touch1", Action: jump}, {Control: "Touch2", Action: fire}, {Control: "Touch2X", Action: cursor}})
	c.SetTouches([]input.Touch{{ID: 50, X: 1}, {ID: 51, X: 100}}, 0)
	c.SetTouches([]input.Touch{{ID: 51, X: 250}}, 0)
	var got []any
	for e := range r.tick().Events() {
		got = append(got, e.Action == fire, e.Pressed, e.Axis(cursor))
	}
	check.Equal(t, "the events", fmt.Sprint(got), "[false true 0 true true 100 false false 100]")
	check.Equal(t, "the second finger", r.tick().Axis(cursor), 250)
}

// Whatever has happened, an action is down exactly if a held key is bound to it.
func TestNoKeySticksThroughAnyChangeOfBindings(t *testing.T) {
	keys := []input.Control{"KeyA", "KeyB", "KeyC"}
	rapid.Check(t, func(rt *rapid.T) {
		var c input.Controls[int]
		var now bindings
		r, held := newRig(t), map[input.Control]bool{}
		for range 30 {
			key, at := rapid.SampledFrom(keys).Draw(rt, "key"), r.loop.Now()+ms*time.Duration(rapid.IntRange(0, 1).Draw(rt, "late"))
			r.tick()
			switch rapid.IntRange(0, 4).Draw(rt, "what") {
			case 0:
				now = append(slices.Clone(now[len(now)/2:]), input.Binding[int]{Control: key, Action: jump + rapid.IntRange(0, 1).Draw(rt, "action")})
				check.NoError(rt, c.Bind(r.Buffer, now))
			case 1:
				clear(held)
				c.ReleaseAll(at)
			default:
				held[key] = !held[key]
				c.Set(key, held[key], at)
			}
			r.tick()
			in := r.tick()
			for _, action := range []int{jump, fire} {
				check.Equal(rt, "Down", in.Down(action), slices.ContainsFunc(now, func(b input.Binding[int]) bool { return b.Action == action && held[b.Control] }))
			}
		}
	})
}

func TestControlsAllocateNothingOnceWarm(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "Space", Action: jump}, {Control: "PadLeftX", Action: stick, DeadZone: 0.1}})
	pads, down := make([]input.Pad, 1), false
	check.NoAllocs(t, func() {
		down, pads[0].Sticks[0] = !down, 0.9-pads[0].Sticks[0]
		c.Set("Space", down, 0)
		c.SetPads(pads, 0)
		for e := range r.tick().Events() {
			e.Axis(stick)
		}
	})
}

func TestBindingsAreSavedAndAMistakeIsNamed(t *testing.T) {
	const stored = `{"v":1,"bindings":[{"control":"KeyA","action":"run","scale":-1},{"control":"PadLeftX","action":"run","dead_zone":0.2,"pad":2},{"control":"","action":"hop"}]}`
	want := input.Bindings[string]{{Control: "KeyA", Action: "run", Scale: -1}, {Control: "PadLeftX", Action: "run", DeadZone: 0.2, Pad: 2}, {Action: "hop"}}
	data, err := json.Marshal(want)
	check.NoError(t, err)
	check.Equal(t, "the JSON", string(data), stored)
	var got input.Bindings[string]
	check.NoError(t, json.Unmarshal([]byte(stored), &got))
	for binding, says := range map[string]string{
		`{"control":"w","action":"a"}`:                       `write "KeyW"`,
		`{"control":"Jump","action":"a"}`:                    `no control "Jump"`,
		`{"control":"KeyW"}`:                                 `needs a "control" and an "action"`,
		`{"control":"KeyW","action":"a","deadzone":0.2}`:     `unknown field "deadzone"`,
		`{"control":"PadLeftX","action":"a","dead_zone":20}`: "under 1",
	} {
		err := json.Unmarshal([]byte(`{"v":1,"bindings":[`+binding+`]}`), &got)
		check.Says(t, fmt.Sprint(err), "binding 1", says)
	}
	check.Equal(t, "the loaded bindings", slices.Equal(got, want), true)
}

func TestNothingSticksWhenBindingsChangeBeforeTheFirstTick(t *testing.T) {
	var c input.Controls[int]
	r := bound(t, &c, bindings{{Control: "KeyA", Action: jump}, {Control: "CursorX", Action: stick}})
	c.Set("KeyA", true, 2*ms)
	c.SetPosition("CursorX", 250, 3*ms)
	check.NoError(t, c.Bind(r.Buffer, bindings{{Control: "KeyB", Action: jump}, {Control: "KeyD", Action: stick, Scale: 1}}))
	r.tick()
	in := r.tick()
	check.Equal(t, "the key and the axis", fmt.Sprint(in.Down(jump), in.Axis(stick)), "false 0")
}
