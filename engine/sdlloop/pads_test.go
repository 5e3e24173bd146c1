package sdlloop

import (
	"os"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady/engine/sdlloop/testdata/virtualpad"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

// SDL is started once, as sdl.Quit clears its hints.
func TestMain(m *testing.M) {
	sdl.SetHint(sdl.HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1")
	if err := sdl.Init(sdl.INIT_GAMECONTROLLER); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func dropEvents() {
	for sdl.PollEvent() != nil {
		continue
	}
}

// heard runs a frame after each step, and returns the first control that goes down.
func heard(t *testing.T, d *Driver[string], steps ...func()) (first input.Control) {
	t.Helper()
	d.Controls.Listen(func(control input.Control, _ int) { first = control })
	for range d.Frames(t.Context()) {
		if len(steps) == 0 {
			break
		}
		d.handle(&sdl.WindowEvent{Event: sdl.WINDOWEVENT_FOCUS_GAINED}, 0) // there is no window
		steps[0]()
		steps = steps[1:]
	}
	return first
}

func TestAPadWorksThoughTheGamePolledItsEvents(t *testing.T) {
	d, err := New(Config[string]{})
	check.NoError(t, err)
	pad := virtualpad.Plug()
	pad.Set(sdl.CONTROLLER_BUTTON_START, 1) // held from the start, so not pressed
	dropEvents()
	check.Equal(t, "the press", heard(t, d, func() {}, func() { pad.Set(sdl.CONTROLLER_BUTTON_Y, 1) }), "PadNorth")

	pad.Unplug()
	dropEvents()
	heard(t, d)
	check.Equal(t, "plugged in", d.Controls.Plugged(1), false)
}

// SDL's list has two mappings for a Nintendo pad, of which a hint chooses one. Button 0 is the lower.
func TestANintendoPadsLowerButtonIsA(t *testing.T) {
	const guid = "03000000ffff0000eeee000000000000"
	sdl.GameControllerAddMapping(guid + ",Switch,a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,")
	sdl.GameControllerAddMapping(guid + ",Switch,a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,")
	check.Says(t, sdl.GameControllerMappingForGUID(sdl.JoystickGetGUIDFromString(guid)), "a:b0")
}
