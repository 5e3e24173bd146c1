package ebitenloop_test

import (
	"errors"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
)

type (
	layoutF     struct{}
	finalScreen struct{}
)

func (layoutF) LayoutF(_, _ float64) (float64, float64)                            { return 1.5, 2 }
func (finalScreen) DrawFinalScreen(ebiten.FinalScreen, *ebiten.Image, ebiten.GeoM) {}

func wrap(t *testing.T, c steady.Config, g ebitenloop.Game[string]) ebiten.Game {
	driver, err := ebitenloop.New(ebitenloop.Config[string]{Options: engine.Options{Loop: c}})
	check.NoError(t, err)
	return driver.Wrap(g)
}

func TestOnlyTheOptionalInterfacesThatAGameHasArePassedOn(t *testing.T) {
	for want, g := range map[[2]bool]ebitenloop.Game[string]{
		{false, false}: &game{},
		{true, false}: &struct {
			game
			layoutF
		}{},
		{false, true}: &struct {
			game
			finalScreen
		}{},
		{true, true}: &struct {
			game
			layoutF
			finalScreen
		}{},
	} {
		wrapped := wrap(t, steady.Config{}, g)
		_, hasLayout := wrapped.(ebiten.LayoutFer)
		_, hasFinal := wrapped.(ebiten.FinalScreenDrawer)
		check.Equal(t, "interfaces", [2]bool{hasLayout, hasFinal}, want)
	}
	check.Equal(t, "TPS", ebiten.TPS(), ebiten.SyncWithFPS)
}

// A stockTimer counts seconds as a stock game does.
type stockTimer struct {
	game
	seconds float64
}

func (s *stockTimer) Tick(steady.Tick, *input.State[string]) error {
	s.seconds += 1 / float64(ebiten.TPS())
	return nil
}

func (*stockTimer) Draw(*ebiten.Image, *steady.Frame) {}

func TestAStockGameThatDividesByTPSKeepsItsSpeed(t *testing.T) {
	clock, timer := new(steady.ManualClock), new(stockTimer)
	wrapped := wrap(t, steady.Config{TickRate: 32, Clock: clock}, timer)
	for range 17 {
		check.NoError(t, wrapped.Update())
		check.Equal(t, "what Ebitengine reads", ebiten.TPS(), ebiten.SyncWithFPS)
		wrapped.Draw(nil)
		clock.Advance(time.Second / 8)
	}
	check.Near(t, "seconds", timer.seconds, 2, 1.0/32)
}

// A runner moves at 1 unit a second, and ends after 120 ticks.
type runner struct {
	game
	drawn []float32
}

func (r *runner) Tick(tick steady.Tick, _ *input.State[string]) error {
	if tick.Index == 120 {
		return ebiten.Termination
	}
	r.x.Set(tick, float32(tick.Time.Seconds()))
	return nil
}

func (r *runner) Draw(_ *ebiten.Image, frame *steady.Frame) { r.drawn = append(r.drawn, r.x.At(frame)) }

func TestMotionIsEvenAndAtFullSpeedOnAnyScreen(t *testing.T) {
	for _, fps := range []float64{5, 144} {
		clock := new(steady.ManualClock)
		r := &runner{game: game{x: interp.New[float32](0, interp.Linear)}}
		wrapped := wrap(t, steady.Config{Clock: clock}, r)
		for !errors.Is(wrapped.Update(), ebiten.Termination) {
			wrapped.Draw(nil)
			clock.Advance(time.Duration(1e9 / fps))
		}
		check.Near(t, "frames", float64(len(r.drawn)), fps*120/60, 1)
		for i := 4; i < len(r.drawn); i++ {
			check.Near(t, "a step", float64(r.drawn[i]-r.drawn[i-1]), 1/fps, 1e-6)
		}
	}
}

// A lazy game sets itself up in its first tick.
type lazy struct {
	game
	frames *int
}

func (l *lazy) Tick(tick steady.Tick, _ *input.State[string]) error {
	if tick.Index == 0 {
		l.frames = new(int)
	}
	return nil
}

func (l *lazy) Draw(*ebiten.Image, *steady.Frame) { *l.frames++ }

func TestNothingIsDrawnBeforeTheFirstTick(t *testing.T) {
	clock, l := new(steady.ManualClock), new(lazy)
	wrapped := wrap(t, steady.Config{TickRate: 10, Clock: clock}, l)
	for range 10 {
		check.NoError(t, wrapped.Update())
		wrapped.Draw(nil)
		clock.Advance(30 * time.Millisecond)
	}
	check.Equal(t, "frames from 120 ms on", *l.frames, 6)
}
