package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

// A window is a driver on a manual clock.
type window struct {
	*engine.Driver[string]
	clock *steady.ManualClock
}

func open(t *testing.T, c steady.Config) window {
	clock := new(steady.ManualClock)
	c.Clock = clock
	d, err := engine.New(engine.Options{Loop: c, NoSmooth: true, PauseUnfocused: true}, input.Bindings[string]{
		{Control: "KeyR", Action: "run"}, {Control: "KeyF", Action: "fire"}, {Control: "PadSouth", Action: "fire"},
		{Control: "MouseY", Action: "look"}, {Control: "CursorX", Action: "x"},
	})
	check.NoError(t, err)
	return window{d, clock}
}

// frame runs one frame, and returns the input of its last tick.
func (w window) frame(length time.Duration) (in *input.State[string], delta time.Duration) {
	w.clock.Advance(length)
	w.Step(func(frame *steady.Frame) {
		delta = frame.Delta
		for tick := range frame.Ticks() {
			in = w.Input.Tick(tick)
		}
	})
	return in, delta
}

func started(t *testing.T) (w window, tick func() *input.State[string]) {
	w = open(t, steady.Config{TickRate: 100})
	w.frame(0)
	return w, func() *input.State[string] { in, _ := w.frame(10 * ms); return in }
}

func TestTheFirstCursorPositionAndAJumpAreNoMovement(t *testing.T) {
	w, tick := started(t)
	w.Point(7, 500, 0)
	w.Point(7, 510, 0)
	w.CursorJumps()
	w.Point(7, 100, 0)
	w.Point(7, 120, 0)
	in := tick()
	check.Equal(t, "movement and position", [2]float64{in.Moved("look"), in.Axis("x")}, [2]float64{30, 7})
}

func TestFocusPausesReleasesAndDiscards(t *testing.T) {
	w, tick := started(t)
	w.Controls.Set("KeyR", true, 0)
	tick()
	w.Focus(false, 0)
	check.Equal(t, "a tick while unfocused", tick(), nil)
	w.Focus(true, 0)
	w.Controls.Set("KeyF", true, 0) // the click that brought the focus back
	tick()
	in := tick()
	check.Equal(t, "stuck, and fired", [2]bool{in.Down("run"), in.Pressed("fire")}, [2]bool{})

	w.Loop.Pause()
	w.Focus(false, 0)
	w.Focus(true, 0)
	check.Equal(t, "the game's own pause", w.Loop.Paused(), true)
}

func TestAPadIsIdleWithoutFocusAndKeepsItsNumber(t *testing.T) {
	w, _ := started(t)
	w.Focus(false, 0)
	w.SetPads([]input.Pad{{Buttons: [17]float64{1}}}, 0)
	w.Step(func(frame *steady.Frame) {
		check.Equal(t, "down, and plugged in", [2]bool{w.Input.Frame(frame).Down("fire"), w.Controls.Plugged(1)}, [2]bool{false, true})
	})
}

func TestAButtonThatWasDownFromThePlugIsNotPressedByTheFocus(t *testing.T) {
	for _, focused := range []bool{true, false} {
		w, tick := started(t)
		presses := 0
		report := func(value float64) {
			w.SetPads([]input.Pad{{Buttons: [17]float64{value}}}, 0)
			presses += tick().Presses("fire")
		}
		for _, focus := range []bool{focused, true, false, true} {
			w.Focus(focus, 0)
			report(0.5)
		}
		check.Equal(t, "presses", presses, 0)
		report(1)
		check.Equal(t, "presses, once it is pushed", presses, 1)
	}
}

func TestOneLongAbsenceIsLeftOutAndASlowComputerStillRuns(t *testing.T) {
	w, _ := started(t)
	for i, step := range [][2]time.Duration{{100, 100}, {5000, 0}, {10, 10}, {400, 0}, {400, 250}, {400, 250}} {
		w.Blocked(step[0] * ms)
		_, delta := w.frame(step[0] * ms)
		check.Equal(t, fmt.Sprint("the Delta of frame ", i), delta, step[1]*ms)
	}
}

func TestTextReachesOneFrameInOrder(t *testing.T) {
	w, tick := started(t)
	for _, typed := range []string{"ann", "\x1b", "e\b", "ä\n"} {
		w.Type(typed)
	}
	tick()
	check.Equal(t, "the text", w.Text(), "anne\bä\n")
	tick()
	check.Equal(t, "the next frame's", w.Text(), "")
}

// press returns the game times of the tick and of the frame that get a key.
func press(t *testing.T, c steady.Config, work, at time.Duration) (tickTime, frameTime time.Duration) {
	w := open(t, c)
	poll := func(since time.Duration) bool {
		w.Controls.Set("KeyF", w.clock.Now() >= at, since)
		return w.clock.Now() > time.Second
	}
	for frame := range w.Frames(t.Context(), poll) {
		for tick := range frame.Ticks() {
			if w.Input.Tick(tick).Pressed("fire") {
				tickTime, frameTime = tick.Time, frame.Time
			}
		}
		w.clock.Advance(work)
	}
	if c.FrameRate > 0 {
		check.Equal(t, "the work, which is no waiting", w.Loop.Stats().MaxWork, work)
	}
	return tickTime, frameTime
}

func TestUnderALimitAPressLandsOnItsOwnTick(t *testing.T) {
	for _, fps := range []float64{5, 20, 240} {
		tick, _ := press(t, steady.Config{TickRate: 50, FrameRate: fps}, ms, 330*ms)
		check.Equal(t, "the tick", tick, 340*ms)
	}
}

func TestUnderALimitAPressIsInTheVeryNextFrame(t *testing.T) {
	for at := 300*ms + 1; at <= 400*ms; at += 700 * time.Microsecond {
		_, frame := press(t, steady.Config{TickRate: 47, FrameRate: 40}, 3*ms, at)
		check.Equal(t, fmt.Sprint("the frame of a press at ", at), frame, (at + 25*ms - 1).Truncate(25*ms))
	}
}

func TestAnEventWithNoTimeReachesTheFirstTickOfTheNextFrame(t *testing.T) {
	tick, frame := press(t, steady.Config{TickRate: 50}, 90*ms, 330*ms)
	check.Equal(t, "the tick and the frame", [2]time.Duration{tick, frame}, [2]time.Duration{280 * ms, 360 * ms})
}
