package framestat

import (
	"slices"
	"time"
)

// Arrange does as much of a sort as the median and the percentiles from the
// 95th up need, in time that grows only in step with the number of frames.
func Arrange(frames []time.Duration) {
	if len(frames) == 0 {
		return
	}
	done := 0
	for _, perMille := range [...]int{500, 950, 989} {
		rank := share(len(frames), perMille) - 1
		place(frames[done:], rank-done)
		done = min(rank+1, len(frames))
	}
	slices.Sort(frames[done:])
}

// place puts at index k the value that a sort would, with none larger before it
// and none smaller after. This is Hoare's selection.
func place(values []time.Duration, k int) {
	for tries := 0; k >= 0 && len(values) > 1; tries++ {
		if len(values) < 32 || tries == 64 { // no order of the input makes it slow
			slices.Sort(values)
			return
		}
		a, b, c := values[0], values[len(values)/2], values[len(values)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		below := gather(values, pivot)
		switch {
		case k < below:
			values = values[:below]
		case below > 0:
			values, k = values[below:], k-below
		default: // the pivot is the least, and may be there many times
			equal := max(gather(values, pivot+1), 1)
			values, k = values[equal:], k-equal
		}
	}
}

// gather moves the values under limit to the front, with no branch to guess
// wrong, and returns their number.
func gather(values []time.Duration, limit time.Duration) (n int) {
	for i, v := range values {
		values[i], values[n] = values[n], v
		step := 0
		if v < limit {
			step = 1
		}
		n += step
	}
	return n
}
