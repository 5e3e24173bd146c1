package race

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
)

// Each player holds the key for a while, over and over.
const (
	runKey      = 0
	runSpeed    = 10.0
	holdLength  = 800 * time.Millisecond
	pressPeriod = 2400 * time.Millisecond
)

// A duelWorld has two snails. Each runs out while its key is held, and home while it is not.
type duelWorld struct {
	Place   [2]float64
	Presses [2]int
	Time    time.Duration
}

func duelGame() netplay.Game[duelWorld, int] {
	return netplay.Game[duelWorld, int]{
		Actions:  []int{runKey},
		Start:    func(uint64) *duelWorld { return new(duelWorld) },
		Tick:     (*duelWorld).tick,
		TickRate: duelTickRate,
	}
}

func (w *duelWorld) tick(tick steady.Tick, players []netplay.Player[int]) {
	w.Time = tick.Time
	for i, p := range players {
		w.Presses[i] += p.Presses(runKey)
		if p.Down(runKey) {
			w.Place[i] += runSpeed * tick.Dt
		} else {
			w.Place[i] = max(w.Place[i]-runSpeed*tick.Dt, 0)
		}
	}
}

// pressTime returns when a player makes a press, counted from 0.
func pressTime(player, press int) time.Duration {
	return time.Duration(200+600*player)*time.Millisecond + time.Duration(press)*pressPeriod
}

// placeByKeys returns where a player's snail would be if keys took effect at once.
func placeByKeys(player int, now time.Duration) float64 {
	since := max(now-pressTime(player, 0), 0) % pressPeriod
	return runSpeed * max(holdLength-(since-holdLength).Abs(), 0).Seconds()
}
