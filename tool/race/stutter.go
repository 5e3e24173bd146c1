package race

import "math"

// A stutter measures how evenly and how late a steady motion is drawn.
type stutter struct {
	lastShown, lastNow float64
	counting           bool
	frames             float64
	uneven             int // frames whose speed is over 10% off
	squares, lateness  float64
}

// add takes a frame that showed the motion of one moment at another, both in seconds.
// Frames count from the one after the first that is ready.
func (m *stutter) add(shown, now float64, ready bool) {
	if m.counting && now > m.lastNow {
		off := (shown-m.lastShown)/(now-m.lastNow) - 1
		m.frames++
		m.squares += off * off //steady:ignore perframe it is a sum over frames
		m.lateness += now - shown
		if math.Abs(off) > 0.1 {
			m.uneven++ //steady:ignore framecount it is meant to count frames
		}
	}
	m.lastShown, m.lastNow, m.counting = shown, now, ready
}

// figures returns the RMS error of the drawn speed in percent, and the mean delay in
// milliseconds.
func (m *stutter) figures() (percent, delay float64) {
	frames := max(m.frames, 1)
	return 100 * math.Sqrt(m.squares/frames), 1000 * m.lateness / frames
}
