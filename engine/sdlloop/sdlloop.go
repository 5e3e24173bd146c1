// Package sdlloop runs a steady loop on SDL2.
//
// SDL must be called from the main thread. Importing this package locks the
// main goroutine to it, so call [Driver.Frames] from main.
//
// SDL2 stamps an event when it enters SDL's queue. For a key, that is when the program
// next polls, not when the key went down. So under a frame limit events are also
// polled during the wait, and their times are accurate to about 5 ms. Under vsync they
// reach the frame's first tick. See package engine for what all adapters do.
package sdlloop

import (
	"context"
	"iter"
	"runtime"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
	"github.com/steady-go/steady/input"
)

func init() { runtime.LockOSThread() }

// Config describes a [Driver]. Several controls may share an action.
type Config[A comparable] struct {
	engine.Options

	Keys    map[sdl.Scancode]A
	Buttons map[uint8]A // sdl.BUTTON_LEFT and the others
	Mouse   map[engine.Mouse]A

	// OnEvent, if set, is given every event with its time on the loop's
	// timeline. Use it to feed controllers and touches to the driver's Input.
	OnEvent func(event sdl.Event, at time.Duration)
}

// A Driver fetches SDL's events and paces frames.
type Driver[A comparable] struct {
	Loop  *steady.Loop
	Input *input.Buffer[A]

	core   *adapter.Polled[A]
	config Config[A]
	quit   bool
}

// New returns a driver. The error is that of [steady.New].
func New[A comparable](c Config[A]) (*Driver[A], error) {
	d := &Driver[A]{config: c}
	var err error
	d.core, err = adapter.NewPolled(c.Options, c.Mouse, d.fetch)
	if err != nil {
		return nil, err
	}
	d.Loop, d.Input = d.core.Loop, d.core.Input
	return d, nil
}

// Frames yields frames until SDL quits or ctx ends. It empties SDL's event
// queue; presenting the frame is left to you.
func (d *Driver[A]) Frames(ctx context.Context) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		d.quit = false
		d.core.Run(ctx, yield)
	}
}

func (d *Driver[A]) fetch() bool {
	line := timeline{ticks: uint32(sdl.GetTicks64()), now: d.Loop.Now(), at: d.core.Since}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		at := line.place(event.GetTimestamp())
		d.handle(event, at)
		if d.config.OnEvent != nil {
			d.config.OnEvent(event, at)
		}
	}
	return d.quit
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

func (d *Driver[A]) handle(event sdl.Event, at time.Duration) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		d.quit = true
	case *sdl.KeyboardEvent:
		if action, ok := d.config.Keys[e.Keysym.Scancode]; ok && e.Repeat == 0 {
			d.core.Set(adapter.Control{Code: int(e.Keysym.Scancode)}, action, e.State == sdl.PRESSED, at)
		}
	case *sdl.MouseButtonEvent:
		if action, ok := d.config.Buttons[e.Button]; ok {
			d.core.Set(adapter.Control{Device: 1, Code: int(e.Button)}, action, e.State == sdl.PRESSED, at)
		}
	case *sdl.MouseMotionEvent:
		d.core.Point(float64(e.X), float64(e.Y), at)
		d.core.Move(engine.MoveX, float64(e.XRel), float64(e.YRel), at)
	case *sdl.MouseWheelEvent:
		d.core.Move(engine.WheelX, float64(e.X), float64(e.Y), at)
	case *sdl.WindowEvent:
		switch e.Event {
		case sdl.WINDOWEVENT_FOCUS_GAINED, sdl.WINDOWEVENT_FOCUS_LOST:
			d.core.Focus(e.Event == sdl.WINDOWEVENT_FOCUS_GAINED, at)
		case sdl.WINDOWEVENT_RESTORED:
			d.Loop.ResetDelta() // presenting may have blocked while it was minimised
		}
	}
}
