package capture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// firstRows is how many rows of a stream its unit and its kind are judged by.
const firstRows = 1001

// A builder gathers a stream's frames before their unit is known.
type builder struct {
	Stream
	// values are in blocks, so that growing copies nothing. One that was written
	// like 1,250 is negative, until it is known whether it is 1.25 or 1250.
	values      [][]float64
	count       int
	labelled    bool // each value came with its unit, and is in nanoseconds
	largest     float64
	largestLine int

	generated []int // the indexes of the values that are not the game's own frames
	samples   sampling
}

// addFrame adds the latest number of a column.
func (b *builder) addFrame(value float64, c *column, line int) error {
	if b.count == 0 {
		b.labelled = c.unit != 0
	}
	if b.labelled != (c.unit != 0) {
		return errors.New("differs from the rows above in having a unit or not; write them all alike")
	}
	if b.labelled {
		value *= float64(c.unit)
	}
	if value > b.largest {
		b.largest, b.largestLine = value, line
	}
	if c.unsure {
		value = -value
	}
	n := len(b.values) - 1
	if n < 0 || len(b.values[n]) == cap(b.values[n]) {
		b.values, n = append(b.values, make([]float64, 0, min(b.count+16, 1<<16))), n+1
	}
	b.values[n] = append(b.values[n], value)
	b.count++
	if line > 0 {
		b.Lines = append(b.Lines, int32(line))
	}
	return nil
}

func (b *builder) addShown(milliseconds float64) {
	b.Shown = append(b.Shown, time.Duration(min(max(milliseconds*1e6, 0), float64(maxFrame))+0.5))
}

func (b *builder) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

// start returns a copy of about the first thousand values.
func (b *builder) start() []float64 { return slices.Concat(b.values[:min(len(b.values), 6)]...) }

// finish turns the values of a column into Frames.
func (b *builder) finish(l *layout, c *column, given time.Duration) error {
	known := cmp.Or(l.unit, given)
	if b.labelled {
		known = time.Nanosecond
	}
	b.resolveDecimalMark(l, c, known)
	start := b.start()
	if l.format == Plain && len(start) >= 30 && slices.IsSorted(start) && start[len(start)/2]-start[0] > start[len(start)-1]/1e12 &&
		len(slices.Compact(slices.Clone(start))) == len(start) {
		return fmt.Errorf("%w: the numbers always increase, like timestamps or row numbers; give each frame's duration", ErrNotCapture)
	}
	unit, err := b.unit(l, known, start)
	if err != nil {
		return err
	}
	if b.largest*float64(unit) > float64(maxFrame) {
		return &LineError{b.largestLine, l.frame + 1, fmt.Sprintf("%v times %v is over a day, the limit for a frame; check the unit", b.largest, unit)}
	}
	var total float64
	b.Frames = make([]time.Duration, 0, b.count)
	for i, block := range b.values {
		for _, value := range block {
			frame := float64(value * float64(unit))
			if total += frame; total > float64(maxTotal) {
				return fmt.Errorf("%w: they add up to over a century", ErrUnit)
			}
			b.Frames = append(b.Frames, time.Duration(frame+0.5))
		}
		b.values[i] = nil
	}
	if l.format == PresentMon || l.format == CapFrameX {
		b.mergeGenerated()
	}
	b.findSampling(l)
	return nil
}

// No game runs so fast.
const tooShort = 200 * time.Microsecond

// resolveDecimalMark decides whether numbers like 1,250 have a decimal mark or a thousands
// separator: by the column's other numbers, or else by which gives frames that a game has.
func (b *builder) resolveDecimalMark(l *layout, c *column, unit time.Duration) {
	if c.guess == 0 {
		return
	}
	factor := 1.0
	unsure := slices.DeleteFunc(b.start(), func(value float64) bool { return value >= 0 })
	switch usual := -median(unsure); {
	case c.mark != 0 && c.mark != c.guess:
		factor = 1000
	case c.mark == 0 && usual*float64(unit) > 0 && usual*float64(unit) < float64(tooShort):
		factor = 1000
		b.note("%q was taken to separate thousands; as a decimal mark it would give over 5,000 fps.", c.guess)
	case c.mark == 0 && c.guess == ',' && (l.delimiter != ';' || len(l.headings) < 2):
		b.note("',' was taken for a decimal mark, and not to separate thousands.")
	}
	for _, block := range b.values {
		for i, value := range block {
			if math.Signbit(value) {
				block[i] = -value * factor
			}
		}
	}
}

var unitNames = map[time.Duration]string{
	time.Second: "seconds", time.Millisecond: "milliseconds", time.Microsecond: "microseconds", time.Nanosecond: "nanoseconds",
}

func (b *builder) unit(l *layout, known time.Duration, start []float64) (time.Duration, error) {
	if byRate := b.samples.unitOf(start); byRate != 0 && l.unit == 0 && !b.labelled {
		return byRate, nil
	}
	if known != 0 {
		return known, nil
	}
	if namesRate.MatchString(l.title) {
		return 0, fmt.Errorf("%w, as under %.40q they may be frame rates", ErrUnit, l.title)
	}
	usual := median(slices.DeleteFunc(start, func(v float64) bool { return v == 0 }))
	for unit, name := range unitNames {
		if frame := usual * float64(unit); frame >= 1e6 && frame <= 200e6 {
			b.note("The file names no unit; %s were assumed.", name)
			return unit, nil
		}
	}
	return 0, fmt.Errorf("%w: the median value is %v", ErrUnit, usual)
}

// median sorts values and returns the middle one, or 0 if there are none.
func median[T float64 | time.Duration](values []T) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
