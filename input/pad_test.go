package input_test

import (
	"fmt"
	"testing"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

func TestAButtonGoesDownOnlyPastItsDeadZone(t *testing.T) {
	for _, control := range []input.Control{"PadRightTrigger", "PadLeftX+", "PadLeftY-"} {
		var c input.Controls[int]
		r := bound(t, &c, bindings{{Control: control, Action: fire, DeadZone: 0.8}, {Control: control, Action: jump, DeadZone: 0.05}})
		for _, step := range []struct {
			travel     float64
			jump, fire bool
		}{{0, false, false}, {0.1, false, false}, {0.6, true, false}, {0.8, true, false}, {0.81, true, true}, {0.79, true, true}, {0.77, true, false}, {0.79, true, false}, {1, true, true}, {0, false, false}} {
			pad := input.Pad{Buttons: [17]float64{7: step.travel}, Sticks: [4]float64{step.travel, -step.travel}}
			c.SetPads([]input.Pad{pad}, 0)
			r.tick()
			in := r.tick()
			check.Equal(t, fmt.Sprint(control, " at ", step.travel), [2]bool{in.Down(jump), in.Down(fire)}, [2]bool{step.jump, step.fire})
		}
	}
}

func TestAPadThatReturnsHasItsNumberBack(t *testing.T) {
	xbox, sony, other := input.Pad{ID: 0, Model: "xbox"}, input.Pad{ID: 1, Model: "sony"}, input.Pad{ID: 5, Model: "other"}
	for what, c := range map[string]struct {
		before, after []input.Pad
		want          int // the number of the last of after
	}{
		"with its own ID":         {[]input.Pad{{ID: 7}, {ID: 8}}, []input.Pad{{ID: 8}}, 2},
		"with the first one's ID": {[]input.Pad{xbox, sony}, []input.Pad{{ID: 0, Model: "sony"}}, 2},
		"with a new ID":           {[]input.Pad{xbox, sony}, []input.Pad{{ID: 2, Model: "sony"}}, 2},
		"along with a new pad":    {[]input.Pad{xbox, sony}, []input.Pad{other, xbox}, 1},
		"a new pad":               {[]input.Pad{xbox, sony}, []input.Pad{other}, 1},
	} {
		var controls input.Controls[int]
		controls.SetPads(c.before, 0)
		controls.SetPads(nil, 0)
		controls.SetPads(c.after, 0)
		number := 0
		controls.Listen(func(_ input.Control, pad int) { number = pad })
		c.after[len(c.after)-1].Buttons[0] = 1
		controls.SetPads(c.after, 0)
		check.Equal(t, what, number, c.want)
	}
}

func TestAControlThatIsOffCentreAtThePlugDoesNothingUntilItIsUsed(t *testing.T) {
	for what, steps := range map[string][][2]float64{ // what is reported, and what it counts as
		"noise, then a push": {{0.6, 0}, {0.62, 0}, {0.58, 0}, {0.9, 0.9}, {0.6, 0.6}},
		"held, then let go":  {{1, 0}, {0.7, 0}, {0.2, 0}, {0.01, 0}, {0.6, 0.6}},
		"a button":           {{1, 0}, {1, 0}, {0, 0}, {1, 1}},
	} {
		var c input.Controls[int]
		r := bound(t, &c, bindings{
			{Control: "PadLeftX", Action: stick}, {Control: "PadLeftX+", Action: jump},
			{Control: "PadLeftTrigger", Action: cursor, Scale: 1}, {Control: "PadLeftTrigger", Action: fire},
		})
		for range 2 { // it is the same after another plug
			for _, step := range steps {
				c.SetPads([]input.Pad{{Buttons: [17]float64{6: step[0]}, Sticks: [4]float64{step[0]}}}, 0)
				in, want := r.tick(), step[1]
				check.Equal(t, fmt.Sprint(what, step), [4]any{in.Axis(stick), in.Axis(cursor), in.Down(jump), in.Down(fire)}, [4]any{want, want, want > 0, want > 0})
			}
			c.SetPads(nil, 0)
			r.tick()
		}
	}
}
