package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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
// semicolons or tabs, with decimal commas, and with titles and blank rows. A
// last line that is cut short is left out, with a note.
func Read(r io.Reader, unit time.Duration) ([]Stream, error) {
	if unit < 0 {
		return nil, fmt.Errorf("capture: the unit is %v; it must be positive, or 0 to find it out", unit)
	}
	in := newLines(r)
	l, line, err := findLayout(in)
	if err != nil {
		return nil, err
	}
	rd := reader{layout: l, in: in, cells: newSplitter(l.delimiter, in.next), byKey: map[string]*builder{}}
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

// A reader takes the rows below the header.
type reader struct {
	layout
	in       *lines
	cells    *splitter
	row      []string
	key      []byte
	byKey    map[string]*builder
	builders []*builder

	frames, shownTimes, others column

	count    int  // frames so far
	width    int  // cells in the previous frame's row
	decimals int  // in every frame time so far; −1 if they differ
	missing  int  // rows with no frame time
	cut      bool // the last line was cut short
}

func (r *reader) readRow(line []byte) error {
	if isComment(line) && r.application != 0 {
		return nil
	}
	if err := r.split(line); err != nil || r.cut || len(filled(r.row)) == 0 {
		return err
	}
	value, err := r.frames.parse(r.cell(r.frame))
	switch {
	case !r.in.ended && r.count > 0 && (err != nil || len(r.row) < r.width || r.frame == len(r.row)-1 && r.frames.decimals < r.decimals):
		r.cut = true
		return nil //nolint:nilerr // what is left of the number may be none
	case isTotal(r.row[0]) && (r.processID < 0 || !isNumber(r.cell(r.processID)) || r.swapChain >= 0 && len(r.cell(r.swapChain)) == 0):
		r.missing++
		return nil
	case r.frame >= len(r.row) && isComment(line):
		return nil
	case r.frame >= len(r.row):
		return r.fault(r.frame, fmt.Sprintf("is not there, as the row has only %d cells; fix the row or delete it", len(r.row)))
	case errors.Is(err, errMissing):
		r.missing++
		return nil
	case err != nil && (isComment(line) || r.headings != nil && strings.EqualFold(r.row[r.frame], r.headings[r.frame])):
		return nil // the head of a second file, joined to the first
	case err != nil && r.count == 0 && units[keyOf(r.row[r.frame])] != 0:
		r.unit = units[keyOf(r.row[r.frame])] // a row of units below the header
		return checkText(r.row[r.frame])
	case err != nil:
		return r.fault(r.frame, err.Error())
	case value < 0:
		return r.fault(r.frame, "is negative; a frame time cannot be")
	case len(r.row) > max(len(r.headings), r.frame+1) && len(filled(r.row)) > max(len(r.headings), r.frame+1):
		return r.fault(len(filled(r.row))-1, "is beyond the last column; if numbers have decimal commas, separate cells with semicolons")
	case r.count == maxFrames:
		return r.fault(r.frame, "is past the limit of 20 million frames; split the file")
	}
	r.count++
	if r.count == 1 {
		r.decimals = r.frames.decimals
	} else if r.decimals != r.frames.decimals {
		r.decimals = -1
	}
	r.width = len(r.row)
	if r.count == 1 && r.format == PresentMon { // OCAT fills its last columns in the first row only
		r.width = max(r.frame, r.shown) + 2
	}
	return r.add(value)
}

// split sets r.row to the cells of the row that starts with line.
func (r *reader) split(line []byte) (err error) {
	first, ended := r.in.number, r.in.ended
	r.row, err = r.cells.split(line)
	if !errors.Is(err, errOpenQuote) {
		return err
	}
	if !ended {
		r.cut = true
		return nil
	}
	return &LineError{first, len(r.row), err.Error()}
}

func (r *reader) add(value float64) error {
	b, err := r.builder()
	if err != nil {
		return err
	}
	if err := b.addFrame(value, r.frames.unit, r.in.number); err != nil {
		return r.fault(r.frame, err.Error())
	}
	if r.shown >= 0 {
		ms, err := r.optional(&r.shownTimes, r.shown)
		if err != nil {
			return err
		}
		b.Shown = append(b.Shown, time.Duration(min(max(ms*1e6, 0), float64(maxFrame))+0.5))
	}
	if r.fps >= 0 {
		fps, err := r.optional(&r.others, r.fps)
		if err != nil {
			return err
		}
		elapsed, err := r.optional(&r.others, r.elapsed)
		if err != nil {
			return err
		}
		b.addSample(value*fps, elapsed)
	}
	return nil
}

// optional returns 0 for a cell with no value.
func (r *reader) optional(c *column, i int) (float64, error) {
	value, err := c.parse(r.cell(i))
	if err != nil && !errors.Is(err, errMissing) {
		return 0, r.fault(i, err.Error())
	}
	return value, nil
}

// builder returns the builder of the row's stream.
func (r *reader) builder() (*builder, error) {
	if r.application < 0 && r.processID < 0 && r.swapChain < 0 && r.builders != nil {
		return r.builders[0], nil
	}
	r.key = r.key[:0]
	for _, i := range [...]int{r.application, r.processID, r.swapChain} {
		r.key = append(append(r.key, r.cell(i)...), 0)
	}
	if b := r.byKey[string(r.key)]; b != nil {
		return b, nil
	}
	b := &builder{Stream: Stream{
		Format: r.format, Application: r.name(r.application),
		ProcessID: r.name(r.processID), SwapChain: r.name(r.swapChain),
	}}
	if len(r.byKey) == maxStreams || len(r.key) > 1024 {
		return nil, r.fault(max(r.application, 0), "is past the limit of 4,096 streams with names of 1 kB; capture one process")
	}
	// Windows has no letter case in the names of programs.
	i := slices.IndexFunc(r.builders, func(other *builder) bool {
		return other.ProcessID == b.ProcessID && strings.EqualFold(other.SwapChain, b.SwapChain) && strings.EqualFold(other.Application, b.Application)
	})
	if i >= 0 {
		b = r.builders[i]
	} else {
		r.builders = append(r.builders, b)
	}
	r.byKey[string(r.key)] = b
	return b, nil
}

func (r *reader) cell(i int) string {
	if i < 0 || i >= len(r.row) {
		return ""
	}
	return r.row[i]
}

// name returns a cell that is to be kept and shown.
func (r *reader) name(i int) string { return strings.ToValidUTF8(r.cell(i), "\ufffd") }

func (r *reader) fault(column int, problem string) error {
	what := "the frame time"
	if column < len(r.row) {
		what = fmt.Sprintf("%.40q", r.row[column])
	}
	if column < len(r.headings) {
		what += fmt.Sprintf(" under %.40q", r.headings[column])
	}
	return &LineError{r.in.number, column + 1, what + " " + problem}
}

func (r *reader) streams(unit time.Duration) ([]Stream, error) {
	if r.count == 0 {
		return nil, fmt.Errorf("%w below the header; capture for longer", ErrNotCapture)
	}
	var streams []Stream
	for _, b := range r.builders {
		if err := b.finish(&r.layout, unit); err != nil {
			return nil, err
		}
		if r.missing > 0 {
			b.Notes = append(b.Notes, fmt.Sprintf("Rows of the file that are no frame were left out: %d.", r.missing))
		}
		if r.cut {
			b.Notes = append(b.Notes, "The file's last line is cut short, and was left out.")
		}
		streams = append(streams, b.Stream)
	}
	slices.SortStableFunc(streams, func(a, b Stream) int { return cmp.Compare(len(b.Frames), len(a.Frames)) })
	return streams, nil
}
