package glfwloop

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

func TestAGamepadIsPutInTheStandardLayout(t *testing.T) {
	state := glfw.GamepadState{Axes: [6]float32{glfw.AxisRightY: 0.5, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 0}}
	state.Buttons[glfw.ButtonDpadRight] = glfw.Press
	check.Equal(t, "the pad", padOf(glfw.Joystick3, &state), input.Pad{ID: 2, Buttons: [17]float64{7: 0.5, 15: 1}, Sticks: [4]float64{3: 0.5}})
}

// GLFW leaves an axis that a mapping lacks at 0, which for a trigger is half way.
func TestAPadWithNoTriggersHoldsNeither(t *testing.T) {
	var controls input.Controls[int]
	var heard []input.Control
	controls.Listen(func(control input.Control, _ int) { heard = append(heard, control) })
	var state glfw.GamepadState
	for _, action := range []glfw.Action{glfw.Release, glfw.Release, glfw.Press} {
		state.Buttons[glfw.ButtonStart] = action
		controls.SetPads([]input.Pad{padOf(glfw.Joystick1, &state)}, 0)
	}
	check.Equal(t, "the first press", fmt.Sprint(heard), "[PadStart]")
}

func TestEveryKeyHasAValidNameOfItsOwn(t *testing.T) {
	seen := map[input.Control]bool{}
	for key := glfw.KeyUnknown; key <= glfw.KeyLast; key++ {
		check.NoError(t, keyName(key).Check())
		seen[keyName(key)] = true
	}
	check.Equal(t, "names", len(seen), int(glfw.KeyLast-glfw.KeyUnknown)+1)
}
