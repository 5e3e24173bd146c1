package ebitenloop

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

// A fake is a session and its invitation. It lists its calls, and fails as it is told to.
type fake struct {
	calls          []string
	world          *int
	ended, refusal error
	notice         string
	waits          bool
}

func (f *fake) call(words ...any) error {
	f.calls = append(f.calls, fmt.Sprint(words...))
	return f.refusal
}

func (f *fake) Update(*steady.Frame, ...*input.Buffer[int]) error {
	_ = f.call("update")
	return f.ended
}

func (f *fake) View(frame *steady.Frame, draw func(*int, *steady.Frame)) {
	if f.world != nil {
		draw(f.world, frame)
	}
}

func (f *fake) SaveSlot(name string) error        { return f.call("save ", name) }
func (f *fake) LoadSlot(name string) error        { return f.call("load ", name) }
func (f *fake) Rewind(length time.Duration) error { return f.call("rewind ", length) }
func (f *fake) Copy() error                       { return f.call("copy") }
func (f *fake) Notice() (text string, waits bool) { return f.notice, f.waits }
func (*fake) Link() string                        { return "https://example.com/#join=A" }
func (*fake) Close() error                        { return nil }

type rig struct {
	*shown[int, int]
	driver *Driver[int]
}

func newRig(t *testing.T, f *fake, view View[int, int]) rig {
	t.Helper()
	driver, err := New(Config[int]{})
	check.NoError(t, err)
	if view.Draw == nil {
		view.Draw = func(*ebiten.Image, *int, *steady.Frame) {}
	}
	game, err := Show(driver, f, view)
	check.NoError(t, err)
	s, _ := game.(*shown[int, int])
	return rig{s, driver}
}

func (r rig) step(length time.Duration) error { return r.Frame(r.driver.Loop.Advance(length), nil) }

func TestWaitingDrawsBeforeTheWorldAndAfterTheEnd(t *testing.T) {
	drawn, f, gone := "", new(fake), errors.New("the host has gone")
	r := newRig(t, f, View[int, int]{
		Draw:    func(*ebiten.Image, *int, *steady.Frame) { drawn += "world; " },
		Waiting: func(_ *ebiten.Image, err error) { drawn += fmt.Sprint(err, "; ") },
	})
	for _, next := range []fake{{}, {world: new(int)}, {world: new(int), ended: gone}} {
		*f = next
		check.NoError(t, r.step(0))
		r.Draw(nil, nil)
	}
	check.Equal(t, "what was drawn", drawn, "<nil>; world; the host has gone; ")
	check.Equal(t, "with no Waiting, the error ends the game", errors.Is(newRig(t, f, View[int, int]{}).step(0), gone), true)
}

func TestEachShortcutDoesItsJobOnceAndNoFailureEndsTheGame(t *testing.T) {
	refused := errors.New("refused")
	for _, c := range []struct {
		key          input.Control
		refusal      error
		calls, shown string
	}{
		{"F5", nil, "save quick, update, update", "Saved."},
		{"F5", refused, "save quick, update, update", "The game could not be saved."},
		{"F9", nil, "load quick, update, update", "Loaded."},
		{"F9", fs.ErrNotExist, "load quick, update, update", "Nothing has been saved yet."},
		{"F9", fullError{}, "load quick, update, update", "The match is full."},
		{"PadWest", nil, "rewind 125ms, rewind 125ms", "Press F2 to invite a friend."},
		{"PadWest", refused, "rewind 125ms, update, rewind 125ms, update", "The game cannot rewind now."},
		{"F2", nil, "copy, update, update", "The link is copied. Give it to a friend."},
		{"F2", refused, "copy, update, update", "Give a friend this link:\nhttps://example.com/#join=A"},
	} {
		f := &fake{refusal: c.refusal}
		r := newRig(t, f, View[int, int]{SaveKey: "F5", LoadKey: "F9", RewindKey: "PadWest", InviteKey: "F2", Invitation: f})
		r.driver.Controls.Set(c.key, true, 0)
		check.NoError(t, errors.Join(r.step(time.Second/8), r.step(time.Second/8)))
		check.Equal(t, "the calls", strings.Join(f.calls, ", "), c.calls)
		check.Equal(t, "the notice", r.notice.shown(), c.shown)
		check.Equal(t, "the game's action 0 is down", r.driver.Input.Frame(r.driver.Loop.Advance(1)).Down(0), false)
	}
}

type fullError struct{}

func (fullError) Error() string    { return "full" }
func (fullError) Sentence() string { return "The match is full." }

func TestAWaitIsShownWhileItLastsAndTroubleForAMoment(t *testing.T) {
	f := new(fake)
	r := newRig(t, f, View[int, int]{Invitation: f})
	for _, c := range []struct {
		fake
		atFirst, later string
	}{
		{fake{notice: "Connecting...", waits: true}, "Connecting...", "Connecting..."},
		{fake{}, "", ""},
		{fake{notice: "No server."}, "No server.", ""},
		{fake{ended: fmt.Errorf("joining: %w", fullError{})}, "The match is full.", "The match is full."},
	} {
		*f = c.fake
		for _, want := range []string{c.atFirst, c.later} {
			check.NoError(t, r.step(time.Minute))
			check.Equal(t, "the notice", r.notice.shown(), want)
		}
	}
}

func TestALinkThatWouldNotWorkIsNotCopied(t *testing.T) {
	f := &fake{notice: "No server."}
	r := newRig(t, f, View[int, int]{Invitation: f, InviteKey: "F2"})
	check.NoError(t, r.step(0))
	r.driver.Controls.Set("F2", true, 0)
	check.NoError(t, r.step(time.Minute))
	check.Equal(t, "the calls and the notice", fmt.Sprint(f.calls, r.notice.shown()), "[update update]No server.")
}

func TestAWrongViewIsRefusedByName(t *testing.T) {
	driver, err := New(Config[int]{})
	check.NoError(t, err)
	draw := func(*ebiten.Image, *int, *steady.Frame) {}
	for says, view := range map[string]View[int, int]{"Draw": {}, "SaveKey": {Draw: draw, SaveKey: "f5"}, "Invitation": {Draw: draw, InviteKey: "F2"}} {
		_, err := Show(driver, new(fake), view)
		check.Says(t, fmt.Sprint(err), says)
	}
}

func TestANoticeBreaksBetweenWordsAndWithinALink(t *testing.T) {
	check.Equal(t, "the lines", strings.Join(wrap("The match is full.\n0123456789abc", 9), "|"), "The match|is full.|012345678|9abc")
}
