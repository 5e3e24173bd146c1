package sdlloop

import (
	"math"
	"slices"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady/input"
)

var keyText = map[sdl.Scancode]string{sdl.SCANCODE_BACKSPACE: "\b", sdl.SCANCODE_RETURN: "\n", sdl.SCANCODE_KP_ENTER: "\n"}

func (d *Driver[A]) handle(event sdl.Event, at time.Duration) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		d.quit = true
	case *sdl.KeyboardEvent:
		if e.Repeat == 0 {
			d.Controls.Set(keyName(e.Keysym.Scancode), e.State == sdl.PRESSED, at)
		}
		if e.State == sdl.PRESSED {
			d.core.Type(keyText[e.Keysym.Scancode])
		}
	case *sdl.TextInputEvent:
		d.core.Type(e.GetText())
	case *sdl.MouseButtonEvent:
		d.Controls.Set(buttonName(e.Button), e.State == sdl.PRESSED, at)
	case *sdl.MouseMotionEvent:
		d.Controls.SetPosition("CursorX", float64(e.X), at)
		d.Controls.SetPosition("CursorY", float64(e.Y), at)
		d.Controls.Move("MouseX", float64(e.XRel), at)
		d.Controls.Move("MouseY", float64(e.YRel), at)
	case *sdl.MouseWheelEvent:
		d.Controls.Move("WheelX", float64(e.X), at)
		d.Controls.Move("WheelY", float64(e.Y), at)
	case *sdl.WindowEvent:
		switch e.Event {
		case sdl.WINDOWEVENT_FOCUS_GAINED, sdl.WINDOWEVENT_FOCUS_LOST:
			d.core.Focus(e.Event == sdl.WINDOWEVENT_FOCUS_GAINED, at)
		case sdl.WINDOWEVENT_RESTORED:
			d.Loop.ResetDelta() // presenting may have blocked while it was minimised
		}
	case *sdl.ControllerDeviceEvent, *sdl.ControllerButtonEvent, *sdl.ControllerAxisEvent:
		d.handlePad(event)
		d.core.SetPads(d.pads, at)
	}
}

// padPlaces is where each of SDL's buttons is in an input.Pad.
var padPlaces = [...]int{
	sdl.CONTROLLER_BUTTON_A: 0, sdl.CONTROLLER_BUTTON_B: 1, sdl.CONTROLLER_BUTTON_X: 2, sdl.CONTROLLER_BUTTON_Y: 3,
	sdl.CONTROLLER_BUTTON_LEFTSHOULDER: 4, sdl.CONTROLLER_BUTTON_RIGHTSHOULDER: 5,
	sdl.CONTROLLER_BUTTON_BACK: 8, sdl.CONTROLLER_BUTTON_START: 9, sdl.CONTROLLER_BUTTON_LEFTSTICK: 10, sdl.CONTROLLER_BUTTON_RIGHTSTICK: 11,
	sdl.CONTROLLER_BUTTON_DPAD_UP: 12, sdl.CONTROLLER_BUTTON_DPAD_DOWN: 13, sdl.CONTROLLER_BUTTON_DPAD_LEFT: 14, sdl.CONTROLLER_BUTTON_DPAD_RIGHT: 15,
	sdl.CONTROLLER_BUTTON_GUIDE: 16,
}

func (d *Driver[A]) handlePad(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.ControllerButtonEvent:
		if int(e.Button) < len(padPlaces) {
			d.pad(e.Which).Buttons[padPlaces[e.Button]] = float64(e.State)
		}
	case *sdl.ControllerAxisEvent:
		pad, value := d.pad(e.Which), float64(e.Value)/math.MaxInt16
		switch e.Axis {
		case sdl.CONTROLLER_AXIS_TRIGGERLEFT:
			pad.Buttons[6] = value
		case sdl.CONTROLLER_AXIS_TRIGGERRIGHT:
			pad.Buttons[7] = value
		case sdl.CONTROLLER_AXIS_LEFTX, sdl.CONTROLLER_AXIS_LEFTY, sdl.CONTROLLER_AXIS_RIGHTX, sdl.CONTROLLER_AXIS_RIGHTY:
			pad.Sticks[e.Axis] = value
		}
	case *sdl.ControllerDeviceEvent:
		d.plug(e)
	}
}

// plug opens or closes a gamepad. SDL counts how often each is opened, so the game may
// open it too.
func (d *Driver[A]) plug(e *sdl.ControllerDeviceEvent) {
	switch e.Type {
	case sdl.CONTROLLERDEVICEADDED: // Which is an index here, and an ID in every other event
		if controller := sdl.GameControllerOpen(int(e.Which)); controller != nil {
			id := controller.Joystick().InstanceID()
			d.opened[id] = controller
			d.pad(id)
		}
	case sdl.CONTROLLERDEVICEREMOVED:
		d.pads = slices.DeleteFunc(d.pads, func(pad input.Pad) bool { return pad.ID == int(e.Which) })
		if controller := d.opened[e.Which]; controller != nil {
			controller.Close()
			delete(d.opened, e.Which)
		}
	}
}

// pad returns a gamepad's state, which it adds if need be.
func (d *Driver[A]) pad(id sdl.JoystickID) *input.Pad {
	i := slices.IndexFunc(d.pads, func(pad input.Pad) bool { return pad.ID == int(id) })
	if i < 0 {
		i, d.pads = len(d.pads), append(d.pads, input.Pad{ID: int(id)})
	}
	return &d.pads[i]
}
