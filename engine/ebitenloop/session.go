package ebitenloop

import (
	"errors"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// A Session is the part of a *netplay.Session that [Play] uses. As an interface, it spares other games that import.
type Session[W any, A comparable] interface {
	Update(frame *steady.Frame, local ...*input.Buffer[A]) error
	View(frame *steady.Frame, draw func(*W, *steady.Frame))
	SaveSlot(name string) error
	LoadSlot(name string) error
	Rewind(length time.Duration) error
	Close() error
}

// An Invitation is the part of an *invite.Invitation that [Play] uses.
type Invitation interface {
	Link() string
	Copy() error
	Notice() (text string, waits bool)
}

// A View says how to show a session. Only Draw is needed.
type View[W any, A comparable] struct {
	// Width and Height are the screen's. With 0 it is as large as the window.
	Width, Height int
	// Draw draws the world, once there is one, and is the place to play its effects. During a LookBack it gets
	// the past world.
	Draw func(screen *ebiten.Image, world *W, frame *steady.Frame)
	// Frame is called in each frame before the session's Update, for menus. That is during a pause too, and
	// while a guest has no world. An error ends the game; [ebiten.Termination] does so quietly.
	Frame func(frame *steady.Frame, in *input.State[A]) error

	// SaveKey and LoadKey, such as "F5" and "F9", use the slot named "quick". RewindKey rewinds while it is held,
	// in a game with no guests. A line of English at the foot of the screen says how it went, and the cause of a
	// failure goes to package log. For another look or language, leave them out, and call the session from Frame.
	SaveKey, LoadKey, RewindKey input.Control

	// Invitation has that line say how the connection stands, and why a session has ended. InviteKey copies
	// its link, or shows it if that fails.
	Invitation Invitation
	InviteKey  input.Control

	// Waiting draws while there is no world yet, and once the session has ended with an error. With it or an
	// Invitation, that error does not close the window.
	Waiting func(screen *ebiten.Image, err error)
}

// Play runs a session with the driver's first player, until the window is closed or there is an error,
// and then closes it. For more players or for none, give [Driver.Run] a [Framer] that calls Update.
func Play[W any, A comparable](d *Driver[A], session Session[W, A], view View[W, A]) error {
	game, err := Show(d, session, view)
	if err == nil {
		err = d.Run(game)
	}
	return errors.Join(err, session.Close())
}

// Show returns the game that [Play] runs, for [Driver.Wrap]. Close the session when it has ended.
func Show[W any, A comparable](d *Driver[A], session Session[W, A], view View[W, A]) (Game[A], error) {
	if view.Draw == nil {
		return nil, errors.New("ebitenloop: the View needs a Draw")
	}
	if view.InviteKey != "" && view.Invitation == nil {
		return nil, errors.New("ebitenloop: the View has an InviteKey; give it the Invitation too")
	}
	s := &shown[W, A]{keys: d.Input, session: session, view: view}
	if view.InviteKey != "" {
		s.notice.say("Press " + string(view.InviteKey) + " to invite a friend.")
	}
	return s, s.bindShortcuts(d.Controls)
}

// shown is a session as a Game.
type shown[W any, A comparable] struct {
	keys    *input.Buffer[A]
	session Session[W, A]
	view    View[W, A]
	err     error // that it has ended with

	save, load, rewind, invite shortcut[A]
	notice                     notice
	connection                 string // the invitation's last notice
}

func (s *shown[W, A]) Frame(frame *steady.Frame, in *input.State[A]) error {
	if s.view.Frame != nil {
		if err := s.view.Frame(frame, in); err != nil {
			return err
		}
	}
	s.notice.left -= frame.RealDt
	if rewound := s.runShortcuts(frame); !rewound && s.err == nil {
		s.err = s.session.Update(frame, s.keys)
		s.tellConnection()
	}
	if s.view.Invitation == nil && s.view.Waiting == nil {
		return s.err
	}
	return nil // Draw shows any error
}

func (s *shown[W, A]) tellConnection() {
	if s.view.Invitation == nil {
		return
	}
	text, waits := s.view.Invitation.Notice()
	if s.err != nil {
		log.Print(s.err)
		text, waits = sentenceOf(s.err, "The game has stopped because of an error."), true
	}
	if s.notice.lasting = ""; waits {
		s.notice.lasting = text
	} else if text != "" && text != s.connection {
		s.notice.say(text)
	}
	s.connection = text
}

// sentenceOf returns an error's own words for a player, if it has any.
func sentenceOf(err error, otherwise string) string {
	if reason, ok := errors.AsType[interface {
		error
		Sentence() string
	}](err); ok {
		return reason.Sentence()
	}
	return otherwise
}

// Tick has nothing to do, as the session has taken the frame's ticks.
func (*shown[W, A]) Tick(steady.Tick, *input.State[A]) error { return nil }

func (s *shown[W, A]) Draw(screen *ebiten.Image, frame *steady.Frame) {
	drawn := false
	if s.err == nil {
		s.session.View(frame, func(world *W, frame *steady.Frame) {
			s.view.Draw(screen, world, frame)
			drawn = true
		})
	}
	if !drawn && s.view.Waiting != nil {
		s.view.Waiting(screen, s.err)
	} else {
		s.notice.draw(screen)
	}
}

func (s *shown[W, A]) Layout(width, height int) (int, int) {
	if s.view.Width > 0 && s.view.Height > 0 {
		return s.view.Width, s.view.Height
	}
	return width, height
}
