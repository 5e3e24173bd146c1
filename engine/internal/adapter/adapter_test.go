package adapter

import (
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/tool/check"
)

const ms = time.Millisecond

var left, right = Control{Code: 1}, Control{Code: 2}

func newCore(t *testing.T) (*Core[string], func() *input.State[string]) {
	o := engine.Options{Loop: steady.Config{TickRate: 100}, NoSmooth: true, PauseUnfocused: true}
	c, err := New(o, map[engine.Mouse]string{engine.MoveY: "look", engine.CursorX: "x"})
	check.NoError(t, err)
	return c, func() (state *input.State[string]) {
		c.Sync()
		for tick := range c.Loop.Advance(10 * ms).Ticks() {
			state = c.Input.Tick(tick)
		}
		return state
	}
}

func TestTwoKeysShareAnAction(t *testing.T) {
	c, tick := newCore(t)
	c.Set(left, "fire", true, 0)
	c.Set(right, "fire", true, 0)
	c.Set(left, "fire", false, 0)
	check.Equal(t, "Released with one key still down", tick().Released("fire"), false)
	c.Set(right, "fire", false, 0)
	check.Equal(t, "Released with both up", tick().Released("fire"), true)
}

func TestTheFirstCursorPositionIsNoMovement(t *testing.T) {
	c, tick := newCore(t)
	for _, y := range []float64{500, 510, 530} {
		dx, dy := c.Point(7, y, 0)
		c.Move(engine.MoveX, dx, dy, 0)
	}
	state := tick()
	check.Equal(t, "movement and position", [2]float64{state.Moved("look"), state.Axis("x")}, [2]float64{30, 7})
}

func TestFocusPausesReleasesAndDiscards(t *testing.T) {
	c, tick := newCore(t)
	c.Set(left, "run", true, 0)
	tick()
	c.Focus(false, 0)
	check.Equal(t, "a tick while unfocused", tick(), nil)
	c.Focus(true, 0)
	c.Set(right, "fire", true, 0) // the click that brought the focus back
	tick()
	state := tick()
	check.Equal(t, "stuck, and fired", [2]bool{state.Down("run"), state.Pressed("fire")}, [2]bool{})

	c.Loop.Pause()
	c.Focus(false, 0)
	c.Focus(true, 0)
	check.Equal(t, "the game's own pause", c.Loop.Paused(), true)
}

func TestOneLongAbsenceIsLeftOutAndASlowComputerStillRuns(t *testing.T) {
	c, _ := newCore(t)
	for i, step := range [][2]time.Duration{{100, 100}, {5000, 0}, {10, 10}, {400, 0}, {400, 250}, {400, 250}} {
		c.Absent(step[0] * ms)
		if got := c.Loop.Advance(step[0] * ms).Delta; got != step[1]*ms {
			t.Errorf("frame %d has a Delta of %v", i, got)
		}
	}
}

// tickOfPress returns the tick and frame that get a key pressed at 330 ms.
func tickOfPress(t *testing.T, fps float64, work time.Duration) (tickTime, frameTime time.Duration) {
	clock := new(steady.ManualClock)
	var p *Polled[string]
	o := engine.Options{Loop: steady.Config{TickRate: 50, FrameRate: fps, Clock: clock}, NoSmooth: true}
	p, err := NewPolled[string](o, nil, func() bool {
		p.Set(left, "jump", clock.Now() >= 330*ms, p.Since)
		return clock.Now() > time.Second
	})
	check.NoError(t, err)
	p.Run(t.Context(), func(frame *steady.Frame) bool {
		for tick := range frame.Ticks() {
			if p.Input.Tick(tick).Pressed("jump") {
				tickTime, frameTime = tick.Time, frame.Time
			}
		}
		clock.Advance(work)
		return true
	})
	return tickTime, frameTime
}

func TestUnderALimitAPressLandsOnItsOwnTick(t *testing.T) {
	for _, fps := range []float64{5, 30, 240} {
		tick, _ := tickOfPress(t, fps, 0)
		check.Equal(t, "the tick", tick, 340*ms)
	}
}

func TestAnEventWithNoTimeReachesTheFirstTickOfTheNextFrame(t *testing.T) {
	tick, frame := tickOfPress(t, 0, 90*ms)
	check.Equal(t, "the tick and the frame", [2]time.Duration{tick, frame}, [2]time.Duration{280 * ms, 360 * ms})
}
