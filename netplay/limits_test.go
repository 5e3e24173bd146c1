package netplay_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestTheLowestAndHighestTickRatesJoinAndRepairOnTheLongestTrip(t *testing.T) {
	for _, rate := range []float64{10, 500} {
		r := newRig(t, match.Network{Delay: 990 * ms}, netplay.Config{Players: 1, Seats: 2})
		r.Game.TickRate = rate
		for len(r.Game.Actions) < 128 {
			r.Game.Actions = append(r.Game.Actions, len(r.Game.Actions))
		}
		r.Game.Actions[0], r.Game.Actions[127] = 127, 0
		host := r.add(1)
		r.play(second)
		r.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
			if w.Tick(tick, players); tick.Index == 14*int64(rate) {
				w.Sum++
			}
		}
		guest := r.join(1)
		r.play(24*second - r.Now)
		check.Says(t, fmt.Sprint(r.said(host, netplay.Desynced)), fmt.Sprint("a desync at tick ", 14*rate), "Sum is")
		check.Equal(t, "the guest's presses count", host.Session.World().Presses[1] > r.mashers[guest][0].Presses/2, true)
		r.checkPresence(0)
		r.checkEnd()
	}
}

func TestTheLongestHistoryIsRewound(t *testing.T) {
	loop, keys := check.Loop(t, steady.Config{}), input.NewBuffer[string]()
	s := must(netplay.Play(loop, purseGame(), netplay.Config{History: 10 * time.Minute}))
	for range 11 * 60 * 4 {
		check.NoError(t, s.Update(loop.Advance(250*ms), keys))
	}
	check.NoError(t, s.Rewind(10*time.Minute))
	check.Equal(t, "ticks", s.World().Ticks, 3600)
	_, err := netplay.Play(loop, purseGame(), netplay.Config{History: 10*time.Minute + 1})
	check.Equal(t, "more is out of range", errors.Is(err, steady.ErrOutOfRange), true)
}
