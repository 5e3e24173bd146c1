// Package smooth takes the measuring noise out of vsynced frame times.
//
// A vsynced frame is shown on a grid of refreshes, and the game wakes after each
// refresh with a varying delay. Plotted against the refresh count, the wake-up times
// are therefore a straight line plus bounded noise. Without vsync there is no line:
// errors accumulate as a random walk. A Smoother searches for the line, locks on to it
// while it fits, and returns frame times that lie on it.
package smooth

import (
	"math"
	"time"
)

const (
	// maxNoise is the largest accepted distance of a wake-up from the line, in ns.
	maxNoise = 2.5e6
	// A frame of more refreshes than this is a stall, and is passed on as it is.
	maxRefreshes = 6
	// fitWindow is the effective number of frames that the line is fitted to. It is long
	// enough to bring the noise under a microsecond, and short enough to follow a
	// display clock that drifts with temperature.
	fitWindow = 1000
	// The difference from real time is corrected over this many frames, so that the
	// correction is invisible.
	correctionFrames = 128
	// The lock is dropped at this miss score. A frame off the grid adds 2, and a frame
	// on it subtracts 1.
	maxMissScore = 8
	// After this many multi-refresh frames in a row, search for a longer interval.
	maxSlowFrames = 24
	// maxHold is how far Hold may shift game time, in ns, to keep a frame from gaining
	// or losing a tick.
	maxHold = 400e3
)

// A Smoother turns measured frame times into the ones that were shown. Times
// are in nanoseconds.
type Smoother struct {
	owed   time.Duration // total measured time minus total returned time
	search search

	interval       float64 // the display's refresh interval; 0 while unlocked
	offset         float64 // distance of the last wake-up from the line
	intervalFrames float64 // frames behind the estimate of interval
	offsetFrames   float64 // frames behind the estimate of offset
	phaseVar       float64 // mean square of wake-ups' distances from the line
	frameVar       float64 // mean square of frame times' distances from whole refreshes
	noise          float64 // phaseVar, averaged over a longer time
	slowFrames     int     // frames in a row that took more than one refresh
	missScore      int
	lastOnGrid     bool
}

// New returns a Smoother that starts from the given refresh rate, or with none
// if it is 0.
func New(hint float64) *Smoother {
	s := new(Smoother)
	if hint > 0 {
		s.lock(line{interval: 1e9 / hint, frames: 24})
		s.offsetFrames = 1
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
	behind := float64(s.owed+elapsed) - step - s.targetOwed()
	smoothed := time.Duration(math.Round(step + float64(behind/correctionFrames)))
	if math.Abs(float64(s.owed+elapsed-smoothed)) > min(2*maxNoise, 1.5*s.interval) {
		s.unlock()
		return elapsed
	}
	s.owed += elapsed - smoothed
	s.lastOnGrid = true
	return smoothed
}

// Owed returns the total measured time minus the total smoothed time.
func (s *Smoother) Owed() time.Duration { return s.owed }

// targetOwed returns the value that owed is steered toward. It keeps game time just
// behind the earliest wake-ups. If game time ran ahead of them, a tick could run
// before all of its input had arrived.
func (s *Smoother) targetOwed() float64 { return s.offset + float64(2*math.Sqrt(s.noise)) }

// Hold clamps the time that Next just returned to [low, high], if that needs only a
// small shift. The loop passes the range in which the frame runs its usual number of
// ticks. Without this, frames that end near a tick boundary would alternate between
// zero and two ticks.
func (s *Smoother) Hold(smoothed, low, high time.Duration) time.Duration {
	held := min(max(smoothed, low), high)
	behind := float64(s.owed) - s.targetOwed()
	if after := math.Abs(behind + float64(smoothed-held)); !s.lastOnGrid || after > maxHold && after > math.Abs(behind) {
		return smoothed
	}
	s.owed += smoothed - held
	return held
}

// follow fits one more frame to the line, and returns how many refreshes it took. It
// reports false for a frame that must not be smoothed.
func (s *Smoother) follow(elapsed float64) (refreshes float64, ok bool) {
	tolerance := tolerance(s.interval)
	refreshes = math.Round((s.offset + elapsed) / s.interval)
	off := elapsed - float64(refreshes*s.interval)
	distance := s.offset + off
	switch {
	case refreshes > maxRefreshes:
		s.offset = distance
		if math.Abs(distance) > tolerance/2 {
			s.offset, s.offsetFrames = 0, 1
		}
		s.miss()
		return 0, false
	case refreshes < 1 || math.Abs(distance) > tolerance || math.Abs(off) > 2*tolerance:
		s.offset = distance
		s.miss()
		return 0, false
	}
	s.missScore = max(s.missScore-1, 0)
	s.phaseVar += float64((float64(distance*distance) - s.phaseVar) / 16)
	s.frameVar += float64((float64(off*off) - s.frameVar) / 16)
	s.noise += (s.phaseVar - s.noise) / s.intervalFrames
	s.slowFrames++
	if refreshes == 1 {
		s.slowFrames = 0
	}
	if s.lost() {
		s.unlock()
		return 0, false
	}
	// These gains make the filter a least-squares fit to the frames so far.
	s.intervalFrames, s.offsetFrames = min(s.intervalFrames+1, fitWindow), s.offsetFrames+1
	n := s.intervalFrames
	s.interval += distance * 6 / (n * (n + 1) * refreshes)
	s.offset = float64(distance * (1 - max((float64(4*n)-2)/(n*(n+1)), 1/s.offsetFrames)))
	return refreshes, true
}

// lost reports whether the line no longer fits, even though each single frame is near
// a refresh.
func (s *Smoother) lost() bool {
	drifting := s.phaseVar > float64(3*s.frameVar)+50e3*50e3
	// Wake-ups at random would have a mean square of 1/12 of an interval squared.
	scattered := s.phaseVar > s.interval*s.interval/20
	return drifting || scattered || s.slowFrames > maxSlowFrames
}

func tolerance(interval float64) float64 { return min(float64(0.49*interval), maxNoise) }

func (s *Smoother) miss() {
	s.missScore += 2
	if s.missScore >= maxMissScore {
		s.unlock()
	}
}

func (s *Smoother) lock(l line) {
	s.interval, s.offset, s.phaseVar, s.frameVar = l.interval, l.offset, l.phaseVar, l.frameVar
	s.intervalFrames, s.offsetFrames, s.noise = l.frames, l.frames, l.phaseVar
	s.missScore, s.slowFrames = 0, 0
}

func (s *Smoother) unlock() { s.interval, s.search = 0, search{} }
