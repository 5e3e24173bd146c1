package engine

import (
	"unicode"
	"unicode/utf8"
)

// maxText is the most bytes of text in one frame.
const maxText = 64 << 10

type text struct {
	typed []byte // for the next frame
	shown string
}

func (t *text) next() { t.shown, t.typed = string(t.typed), t.typed[:0] }

// Type records typed text. Give "\b" for Backspace and "\n" for Enter. Other control
// characters are left out, and so is what is beyond 64 kB in one frame.
func (d *Driver[A]) Type(typed string) {
	for _, r := range typed {
		if (!unicode.IsControl(r) || r == '\b' || r == '\n') && len(d.text.typed) < maxText {
			d.text.typed = utf8.AppendRune(d.text.typed, r)
		}
	}
}

// Text returns what was typed for this frame, in order and in the player's own layout,
// with "\b" for Backspace and "\n" for Enter. It is for menus and chat. Ticks must not
// read it, as replays do not record it.
func (d *Driver[A]) Text() string { return d.text.shown }
