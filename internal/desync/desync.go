// Package desync explains why two runs of a game differ, for replays and for netplay.
package desync

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/steady-go/steady/internal/fingerprint"
)

// An Error has the fields of a replay.DesyncError.
type Error struct {
	Tick, LastGood int64
	Other, Cause   string
	Field          string
	FieldTick      int64
	Got, Want      string
}

// LastGood says where two runs last matched; tick is −1 if they never did.
func LastGood(tick int64) string {
	if tick < 0 {
		return "no earlier tick was hashed"
	}
	return fmt.Sprint("it last matched at tick ", tick)
}

// An Arithmetic is a steady.Arithmetic's fingerprint, or 0, and how it prints.
type Arithmetic struct {
	Fingerprint uint64
	Text        string
}

// Of returns an arithmetic as it is compared and sent.
func Of(a fingerprint.Arithmetic) Arithmetic { return Arithmetic{a.Fingerprint, a.String()} }

// Cause returns the likely reason why two runs on the same input differ.
func Cause(a, b Arithmetic) string {
	const rules = "the rules have changed (adding a field changes the hash), or a tick reads something besides its input and the seed"
	both := fmt.Sprintf("(%s; and %s)", Printable(a.Text, 200), Printable(b.Text, 200))
	switch {
	case a.Fingerprint == 0 || b.Fingerprint == 0:
		return rules + `, or one run was on another processor and not built with "steady go"`
	case a.Fingerprint != b.Fingerprint:
		return "the likely cause is that the two programs' arithmetic differs " + both + `; unless the rules have changed, build both with "steady go" and one version of Go`
	case a.Text != b.Text:
		return rules + ", such as the size of int " + both
	}
	return rules
}

// Printable makes text from a file or a packet safe for a terminal, and short.
func Printable(text string, length int) string {
	return fmt.Sprintf("%.*s", length, strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, text))
}
