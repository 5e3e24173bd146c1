// Package framestat defines the frame-time figures once, for everything that
// reports them.
package framestat

import "time"

// Percentile returns the smallest value that at least perMille thousandths of
// sorted do not exceed (the nearest-rank method), or 0 if there are none.
func Percentile(sorted []time.Duration, perMille int) time.Duration {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[share(len(sorted), perMille)-1]
}

// Low returns the average frame rate over the longest perMille thousandths of
// sorted, at least one frame: the "1% low" for 10.
func Low(sorted []time.Duration, perMille int) float64 {
	if len(sorted) == 0 {
		return 0
	}
	n := share(len(sorted), perMille)
	var sum float64
	for _, d := range sorted[len(sorted)-n:] {
		sum += float64(d)
	}
	if sum == 0 {
		return 0
	}
	return float64(n) * 1e9 / sum
}

// Rate returns n per second of d, or 0 if no time has passed.
func Rate(n int64, d time.Duration) float64 {
	if d <= 0 {
		return 0
	}
	return float64(n) * 1e9 / float64(d)
}

func share(n, perMille int) int { return max(1, int((int64(n)*int64(perMille)+999)/1000)) }

// Stalls picks the stalls out of a series of frames. A stall is more than 2.5
// times as long as recent frames, so one missed refresh does not count, and at least
// 10 ms longer, so the noise of very short frames does not count either.
type Stalls struct {
	usual time.Duration
	first time.Duration // of the run
	run   int           // stalls in a row that are about as long as the first
}

const (
	// longestRun is how many stalls of about one length can come in a row. More
	// are a new frame rate.
	longestRun = 3
	// slowestRate is the longest frame of a new frame rate. Longer ones are freezes.
	slowestRate = 250 * time.Millisecond
)

// Expect says how long frames are likely to be, unless that is known already.
// The first frames are a poor guide: they are short while a swap chain fills.
func (s *Stalls) Expect(usual time.Duration) {
	if s.usual == 0 {
		s.usual = usual
	}
}

// Add takes the next frame and reports whether it is a stall.
func (s *Stalls) Add(d time.Duration) bool {
	s.Expect(d)
	usual := s.usual
	// A moving average, in which a stall counts for little, so that the next
	// one shows too.
	s.usual += min(d-usual, usual/2+time.Millisecond) / 4
	switch {
	case d-usual < 10*time.Millisecond || d-usual-usual/2 <= usual:
		s.run = 0
	case s.run == 0 || d > slowestRate || (d-s.first).Abs() > s.first/4:
		s.first, s.run = d, 1
	case s.run == longestRun:
		s.usual, s.run = d, 0
	default:
		s.run++
	}
	return s.run > 0
}
