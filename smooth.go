package steady

import "time"

// smoothed returns the time that a frame is taken to have lasted.
func (l *Loop) smoothed(measured time.Duration) time.Duration {
	elapsed := l.smoother.Next(measured)

	// If it is all but a whole number of ticks, as 59.94 Hz is of 60, keep it to that number.
	period := l.main.Period()
	n := elapsed/period + elapsed%period*2/period
	if n == 0 || n > 1000 || (elapsed-n*period).Abs() > elapsed/600 || l.scale != 1 || l.next.paused {
		return elapsed
	}
	ticks := l.main.Cadence
	ticks.Skip(int64(n))
	return l.smoother.Hold(elapsed, ticks.Last-l.end, ticks.Next-1-l.end)
}
