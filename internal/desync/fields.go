package desync

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strings"

	"github.com/steady-go/steady/internal/fields"
)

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
