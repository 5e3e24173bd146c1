// Package desync explains why two runs of a game differ, for replays and for netplay.
package desync

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/steady-go/steady/internal/fields"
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
		return "the first that has a hash"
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
	const rules = "the rules have changed (a new field counts), or a tick reads something besides its input and the seed"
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

const (
	maxFields     = 200_000
	maxFieldBytes = 64 << 20 // unpacked
)

// Fields returns a world's fields as they are stored: a line for each, with its
// name, a tab and its value.
func Fields(world any) string {
	var lines strings.Builder
	for _, f := range fields.List(world, fields.Options{Limit: maxFields}) {
		fmt.Fprintf(&lines, "%s\t%s\n", f.Path, f)
	}
	return lines.String()
}

// A Packer compresses fields. It keeps its compressor, which is large.
type Packer struct {
	packed     bytes.Buffer
	compressor *flate.Writer
}

// Pack returns bytes that are valid until the next call.
func (p *Packer) Pack(lines string) []byte {
	if p.compressor == nil {
		p.compressor, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	p.packed.Reset()
	p.compressor.Reset(&p.packed)
	_, _ = io.WriteString(p.compressor, lines) // a bytes.Buffer never fails
	_ = p.compressor.Close()
	return p.packed.Bytes()
}

// Unpack returns as many of the stored fields as can be read. They only explain a desync.
func Unpack(packed []byte) string {
	lines, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxFieldBytes))
	return string(lines[:bytes.LastIndexByte(lines, '\n')+1])
}

// MaxText is the most characters of a field's name or value.
const MaxText = 200

// FirstDifference returns the first field of a whose value is not that in b. All three are printable.
func FirstDifference(a, b string) (name, inA, inB string) {
	name, inA, inB = firstDifference(a, b)
	return Printable(name, MaxText), Printable(inA, MaxText), Printable(inB, MaxText)
}

func firstDifference(a, b string) (name, inA, inB string) {
	rest := b
	for line := range strings.Lines(a) {
		var same bool
		rest, same = strings.CutPrefix(rest, line)
		if same {
			continue
		}
		name, inA, _ = strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		_, inB, same = strings.Cut("\n"+rest, "\n"+name+"\t")
		if !same {
			return name, inA, "absent"
		}
		inB, _, _ = strings.Cut(inB, "\n")
		if inA == inB { // b has a field more before it
			name, inB, _ = strings.Cut(rest, "\t")
			inB, _, _ = strings.Cut(inB, "\n")
			inA = "absent"
		}
		return name, inA, inB
	}
	return "", "", ""
}
