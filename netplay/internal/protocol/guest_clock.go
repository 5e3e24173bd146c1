package protocol

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

const (
	// watchDelay is how far a spectator is behind the freshest input, which lets it play
	// evenly with no guesses.
	watchDelay = 300 * time.Millisecond
	// gentleGap is the furthest from the host's clock that is made up by speed alone. At 5%
	// that takes three seconds.
	gentleGap = 150 * time.Millisecond
	// From further behind than maxBehind the clock jumps, and the world catches up by itself.
	maxBehind = 500 * time.Millisecond
)

// A follower gives a loop the host's game time.
type follower struct {
	readings [16]reading // since the last update
	count    int
	isSet    bool
	waited   time.Duration
}

type reading struct{ game, at time.Duration }

func (f *follower) add(r reading) {
	if f.count == len(f.readings) {
		f.count--
	}
	f.readings[f.count] = r
	f.count++
}

// follow steers a loop to a lag behind the readings.
func (f *follower) follow(loop *steady.Loop, grid *ticks.Grid, now, lag time.Duration) {
	readings := f.readings[:f.count]
	if f.count = 0; len(readings) == 0 {
		return
	}
	last := readings[len(readings)-1]
	should := min(last.game-lag+now-last.at, grid.Start(ticks.Max/2))
	switch {
	case f.isSet && should-loop.Position().Time < maxBehind:
		for _, r := range readings {
			loop.SyncTo(r.game-lag, r.at)
		}
	case loop.SetSyncGap(gentleGap) == nil && ticks.SetGameTime(loop, grid, max(should, 0)) == nil:
		f.isSet = true
	}
}

// oneWay returns how long a tick's input takes to the other end: on the way, and waiting for a frame at each.
func (g *Guest) oneWay() time.Duration {
	stats, _ := g.LinkStats()
	return stats.RoundTrip/2 + 2*stats.Spread + 2*g.Feed.Period()
}

// lag returns how far behind the host's clock this machine runs, so that it has enough input to go on.
func (g *Guest) lag() time.Duration {
	if g.Players == 0 {
		return g.oneWay() + max(watchDelay, g.status.Prediction)
	}
	return max(g.oneWay()-g.status.Prediction, 0)
}

// NeededDelay returns the delay with which local input reaches the host before it goes on without it.
func (g *Guest) NeededDelay() time.Duration {
	stats, _ := g.LinkStats()
	return g.lag() + g.oneWay() + 2*stats.Spread - g.status.Prediction // input that is late costs more than a clock that waits
}
