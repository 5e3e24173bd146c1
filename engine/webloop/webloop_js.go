package webloop

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// Config describes a [Driver]. Several controls may share an action. Its
// Loop.Clock must be nil, and its Loop.FrameRate is kept by skipping refreshes.
type Config[A comparable] struct {
	engine.Options

	// Bindings are by names that every engine shares. The maps below add to them.
	Bindings input.Bindings[A]

	// Keys are by KeyboardEvent.code, such as "Space" or "KeyW".
	Keys    map[string]A
	Buttons map[int]A // by MouseEvent.button
	Mouse   map[engine.Mouse]A

	// Target is the element that gets the mouse and touches, such as a canvas. Unset, it is
	// the whole page.
	Target js.Value

	// NoTimestamps gives each event to the next frame's first tick, as in Ebitengine. A
	// press then shows up to a frame sooner, and its tick depends on the frame rate.
	NoTimestamps bool
}

// A Driver turns a page's animation frames and events into a loop's.
type Driver[A comparable] struct {
	Loop     *steady.Loop
	Input    *input.Buffer[A]   // the first player's
	Controls *input.Controls[A] // to change bindings, and to add players

	core         *engine.Driver[A]
	target       js.Value
	clock        frameClock
	noTimestamps bool
	origin       time.Duration          // the page's time at real time 0
	keys         map[input.Control]bool // that are down
	hasPads      bool
	noMenu       bool // the last button to go down was the right one, for the game
}

// New returns a driver.
func New[A comparable](c Config[A]) (*Driver[A], error) {
	if c.Loop.Clock != nil {
		return nil, errors.New("webloop: Loop.Clock is set; leave it nil, as the browser gives the time")
	}
	if !js.Global().Get("requestAnimationFrame").Truthy() || !js.Global().Get("document").Truthy() {
		return nil, errors.New("webloop: there is no page; run this program in a browser's main thread")
	}
	d := &Driver[A]{target: c.Target, noTimestamps: c.NoTimestamps, keys: map[input.Control]bool{}}
	if !d.target.Truthy() {
		d.target = js.Global().Get("document").Get("documentElement")
	}
	c.Loop.Clock = &d.clock
	var err error
	d.core, err = engine.New(c.Options, slices.Concat(c.Bindings,
		engine.Bindings(c.Keys, keyName), engine.Bindings(c.Buttons, buttonName), engine.Bindings(c.Mouse, engine.Mouse.Control)))
	if err != nil {
		return nil, err
	}
	d.Loop, d.Input, d.Controls = d.core.Loop, d.core.Input, d.core.Controls
	return d, nil
}

// Text returns what was typed for this frame; see [engine.Driver.Text]. Input methods
// and dead keys are not supported; use a form field for those.
func (d *Driver[A]) Text() string { return d.core.Text() }

// Frames yields frames until ctx ends. The body of the loop runs inside the
// browser's animation callback, so what it draws is shown in that frame. It must not block.
func (d *Driver[A]) Frames(ctx context.Context) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		defer d.listen()()
		// Go returns to the browser only when every goroutine is blocked, so
		// the receiver below runs before the callback is over.
		stamps := make(chan time.Duration, 1)
		callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
			stamps <- milliseconds(args[0])
			return nil
		})
		defer callback.Release()

		var due, refreshed time.Duration
		for {
			request := js.Global().Call("requestAnimationFrame", callback)
			var stamp time.Duration
			select {
			case stamp = <-stamps:
			case <-ctx.Done():
				js.Global().Call("cancelAnimationFrame", request)
				return
			}
			refresh := stamp - refreshed
			refreshed = stamp
			if rate := d.Loop.FrameRate(); rate > 0 {
				if stamp < due-refresh/2 { // the next refresh is nearer
					continue
				}
				period := time.Duration(1e9 / rate)
				due = max(due+period, stamp+period-min(refresh, period)/2)
			}
			d.clock.stamp.Store(int64(stamp))
			d.pollPads()
			more := true
			d.core.Step(func(frame *steady.Frame) {
				d.origin = stamp - frame.Real
				more = yield(frame)
			})
			if !more {
				return
			}
		}
	}
}

func milliseconds(v js.Value) time.Duration { return time.Duration(v.Float() * 1e6) }

// A frameClock reads the latest animation frame's timestamp. It never sleeps:
// the browser does the waiting.
type frameClock struct{ stamp atomic.Int64 }

func (c *frameClock) Now() time.Duration { return time.Duration(c.stamp.Load()) }

func (*frameClock) SleepUntil(context.Context, time.Duration) {}
