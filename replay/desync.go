package replay

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/fields"
)

// A DesyncError says that the game's state was not the recorded one.
type DesyncError struct {
	Tick      int64 // the first whose hash differs
	LastGood  int64 // the last whose hash matched, or −1; the cause lies after it
	Got, Want uint64

	// Recorded is the arithmetic of the program that made the replay; it is zero in a
	// file of version 1. Playing is this program's.
	Recorded, Playing steady.Arithmetic

	// Field is the first field that differs, at the first tick from Tick on whose
	// fields were stored. It is empty if there is none; see [Header.FieldsEvery].
	Field               string
	FieldTick           int64
	GotValue, WantValue string
}

// Error names the tick, the field and the likely cause.
func (e *DesyncError) Error() string {
	field := ""
	if e.Field != "" {
		field = fmt.Sprintf("at tick %d, %s is %s and was recorded as %s; ", e.FieldTick, printable(e.Field), printable(e.GotValue), printable(e.WantValue))
	}
	return fmt.Sprintf("replay: the state differs from the recording at tick %d (%s); %s%s", e.Tick, lastGood(e.LastGood), field, cause(e.Recorded, e.Playing))
}

func lastGood(tick int64) string {
	if tick < 0 {
		return "the first that has a hash"
	}
	return fmt.Sprint("it last matched at tick ", tick)
}

// cause returns the likely reason why two runs on the same input differ.
func cause(a, b steady.Arithmetic) string {
	const rules = "the rules have changed, or a tick reads something besides its input and the seed"
	both := fmt.Sprintf("(%s; and %s)", printable(a.String()), printable(b.String()))
	switch {
	case a.Fingerprint == 0 || b.Fingerprint == 0:
		return rules + `, or one run was on another processor and not built with "steady go"`
	case a.Fingerprint != b.Fingerprint:
		return "the likely cause is that the two programs' arithmetic differs " + both + `; build both with "steady go" and one version of Go`
	case a.Processor != b.Processor || a.GoVersion != b.GoVersion:
		return rules + ", such as the size of int " + both
	}
	return rules
}

// printable makes text from a file safe for a terminal, and short.
func printable(text string) string {
	return fmt.Sprintf("%.200s", strings.Map(func(r rune) rune {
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

// fieldLines returns a world's fields as they are stored: a line for each, with its
// name, a tab and its value.
func fieldLines(world any) string {
	var lines strings.Builder
	for _, f := range fields.List(world, fields.Options{Limit: maxFields}) {
		fmt.Fprintf(&lines, "%s\t%s\n", f.Path, f)
	}
	return lines.String()
}

// A packer compresses fields. It keeps its compressor, which is large.
type packer struct {
	packed     bytes.Buffer
	compressor *flate.Writer
}

func (p *packer) pack(lines string) []byte {
	if p.compressor == nil {
		p.compressor, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	p.packed.Reset()
	p.compressor.Reset(&p.packed)
	_, _ = io.WriteString(p.compressor, lines) // a bytes.Buffer never fails
	_ = p.compressor.Close()
	return p.packed.Bytes()
}

// unpack returns as many of the stored fields as can be read. They only explain a desync.
func unpack(packed []byte) string {
	lines, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxFieldBytes))
	return string(lines)
}

// firstDifference returns the first field of a whose value is not that in b.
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
