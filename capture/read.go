package capture

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// Read returns the streams of a capture, the longest first. There is at least
// one, and each has a frame.
//
// unit is what 1 stands for in a file that does not say, such as
// [time.Millisecond]. With 0, it is the one that puts the median frame between 1
// and 200 ms, and the error is [ErrUnit] if none does.
//
// The file may be UTF-8, or UTF-16 with a BOM, with any line endings, with commas,
// semicolons or tabs, with decimal commas, and with titles and blank rows. A last line
// that is cut short is left out, with a note. Quotes and any letter case are accepted.
// In another encoding, names lose their accents, and a unit such as "µs" is an error. A
// [LineError] names the line and the column of a fault.
//
// Whether the mark in 16,667 is a decimal mark is decided by the column's other
// numbers. Failing that it is one, unless that gives over 5,000 fps. [Stream.Notes]
// says what was assumed.
func Read(r io.Reader, unit time.Duration) ([]Stream, error) {
	if unit < 0 {
		return nil, fmt.Errorf("capture: the unit is %v; it must be positive, or 0 to find it out", unit)
	}
	in := newLines(r)
	if in.isJSON() {
		return readCapFrameX(in)
	}
	l, line, err := findLayout(in)
	if err != nil {
		return nil, err
	}
	if l.format == Afterburner {
		return readAfterburner(in, line)
	}
	rd := newReader(in, l)
	rd.cells = splitter{delimiter: string(l.delimiter), more: in.next}
	if line == nil {
		line, err = in.next()
	}
	for ; err == nil; line, err = in.next() {
		if err := rd.readRow(line); err != nil {
			return nil, err
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return rd.streams(unit)
}
