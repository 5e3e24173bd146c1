package capture

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A reader takes the rows below the header.
type reader struct {
	layout
	in       *lines
	cells    splitter
	row      []string
	line     int // where row starts; 0 in JSON
	key      []byte
	byKey    map[string]*builder
	builders []*builder

	frames, shownTimes, rates, moments column

	count    int  // frames so far
	width    int  // cells in the previous frame's row
	decimals int  // in every frame time so far; −1 if they differ
	missing  int  // rows with no frame time
	cut      bool // the last line was cut short

	total    float64 // FRAPS's latest running total
	hasTotal bool
}

func newReader(in *lines, l layout) *reader {
	return &reader{layout: l, in: in, byKey: map[string]*builder{}}
}

func (r *reader) readRow(line []byte) error {
	if isComment(line) && r.application != 0 || r.isMetadata(line) {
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
	case err != nil && (isComment(line) || r.headings != nil && keyOf(r.row[r.frame]) == keyOf(r.headings[r.frame])):
		r.hasTotal = false
		return nil // the head of a second file, joined to the first
	case err != nil && r.count == 0 && units[keyOf(r.row[r.frame])] != 0:
		r.unit = units[keyOf(r.row[r.frame])] // a row of units below the header
		return checkText(r.row[r.frame])
	case errors.Is(err, errNotNumber):
		return r.fault(r.frame, "is not a number; fix the row, or delete it if it is a comment")
	case err != nil:
		return r.fault(r.frame, err.Error())
	case value < 0:
		return r.fault(r.frame, "is negative; a frame time cannot be")
	case len(r.row) > max(len(r.headings), r.frame+1) && len(filled(r.row)) > max(len(r.headings), r.frame+1) && !r.isUnreal && !r.listsGPUs():
		return r.fault(len(filled(r.row))-1, "is beyond the last column; if numbers have decimal commas, separate cells with semicolons")
	}
	if r.count == 0 {
		r.decimals = r.frames.decimals
	} else if r.decimals != r.frames.decimals {
		r.decimals = -1
	}
	r.width = len(r.row)
	if r.count == 0 && r.format == PresentMon { // OCAT fills its last columns in the first row only
		r.width = max(r.frame, r.shown) + 2
	}
	if r.format == FRAPS {
		return r.addTotal(value)
	}
	return r.add(value)
}

// isMetadata knows the row that ends Unreal's tables: "[key],value,[key],value".
// A frame's row can start with a bracket too, but has numbers after it.
func (r *reader) isMetadata(line []byte) bool {
	if r.format != Plain || !bytes.HasPrefix(bytes.TrimLeft(line, `" `), []byte("[")) {
		return false
	}
	row := splitLine(line, r.delimiter)
	return keyOf(row[0]) == "hasheaderrowatend" || r.isUnreal && len(row) > 1 && !isNumber(row[1])
}

// listsGPUs reports whether the row ends as OCAT's first does: with a count of GPUs
// and four cells for each, under the headings for one.
func (r *reader) listsGPUs() bool {
	at := slices.IndexFunc(r.headings, func(heading string) bool { return strings.EqualFold(heading, "GPU #") })
	count, err := new(column).parse(r.cell(at))
	return err == nil && float64(len(filled(r.row))-len(r.headings)) <= 4*(count-1)
}

// addTotal adds a row of FRAPS, which has the time since the first frame.
func (r *reader) addTotal(total float64) error {
	before, isFirst := r.total, !r.hasTotal
	r.total, r.hasTotal, r.frames.unsure = total, true, false
	switch {
	case isFirst:
		return nil
	case total <= before:
		return r.fault(r.frame, "does not rise, as a running total does; if these are the lengths of frames, name the column frametime_ms")
	}
	return r.add(total - before)
}

// split sets r.row to the cells of the row that starts with line.
func (r *reader) split(line []byte) (err error) {
	r.line = r.in.number
	ended := r.in.ended
	r.row, err = r.cells.split(line)
	if !errors.Is(err, errOpenQuote) {
		return err
	}
	if !ended {
		r.cut = true
		return nil
	}
	return &LineError{r.line, len(r.row), err.Error()}
}

func (r *reader) add(value float64) error {
	b, err := r.builder()
	if err != nil {
		return err
	}
	if r.frameType >= 0 && isGenerated(r.cell(r.frameType)) {
		b.generated = append(b.generated, b.count)
	}
	if r.shown >= 0 {
		milliseconds, err := r.optional(&r.shownTimes, r.shown)
		if err != nil {
			return err
		}
		b.addShown(milliseconds)
	}
	if r.fps >= 0 {
		fps, _ := r.rates.parse(r.cell(r.fps)) // it only helps to read the frame times
		b.samples.addRate(fps)
	}
	if r.clock >= 0 {
		b.samples.addMoment(r.cell(r.clock), &r.moments)
	}
	return r.addFrame(b, value)
}

func (r *reader) addFrame(b *builder, value float64) error {
	if r.count == maxFrames {
		return r.fault(max(r.frame, 0), "is past the limit of 20 million frames; split the file")
	}
	r.count++
	if err := b.addFrame(value, &r.frames, r.line); err != nil {
		return r.fault(r.frame, err.Error())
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

func (r *reader) cell(i int) string {
	if i < 0 || i >= len(r.row) {
		return ""
	}
	return r.row[i]
}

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
