package interp

import (
	"slices"
	"time"
)

const (
	linkWindow  = 5 * time.Second
	linkSamples = 128
	changeRun   = 8 // samples in a row that show that the path has changed
	linkMargin  = 5 * time.Millisecond
)

// A link learns how far behind real time a picture must be.
type link struct {
	lag   time.Duration // real time less the game time to draw
	usual time.Duration // a snapshot's arrival less its game time
	step  time.Duration // game time between snapshots

	samples [linkSamples]sample // oldest first
	count   int
	gaps    int // samples in a row that were left out as outages
}

type sample struct {
	at   time.Duration
	wait time.Duration // the lag with which the picture would just not have run dry
	step time.Duration
}

func (l *link) add(s sample) {
	if l.count > 2 && s.wait > l.lag+max(150*time.Millisecond, 2*l.step) {
		l.gaps++
		if l.gaps < 3 {
			return
		}
		l.count = 0 // the server sends less often now
	}
	l.gaps = 0
	for l.count == linkSamples || l.count > 2*changeRun && s.at-l.samples[0].at > linkWindow {
		l.keepLast(l.count - 1)
	}
	l.samples[l.count] = s
	l.count++
	if l.hasChanged() {
		l.keepLast(changeRun - 2) // the first of them show the change, not the new path
	}

	var room [linkSamples]time.Duration
	l.step = sorted(&room, l.samples[:l.count], func(s sample) time.Duration { return s.step })[l.count/2]
	waits := sorted(&room, l.samples[:l.count], func(s sample) time.Duration { return s.wait })
	low, middle, high := waits[l.count/10], waits[l.count/2], waits[l.count*9/10]
	l.lag, l.usual = high+(high-low)/3+linkMargin, middle-l.step
	if slices.ContainsFunc(l.samples[:l.count], func(s sample) bool { return s.step > l.step*3/2 }) {
		l.lag = max(l.lag, middle+l.step+linkMargin) // snapshots are being lost, so allow for one
	}
}

// hasChanged reports whether the latest samples stand apart from the earlier ones,
// because the path has changed or the server's clock drifts.
func (l *link) hasChanged() bool {
	earlier := l.count - changeRun
	if earlier < changeRun {
		return false
	}
	var room [linkSamples]time.Duration
	wait := func(s sample) time.Duration { return s.wait }
	waits := sorted(&room, l.samples[:earlier], wait)
	low, middle, high := waits[earlier/10], waits[earlier/2], waits[earlier*9/10]
	waits = sorted(&room, l.samples[earlier:l.count], wait)
	least, most := waits[0], waits[changeRun-1]
	drifted := (waits[changeRun/2] - middle).Abs() > 2*(most-least)
	return least > high+linkMargin || most < low-linkMargin || drifted
}

func (l *link) keepLast(n int) { l.count = copy(l.samples[:], l.samples[l.count-n:l.count]) }

// shift follows a change of the server's clock.
func (l *link) shift(by time.Duration) {
	l.lag, l.usual = l.lag+by, l.usual+by
	for i := range l.count {
		l.samples[i].wait += by
	}
}

func sorted(room *[linkSamples]time.Duration, samples []sample, of func(sample) time.Duration) []time.Duration {
	for i, s := range samples {
		room[i] = of(s)
	}
	slices.Sort(room[:len(samples)])
	return room[:len(samples)]
}
