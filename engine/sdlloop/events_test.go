package sdlloop

import (
	"fmt"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

func TestPadEventsAreBoundAndEventsMayBeKept(t *testing.T) {
	var kept []sdl.Event
	d, err := New(Config[string]{
		Bindings: input.Bindings[string]{{Control: "PadLeft", Action: "hop"}, {Control: "PadRightTrigger", Action: "gas", Scale: 1}},
		OnEvent:  func(e sdl.Event, _ time.Duration) { kept = append(kept, e) },
	})
	check.NoError(t, err)
	after := func(events ...sdl.Event) (state string) {
		for _, e := range events {
			_, err := sdl.PushEvent(e)
			check.NoError(t, err)
		}
		d.poll(0)
		d.core.Step(func(frame *steady.Frame) {
			in := d.Input.Frame(frame)
			state = fmt.Sprint(in.Pressed("hop"), in.Released("hop"), in.Axis("gas"))
		})
		return state
	}
	check.Equal(t, "a button and a trigger", after(
		&sdl.ControllerButtonEvent{Type: sdl.CONTROLLERBUTTONDOWN, Which: 5, Button: sdl.CONTROLLER_BUTTON_DPAD_LEFT, State: sdl.PRESSED},
		&sdl.ControllerAxisEvent{Type: sdl.CONTROLLERAXISMOTION, Which: 5, Axis: sdl.CONTROLLER_AXIS_TRIGGERRIGHT, Value: 32767},
	), "true false 1")
	check.Equal(t, "unplugged", after(&sdl.ControllerDeviceEvent{Type: sdl.CONTROLLERDEVICEREMOVED, Which: 5}), "false true 0")
	check.Equal(t, "the first event", kept[0].GetType(), sdl.CONTROLLERBUTTONDOWN)
}

func TestEveryKeyHasAValidNameOfItsOwn(t *testing.T) {
	seen := map[input.Control]bool{}
	for key := range sdl.Scancode(sdl.NUM_SCANCODES) {
		check.NoError(t, keyName(key).Check())
		seen[keyName(key)] = true
	}
	check.Equal(t, "names", len(seen), sdl.NUM_SCANCODES)
}
