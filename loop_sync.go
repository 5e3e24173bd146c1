package steady

import (
	"math"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/follow"
	"github.com/steady-go/steady/internal/loopconfig"
)

// syncState is what a loop keeps once SyncTo has been called.
type syncState struct {
	follow.Follower
	speed     float64       // of the current frame
	validFrom time.Duration // readings from before a pause or a jump are out of date
}

// SyncTo keeps game time in step with another clock, such as a song's position or a
// server's time. It reports that the other clock read game at real time at, on the
// timeline of [Loop.Now]. Readings may be coarse, noisy and rare.
//
// Within 80 ms (see [Loop.SetSyncGap]) the loop changes the speed of game time by up to
// 5%, on top of the game's own scale. Further behind, it catches up as fast as the cap
// allows; further ahead, it waits. Game time never goes back, and no tick is skipped or
// changed. When readings stop it runs on evenly. [Stats] has the offset and the speed.
//
// If the other clock has not started, the loop runs about 40 ms past it and waits.
// After a pause it waits up to a second for that clock to move. Otherwise a reading
// that repeats the last is ignored, so the game continues when a song ends.
//
// Pause the song with the loop, and give both the same scale. Readings are ignored
// during a pause, and forgotten at [Loop.SetTick], which is how to seek or restart.
// Game time is never negative, so for a lead-in add its length to each reading. An
// engine's position is ahead of the speaker by the device's latency; subtract that.
func (l *Loop) SyncTo(game, at time.Duration) {
	s := l.syncing()
	if l.stopped() || at < s.validFrom {
		return
	}
	sinceReading := exact.Seconds(l.real) - exact.Seconds(at)
	should := exact.Seconds(game) + float64(sinceReading*l.scale*s.Rate())
	s.Read(exact.Seconds(game), should-exact.Seconds(l.game.End()), exact.Seconds(l.real))
}

// SetSyncGap sets the largest offset that [Loop.SyncTo] corrects by changing speed. At
// 5%, the default of 80 ms takes 1.6 s. Network games want a larger one.
func (l *Loop) SetSyncGap(gap time.Duration) error {
	if gap <= 0 {
		return loopconfig.RangeError("the gap", gap.String(), "positive")
	}
	l.syncing().Far = exact.Seconds(gap)
	return nil
}

// EndSync stops following the other clock, and forgets all that the loop has learnt of it.
func (l *Loop) EndSync() {
	l.sync = nil
	l.applyScale(1)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.meter.SyncBehind, l.meter.SyncSpeed = 0, 0
}

func (l *Loop) syncing() *syncState {
	if l.sync == nil {
		l.sync = &syncState{speed: 1}
	}
	return l.sync
}

func (l *Loop) stopped() bool { return l.game.Paused() || l.scale == 0 }

// beginSynced is Timeline.Begin at the speed that keeps to the other clock.
func (l *Loop) beginSynced(elapsed, limit time.Duration) {
	s, kept := l.sync, exact.Seconds(min(elapsed, limit))
	if l.game.IgnoresNext() {
		kept = 0
	}
	s.speed = 1
	switch {
	case l.stopped():
		s.validFrom = exact.Add(l.real, elapsed)
		s.Stopped(exact.Seconds(s.validFrom))
	case kept > 0:
		s.speed = s.Speed(kept, l.scale, min(exact.Seconds(limit)/kept, maxScale/l.scale))
		s.speed = math.Floor(s.speed*1e6) / 1e6 // so that it is a small fraction, and within the cap
	}
	l.applyScale(s.speed)
	l.game.Begin(elapsed, limit)
	switch {
	case l.stopped():
	case s.speed == 0:
		s.Ran(0, kept*l.scale)
	default:
		s.Ran(s.speed, exact.Seconds(l.game.Delta())/s.speed)
	}
	if l.game.Dropped() > 0 {
		s.Restart() // the other clock has probably kept running
	}
}

// applyScale gives the timeline the game's scale times a speed.
func (l *Loop) applyScale(speed float64) {
	l.game.SetScale(exact.RatioOf(min(l.scale*speed, maxScale)))
}

// speed returns what SyncTo multiplies the scale by: in the rest of the frame if
// inside a tick, and otherwise for working out a server's sleep.
func (l *Loop) speed() float64 {
	switch {
	case l.sync == nil || l.scale == 0:
		return 1
	case l.game.InTick():
		return l.sync.speed
	}
	return l.sync.Gentle(l.scale)
}
