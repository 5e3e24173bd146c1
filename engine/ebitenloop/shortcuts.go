package ebitenloop

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

const quickSlot = "quick"

// A shortcut is one of a View's keys. It has a buffer of its own, so that it needs none of the game's actions.
type shortcut[A comparable] struct {
	keys   *input.Buffer[A]
	action A // the zero value
}

func (s *shown[W, A]) bindShortcuts(controls *input.Controls[A]) error {
	for _, key := range []struct {
		field   string
		control input.Control
		to      *shortcut[A]
	}{
		{"SaveKey", s.view.SaveKey, &s.save}, {"LoadKey", s.view.LoadKey, &s.load},
		{"RewindKey", s.view.RewindKey, &s.rewind}, {"InviteKey", s.view.InviteKey, &s.invite},
	} {
		if key.control == "" {
			continue
		}
		key.to.keys = input.NewBuffer[A]()
		if err := controls.Bind(key.to.keys, input.Bindings[A]{{Control: key.control}}); err != nil {
			return fmt.Errorf("ebitenloop: the View's %s: %w", key.field, err)
		}
	}
	return nil
}

func (s shortcut[A]) pressed(frame *steady.Frame) bool {
	return s.keys != nil && s.keys.Frame(frame).Pressed(s.action)
}

func (s shortcut[A]) down(frame *steady.Frame) bool {
	return s.keys != nil && s.keys.Frame(frame).Down(s.action)
}

// runShortcuts reports whether it has rewound, which takes the place of an update.
func (s *shown[W, A]) runShortcuts(frame *steady.Frame) (rewound bool) {
	if s.save.pressed(frame) {
		s.report(s.session.SaveSlot(quickSlot), "Saved.", "The game could not be saved.")
	}
	if s.load.pressed(frame) {
		err := s.session.LoadSlot(quickSlot)
		if errors.Is(err, fs.ErrNotExist) {
			s.notice.say("Nothing has been saved yet.")
		} else {
			s.report(err, "Loaded.", "The game could not be loaded.")
		}
	}
	if s.invite.pressed(frame) {
		s.copyLink()
	}
	if !s.rewind.down(frame) {
		return false
	}
	err := s.session.Rewind(time.Duration(frame.RealDt * 1e9)) // real time, so that it works in a pause
	if err != nil && s.rewind.pressed(frame) {
		s.report(err, "", "The game cannot rewind now.")
	}
	return err == nil
}

func (s *shown[W, A]) copyLink() {
	if s.connection != "" { // the link would not work
		s.notice.say(s.connection)
		return
	}
	err := s.view.Invitation.Copy()
	s.report(err, "The link is copied. Give it to a friend.", "Give a friend this link:\n"+s.view.Invitation.Link())
	if err != nil {
		s.notice.left = linkSeconds
	}
}

func (s *shown[W, A]) report(err error, success, failure string) {
	if err != nil {
		log.Print(err)
		s.notice.say(sentenceOf(err, failure))
	} else {
		s.notice.say(success)
	}
}
