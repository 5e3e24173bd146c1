package capture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// unitSamples is how many rows of a stream a unit is judged by.
const unitSamples = 1001

// A builder gathers a stream's frames before their unit is known.
type builder struct {
	Stream
	values      [][]float64 // in blocks, so that growing copies nothing
	count       int
	labelled    bool // each value came with its unit, and is in nanoseconds
	largest     float64
	largestLine int

	// From MangoHud's other columns.
	seconds     []float64 // fps times the frame time: a second, in the file's unit
	first, last float64   // elapsed, in nanoseconds
}

func (b *builder) addFrame(value float64, unit time.Duration, line int) error {
	if b.count == 0 {
		b.labelled = unit != 0
	}
	if b.labelled != (unit != 0) {
		return errors.New("differs from the rows above in having a unit or not; write them all alike")
	}
	if b.labelled {
		value *= float64(unit)
	}
	if value > b.largest {
		b.largest, b.largestLine = value, line
	}
	n := len(b.values) - 1
	if n < 0 || len(b.values[n]) == cap(b.values[n]) {
		b.values, n = append(b.values, make([]float64, 0, min(b.count+16, 1<<16))), n+1
	}
	b.values[n] = append(b.values[n], value)
	b.count++
	return nil
}

func (b *builder) addSample(second, elapsed float64) {
	if len(b.seconds) < unitSamples && second > 0 {
		b.seconds = append(b.seconds, second)
	}
	b.last = elapsed
	if b.count == 1 {
		b.first = elapsed
	}
}

// finish turns the values into Frames.
func (b *builder) finish(l *layout, given time.Duration) error {
	start := slices.Concat(b.values[:min(len(b.values), 6)]...)
	if l.format == Plain && len(start) >= 30 && slices.IsSorted(start) && start[len(start)/2]-start[0] > start[len(start)-1]/1e12 &&
		len(slices.Compact(slices.Clone(start))) == len(start) {
		return fmt.Errorf("%w: the numbers only ever rise, as moments or row numbers do; give the length of each frame", ErrNotCapture)
	}
	unit, err := b.unit(cmp.Or(l.unit, given), start)
	if err != nil {
		return err
	}
	if b.largest*float64(unit) > float64(maxFrame) {
		return &LineError{b.largestLine, l.frame + 1, fmt.Sprintf("%v times %v is over a day, the limit for a frame; check the unit", b.largest, unit)}
	}
	var total time.Duration
	b.Frames = make([]time.Duration, 0, b.count)
	for i, block := range b.values {
		for _, value := range block {
			frame := time.Duration(float64(value*float64(unit)) + 0.5)
			total += frame
			if total > maxTotal {
				return fmt.Errorf("%w: they add up to over a century", ErrUnit)
			}
			b.Frames = append(b.Frames, frame)
		}
		b.values[i] = nil
	}
	// In a log of every frame, the frames fill the time that has elapsed.
	if span := b.last - b.first; b.count > 1 && span > 1.25*float64(total) && span < float64(maxTotal) {
		b.SampleEvery = time.Duration(span / float64(b.count-1))
		b.Notes = append(b.Notes, fmt.Sprintf("This log is sampled: a row is one frame in every %v, so stalls between samples are invisible.",
			b.SampleEvery.Round(time.Millisecond)))
	}
	return nil
}

var unitNames = map[time.Duration]string{
	time.Second: "seconds", time.Millisecond: "milliseconds", time.Microsecond: "microseconds", time.Nanosecond: "nanoseconds",
}

func (b *builder) unit(known time.Duration, start []float64) (time.Duration, error) {
	if b.labelled {
		return time.Nanosecond, nil
	}
	secondInFile := median(b.seconds)
	for unit := range unitNames {
		if second := secondInFile * float64(unit); second > 0.2e9 && second < 5e9 {
			return unit, nil
		}
	}
	if known != 0 {
		return known, nil
	}
	usual := median(slices.DeleteFunc(start, func(v float64) bool { return v == 0 }))
	for unit, name := range unitNames {
		if frame := usual * float64(unit); frame >= 1e6 && frame <= 200e6 {
			b.Notes = append(b.Notes, "The file names no unit; "+name+" were assumed.")
			return unit, nil
		}
	}
	return 0, fmt.Errorf("%w, as a usual one is %v", ErrUnit, usual)
}

// median sorts values and returns the middle one, or 0 if there are none.
func median[T float64 | time.Duration](values []T) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
