package ebitenloop

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
)

// A wrapper is a Game as an ebiten.Game.
//
// Ebitengine fetches input, updates, draws and swaps, with no call between the swap and
// the next fetch. A wait in a frame would therefore delay that frame's input. So under a
// frame limit the wrapper waits in an idle update of its own, which shows the last
// picture again, and the game's frame then has fresh input.
type wrapper[A comparable] struct {
	Game[A]
	framer   Framer[A]
	core     *engine.Driver[A]
	poller   poller[A]
	frame    *steady.Frame
	drawn    time.Duration // when the last Draw ended
	unticked time.Duration // real time in which game time has stood still
	ready    bool          // to be drawn

	idle     bool
	idleFrom time.Duration // when the idle update's wait ended
	idleCost time.Duration // from then until the next update, on average
	picture  *ebiten.Image // a copy of the last, or nil
}

// minWait is the shortest wait that is worth an idle update.
const minWait = time.Millisecond

func (w *wrapper[A]) Update() (err error) {
	loop := w.core.Loop
	w.core.Blocked(loop.Now() - w.drawn)
	switch {
	case w.idle:
		w.idleCost += (loop.Now() - w.idleFrom - w.idleCost) / 8
	case !w.worthIdling():
		w.idleCost -= w.idleCost / 256 // so that it is tried again
	case w.picture != nil && !w.poller.hasNews():
		loop.Wait(context.Background(), loop.TimeLeft()-w.idleCost)
		w.idle, w.idleFrom = true, loop.Now()
		return nil
	}
	w.idle = false
	w.poller.poll()
	w.core.Step(func(frame *steady.Frame) { err = w.run(frame) })
	return err
}

func (w *wrapper[A]) worthIdling() bool { return w.core.Loop.TimeLeft() > w.idleCost+minWait }

func (w *wrapper[A]) run(frame *steady.Frame) error {
	w.frame = frame
	defer w.checkReady(frame)
	// Stock games divide by TPS. Ebitengine reads it only between updates.
	ebiten.SetTPS(max(int(math.Round(w.core.Loop.TickRate())), 1))
	defer ebiten.SetTPS(ebiten.SyncWithFPS)
	if w.framer != nil {
		if err := w.framer.Frame(frame, w.core.Input.Frame(frame)); err != nil {
			return err
		}
	}
	for tick := range frame.Ticks() {
		w.ready = true
		if err := w.Tick(tick, w.core.Input.Tick(tick)); err != nil {
			return err
		}
	}
	return nil
}

// checkReady holds Draw back until a tick has run, as Ebitengine does until the first Update, in which many
// games set themselves up. A Framer may take the ticks itself, or be in a menu with its loop paused.
func (w *wrapper[A]) checkReady(frame *steady.Frame) {
	w.unticked += time.Duration(frame.RealDt*1e9) - frame.Delta
	w.ready = w.ready || w.framer != nil && (frame.TickCount() > 0 || w.unticked > 50*time.Millisecond)
}

func (w *wrapper[A]) Draw(screen *ebiten.Image) {
	switch {
	case !w.ready:
	case w.idle && w.picture != nil && w.picture.Bounds() == screen.Bounds():
		screen.DrawImage(w.picture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	default:
		w.Game.Draw(screen, w.frame)
		w.keep(screen)
	}
	w.drawn = w.core.Loop.Now()
}

// keep copies the picture, if an idle update may follow.
func (w *wrapper[A]) keep(screen *ebiten.Image) {
	wanted := screen != nil && w.worthIdling()
	if w.picture != nil && (!wanted || w.picture.Bounds() != screen.Bounds()) {
		w.picture.Deallocate()
		w.picture = nil
	}
	if !wanted {
		return
	}
	if w.picture == nil {
		w.picture = ebiten.NewImageWithOptions(screen.Bounds(), &ebiten.NewImageOptions{Unmanaged: true})
	}
	w.picture.DrawImage(screen, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}

func (w *wrapper[A]) Layout(outsideWidth, outsideHeight int) (width, height int) {
	width, height = w.Game.Layout(outsideWidth, outsideHeight)
	w.poller.laidOut([4]float64{float64(outsideWidth), float64(outsideHeight), float64(width), float64(height)})
	return width, height
}

// A layoutWatcher does for LayoutF what the wrapper does for Layout.
type layoutWatcher[A comparable] struct {
	game   ebiten.LayoutFer
	poller *poller[A]
}

func (l layoutWatcher[A]) LayoutF(outsideWidth, outsideHeight float64) (width, height float64) {
	width, height = l.game.LayoutF(outsideWidth, outsideHeight)
	l.poller.laidOut([4]float64{outsideWidth, outsideHeight, width, height})
	return width, height
}
