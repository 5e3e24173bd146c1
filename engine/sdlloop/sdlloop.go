// Package sdlloop runs a steady loop on SDL2.
//
// SDL must be called from the main thread. Importing this package locks the
// main goroutine to it, so call [Driver.Frames] from main, after sdl.Init.
//
// SDL2 stamps an event when it enters SDL's queue. For a key, that is when the program
// next polls, not when the key went down. So under a frame limit events are timed as
// [engine.Driver.Frames] says, and under vsync they reach the frame's first tick.
// See package engine for what all adapters do.
//
// Touches arrive as the mouse. Gamepads are opened when Frames starts and as they are
// plugged in, if sdl.Init was given INIT_GAMECONTROLLER. "PadSouth" is the lower button
// on a Nintendo pad too: importing this package sets SDL's hint
// GAMECONTROLLER_USE_BUTTON_LABELS to 0. Your own SetHint overrides that, and sdl.Quit
// clears it.
package sdlloop

import (
	"context"
	"iter"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

func init() { runtime.LockOSThread() }

// Config describes a [Driver]. Several controls may share an action.
type Config[A comparable] struct {
	engine.Options

	// Bindings are by names that every engine shares. The maps below add to them.
	Bindings input.Bindings[A]

	Keys    map[sdl.Scancode]A
	Buttons map[uint8]A // sdl.BUTTON_LEFT and the others
	Mouse   map[engine.Mouse]A

	// OnEvent, if set, is given every event with its time on the loop's
	// timeline. The event is a copy, and may be kept.
	OnEvent func(event sdl.Event, at time.Duration)
}

// A Driver fetches SDL's events and paces frames.
type Driver[A comparable] struct {
	Loop     *steady.Loop
	Input    *input.Buffer[A]   // the first player's
	Controls *input.Controls[A] // to change bindings, and to add players

	core    *engine.Driver[A]
	onEvent func(sdl.Event, time.Duration)
	pads    []input.Pad
	opened  map[sdl.JoystickID]*sdl.GameController
	quit    bool
}

// New returns a driver. The error names the option or the binding that is wrong.
func New[A comparable](c Config[A]) (*Driver[A], error) {
	core, err := engine.New(c.Options, slices.Concat(c.Bindings,
		engine.Bindings(c.Keys, keyName), engine.Bindings(c.Buttons, buttonName), engine.Bindings(c.Mouse, engine.Mouse.Control)))
	if err != nil {
		return nil, err
	}
	return &Driver[A]{
		Loop: core.Loop, Input: core.Input, Controls: core.Controls,
		core: core, onEvent: c.OnEvent, opened: map[sdl.JoystickID]*sdl.GameController{},
	}, nil
}

// Text returns what was typed for this frame; see [engine.Driver.Text].
func (d *Driver[A]) Text() string { return d.core.Text() }

// Frames yields frames until SDL quits or ctx ends. It empties SDL's event queue;
// presenting the frame is left to you. Make the renderer with vsync, or set a frame
// limit.
func (d *Driver[A]) Frames(ctx context.Context) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		d.quit = false
		d.core.Focus(sdl.GetKeyboardFocus() != nil, d.Loop.Now())
		d.findPads(d.Loop.Now())
		d.core.Frames(ctx, d.poll)(yield)
	}
}

func (d *Driver[A]) poll(since time.Duration) (quit bool) {
	line := timeline{ticks: uint32(sdl.GetTicks64()), now: d.Loop.Now(), at: since}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		at := line.place(event.GetTimestamp())
		d.handle(event, at)
		if d.onEvent != nil {
			d.onEvent(copyOf(event), at)
		}
	}
	return d.quit
}

// copyOf copies an event of any kind. go-sdl2 gives them all the same memory.
func copyOf(event sdl.Event) sdl.Event {
	original := reflect.ValueOf(event).Elem()
	copied := reflect.New(original.Type())
	copied.Elem().Set(original)
	event, _ = reflect.TypeAssert[sdl.Event](copied)
	return event
}

// A timeline converts the SDL timestamps of one poll to the loop's real time.
type timeline struct {
	ticks uint32        // SDL's milliseconds when the fetch began
	now   time.Duration // the same moment on the loop
	at    time.Duration // the previous event's time, or the previous fetch's
}

// place returns an event's real time. An event queued before the poll keeps its
// timestamp. One queued by the poll itself gets the earliest possible time, which adds
// no lag. Only the timestamp's age is used, so its overflow every 49.7 days is
// harmless.
func (t *timeline) place(stamp uint32) time.Duration {
	if age := int32(t.ticks - stamp); age > 0 {
		t.at = max(t.at, t.now-time.Duration(age)*time.Millisecond)
	}
	return t.at
}
