package webloop

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
	"github.com/steady-go/steady/input"
)

// Config describes a [Driver]. Several controls may share an action. Its
// Loop.Clock must be nil, and its Loop.FrameRate is kept by skipping refreshes.
type Config[A comparable] struct {
	engine.Options

	// Keys are by KeyboardEvent.code, such as "Space" or "KeyW". The browser's default
	// action for a bound key is prevented, unless the key is typed into a form or with
	// Ctrl, Alt or Meta.
	Keys    map[string]A
	Buttons map[int]A // by MouseEvent.button
	Mouse   map[engine.Mouse]A

	// Target is the element that gets the mouse, such as a canvas. Unset, it is
	// the whole page.
	Target js.Value
}

// A Driver turns a page's animation frames and events into a loop's.
type Driver[A comparable] struct {
	Loop  *steady.Loop
	Input *input.Buffer[A]

	core   *adapter.Core[A]
	config Config[A]
	clock  frameClock
	origin time.Duration // the page's time at real time 0
	codes  map[string]int
}

// New returns a driver.
func New[A comparable](c Config[A]) (*Driver[A], error) {
	if c.Loop.Clock != nil {
		return nil, errors.New("webloop: Loop.Clock is set; leave it nil, as the browser gives the time")
	}
	if !js.Global().Get("requestAnimationFrame").Truthy() || !js.Global().Get("document").Truthy() {
		return nil, errors.New("webloop: there is no page; run this program in a browser's main thread")
	}
	d := &Driver[A]{config: c, codes: map[string]int{}}
	for code := range c.Keys {
		d.codes[code] = len(d.codes)
	}
	c.Loop.Clock = &d.clock
	var err error
	d.core, err = adapter.New(c.Options, c.Mouse)
	if err != nil {
		return nil, err
	}
	d.Loop, d.Input = d.core.Loop, d.core.Input
	return d, nil
}

// Frames yields frames until ctx ends. The body of the loop runs inside the
// browser's animation callback, so what it draws is shown in that frame.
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
			d.core.Sync()
			frame := d.Loop.Next()
			d.origin = stamp - frame.Real
			d.core.Sync()
			if !yield(frame) {
				return
			}
			d.core.Sync()
		}
	}
}

func milliseconds(v js.Value) time.Duration { return time.Duration(v.Float() * 1e6) }

// A frameClock reads the latest animation frame's timestamp. It never sleeps:
// the browser does the waiting.
type frameClock struct{ stamp atomic.Int64 }

func (c *frameClock) Now() time.Duration { return time.Duration(c.stamp.Load()) }

func (*frameClock) SleepUntil(context.Context, time.Duration) {}
