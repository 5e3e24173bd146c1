// Package smooth takes the measuring noise out of vsynced frame times.
//
// A vsynced frame is shown on a grid of refreshes, and the game wakes a little
// after each by an amount that varies. So the measured times are a straight
// line plus bounded noise. Without vsync there is no line: errors add up and
// wander. A Smoother looks for the line, follows it while it holds, and hands
// out steps along it.
package smooth

import (
	"math"
	"time"
)

const (
	// maxNoise is the furthest that a wake-up is believed to be from the line.
	maxNoise = 2.5e6
	// A frame of more refreshes than this is a stall, and is passed on as it is.
	maxRefreshes = 6
	// memory is how many frames the line is fitted to, in effect. It is long
	// enough to bring the noise under a microsecond, and short enough to follow
	// a crystal that warms up.
	memory = 1000
	// Time owed is paid back over this many frames, so that no one sees it.
	payback = 128
	// Frames that fit no refresh count 2 each, and those that do −1.
	maxStrikes = 8
	// After this many slow frames in a row, a coarser grid is looked for.
	maxDoubles = 24
	// maxHold is how far game time is held back or pushed on to keep a frame
	// from gaining or losing a tick.
	maxHold = 400e3
)

// A Smoother turns measured frame times into the ones that were shown. Times
// are in nanoseconds.
type Smoother struct {
	owed   time.Duration // measured, less handed out
	search search

	interval   float64 // of the display; 0 while there is no line
	offset     float64 // of the last wake-up from the line
	fitted     float64 // how many frames interval rests on
	phased     float64 // and offset
	wander     float64 // mean square of wake-ups' distances from the line
	jitter     float64 // mean square of frame times' distances from whole refreshes
	noise      float64 // wander, over a longer time
	doubles    int     // frames in a row that took more than one refresh
	strikes    int
	lastOnGrid bool
}

// New returns a Smoother that starts from the given refresh rate, or with none
// if it is 0.
func New(hint float64) *Smoother {
	s := new(Smoother)
	if hint > 0 {
		s.lock(line{interval: 1e9 / hint, frames: 24})
		s.phased = 1
	}
	return s
}

// Interval returns the display's interval, or 0 if frames do not seem vsynced.
func (s *Smoother) Interval() time.Duration { return time.Duration(math.Round(s.interval)) }

// Next takes a measured frame time and returns the smoothed one.
func (s *Smoother) Next(elapsed time.Duration) time.Duration {
	if elapsed <= 0 {
		return 0
	}
	s.lastOnGrid = false
	if s.interval == 0 {
		if found, ok := s.search.add(float64(elapsed)); ok {
			s.lock(found)
		}
		paid := min(max(s.owed, -elapsed/50), elapsed/50, math.MaxInt64-elapsed)
		s.owed -= paid
		return elapsed + paid
	}
	refreshes, ok := s.follow(float64(elapsed))
	if !ok {
		return elapsed
	}
	step := float64(refreshes * s.interval)
	behind := float64(s.owed+elapsed) - step - s.dueOwed()
	smoothed := time.Duration(math.Round(step + float64(behind/payback)))
	if math.Abs(float64(s.owed+elapsed-smoothed)) > min(2*maxNoise, 1.5*s.interval) {
		s.unlock()
		return elapsed
	}
	s.owed += elapsed - smoothed
	s.lastOnGrid = true
	return smoothed
}

// Owed returns how far the smoothed times add up to less than the measured.
func (s *Smoother) Owed() time.Duration { return s.owed }

// dueOwed returns what would be owed if game time were where it is meant to be:
// just behind the earliest wake-ups. Ahead of them, a tick could run before all
// of its input had happened.
func (s *Smoother) dueOwed() float64 { return s.offset + float64(2*math.Sqrt(s.noise)) }

// Hold moves the time that Next just returned to within low and high, if it is
// all but there already. The loop gives the range in which the frame runs its
// usual number of ticks. Without this, frames that end almost on a tick would
// flicker between none and two.
func (s *Smoother) Hold(smoothed, low, high time.Duration) time.Duration {
	held := min(max(smoothed, low), high)
	behind := float64(s.owed) - s.dueOwed()
	if after := math.Abs(behind + float64(smoothed-held)); !s.lastOnGrid || after > maxHold && after > math.Abs(behind) {
		return smoothed
	}
	s.owed += smoothed - held
	return held
}

// follow fits one more frame to the line, and returns how many refreshes it
// took. It reports false for a frame that is to be passed on as it is.
func (s *Smoother) follow(elapsed float64) (refreshes float64, ok bool) {
	tolerance := tolerance(s.interval)
	refreshes = math.Round((s.offset + elapsed) / s.interval)
	off := elapsed - float64(refreshes*s.interval)
	distance := s.offset + off
	switch {
	case refreshes > maxRefreshes:
		if s.offset = distance; math.Abs(distance) > tolerance/2 {
			s.offset, s.phased = 0, 1
		}
		s.strike()
		return 0, false
	case refreshes < 1 || math.Abs(distance) > tolerance || math.Abs(off) > 2*tolerance:
		s.offset = distance
		s.strike()
		return 0, false
	}
	s.strikes = max(s.strikes-1, 0)
	s.wander += float64((float64(distance*distance) - s.wander) / 16)
	s.jitter += float64((float64(off*off) - s.jitter) / 16)
	s.noise += (s.wander - s.noise) / s.fitted
	if s.doubles++; refreshes == 1 {
		s.doubles = 0
	}
	if s.lost() {
		s.unlock()
		return 0, false
	}
	// These gains make the filter a least-squares fit to the frames so far.
	s.fitted, s.phased = min(s.fitted+1, memory), s.phased+1
	n := s.fitted
	s.interval += distance * 6 / (n * (n + 1) * refreshes)
	s.offset = float64(distance * (1 - max((float64(4*n)-2)/(n*(n+1)), 1/s.phased)))
	return refreshes, true
}

// lost reports whether the frames have left the line, although each is near a
// refresh on it.
func (s *Smoother) lost() bool {
	drifting := s.wander > float64(3*s.jitter)+50e3*50e3
	// Wake-ups at random would have a mean square of 1/12 of an interval squared.
	scattered := s.wander > s.interval*s.interval/20
	return drifting || scattered || s.doubles > maxDoubles
}

func tolerance(interval float64) float64 { return min(float64(0.49*interval), maxNoise) }

func (s *Smoother) strike() {
	if s.strikes += 2; s.strikes >= maxStrikes {
		s.unlock()
	}
}

func (s *Smoother) lock(l line) {
	s.interval, s.offset, s.wander, s.jitter = l.interval, l.offset, l.wander, l.jitter
	s.fitted, s.phased, s.noise = l.frames, l.frames, l.wander
	s.strikes, s.doubles = 0, 0
}

func (s *Smoother) unlock() { s.interval, s.search = 0, search{} }
