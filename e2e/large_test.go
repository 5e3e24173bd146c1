package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// This takes 64 MB several times over, which is too much for the library's own tests.
func TestTheLargestWorldIsSentAndALargerOneIsRefused(t *testing.T) {
	for size, want := range map[int]netplay.Reason{64<<20 - 2000: "", 64 << 20: netplay.TooLate} {
		game := match.TallyGame()
		game.Start = match.HeavyStart(size)
		m := match.New(game, match.Network{Delay: 50 * ms}, 1)
		for players := 1; players >= 0; players-- {
			_, err := m.Add(netplay.Config{Players: 1, WatchWithin: time.Second, History: netplay.NoHistory}, players)
			check.NoError(t, err)
			m.Run(2 * time.Second)
		}
		spectator := m.Machines[1]
		m.RunUntil(2*time.Minute, func() bool { return spectator.Err != nil || spectator.Session.Confirmed() > 300 })
		check.Equal(t, fmt.Sprint(spectator.Err), netplay.ReasonOf(spectator.Err), want)
		check.Equal(t, "it has the world", spectator.Session.World() != nil, want == "")
	}
}
