package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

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
	// Windows has no letter case in the names of programs.
	lower := strings.ToLower(string(r.key))
	b := r.byKey[lower]
	if b == nil && len(r.builders) == maxStreams || len(r.key) > 1024 || len(r.byKey) > 4*maxStreams {
		return nil, r.fault(max(r.application, 0), "is past the limit of 4,096 streams with names of 1 kB; capture one process")
	}
	if b == nil {
		b = r.addBuilder(lower)
	}
	r.byKey[string(r.key)] = b
	return b, nil
}

// addBuilder begins the stream that the row names.
func (r *reader) addBuilder(key string) *builder {
	name := func(i int) string { return strings.ToValidUTF8(r.cell(i), "\ufffd") }
	b := &builder{Stream: Stream{Format: r.format, shownAfter: r.shownAfter, Application: name(r.application), ProcessID: name(r.processID), SwapChain: name(r.swapChain)}}
	r.builders, r.byKey[key] = append(r.builders, b), b
	return b
}

func (r *reader) streams(unit time.Duration) ([]Stream, error) {
	if r.count == 0 {
		return nil, fmt.Errorf("%w below the header; capture for longer", ErrNotCapture)
	}
	var streams []Stream
	for _, b := range r.builders {
		if err := b.finish(&r.layout, &r.frames, unit); err != nil {
			return nil, err
		}
		if r.missing > 0 {
			b.note("Rows of the file that are not frames were left out: %d.", r.missing)
		}
		if r.cut {
			b.note("The file's last line is cut short, and was left out.")
		}
		streams = append(streams, b.Stream)
	}
	slices.SortStableFunc(streams, func(a, b Stream) int { return cmp.Compare(len(b.Frames), len(a.Frames)) })
	return streams, nil
}
