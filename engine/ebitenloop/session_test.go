package ebitenloop

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

// A joining session has no world in its first frame, plays the second, and ends in the third.
type joining struct{ frames int }

var errGone = errors.New("the host has gone")

func (j *joining) Update(*steady.Frame, ...*input.Buffer[string]) error {
	if j.frames++; j.frames >= 3 {
		return errGone
	}
	return nil
}

func (j *joining) View(frame *steady.Frame, draw func(*int, *steady.Frame)) {
	if j.frames >= 2 {
		draw(&j.frames, frame)
	}
}

func (*joining) Close() error { return nil }

func TestWaitingDrawsBeforeTheWorldAndAfterTheEnd(t *testing.T) {
	drawn := ""
	view := View[int, string]{
		Draw:    func(*ebiten.Image, *int, *steady.Frame) { drawn += "world; " },
		Waiting: func(_ *ebiten.Image, err error) { drawn += fmt.Sprint(err, "; ") },
	}
	game := &shown[int, string]{session: new(joining), view: view}
	for range 3 {
		check.NoError(t, game.Frame(nil, nil))
		game.Draw(nil, nil)
	}
	check.Equal(t, "what was drawn", drawn, "<nil>; world; the host has gone; ")

	game.view.Waiting = nil
	check.Equal(t, "with no Waiting, the error ends the game", errors.Is(game.Frame(nil, nil), errGone), true)
}
