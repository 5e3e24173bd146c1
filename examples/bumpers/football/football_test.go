package football_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/netplaytest"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

func TestGoalsAreScoredOnEveryNetworkWithNoDesync(t *testing.T) {
	goals := 0
	check.NoError(t, netplaytest.Match[football.World, string]{
		Game: football.Game, Config: netplay.Config{Seed: 60}, Duration: 10 * time.Second,
		Play: func(seat int, keys *input.Buffer[string], w *football.World, _ *rand.Rand) {
			if car := w.CarOf(seat); car == 0 {
				steer, _ := w.Bot(car)
				keys.SetAxis(football.SteerX, 1.5*steer.X, 0)
				keys.SetAxis(football.SteerY, 1.5*steer.Y, 0)
			} else {
				keys.SetAxis(football.SteerY, 1, 0)
			}
			goals = max(goals, w.Score[0]+w.Score[1])
		},
	}.Run())
	check.Equal(t, "there was a goal", goals > 0, true)
}

// A table runs the rules by hand.
type table struct {
	*football.World
	players [football.Seats]netplay.Player[string]
	next    int64
}

func newTable(seconds uint64) *table {
	g := &table{World: football.Game.Start(seconds)}
	for i := range g.players {
		g.players[i].State = new(input.State[string])
	}
	return g
}

func (g *table) run(ticks int) (hashes []uint64) {
	for range ticks {
		football.Game.Tick(g.World, steady.Tick{Index: g.next, Dt: 1.0 / 60, Delta: time.Second / 60}, g.players[:])
		for i := range g.players {
			g.players[i].Joined, g.players[i].Messages = false, nil
		}
		g.next, hashes = g.next+1, append(hashes, state.Hash(g.World))
	}
	return hashes
}

func (g *table) join(seat int) {
	g.players[seat].Present, g.players[seat].Joined = true, true
	g.run(1)
}

// say sends a message from the first seat.
func (g *table) say(message string) {
	g.players[0].Messages = [][]byte{[]byte(message)}
	g.run(1)
}

// drivers returns the seat of each car in play, or b for a bot.
func (g *table) drivers() (all string) {
	for car := range g.InPlay {
		if g.HasPlayer(car) {
			all += fmt.Sprint(g.Cars[car].Seat)
		} else {
			all += "b"
		}
	}
	return all
}

func TestFriendsTakeOverBotsAndTeamsStayEven(t *testing.T) {
	g := newTable(60)
	for seat, want := range []string{"0b", "01", "012b", "0123", "01234b", "012345", "0123456b", "01234567"} {
		g.join(seat)
		check.Equal(t, "the drivers", g.drivers(), want)
	}
	g.say(football.ChangeTeams)
	check.Equal(t, "after a change to a full team", g.drivers(), "01234567")
	g.players[3].Present = false
	g.run(1)
	g.say(football.ChangeTeams)
	check.Equal(t, "after one to a team with a bot", g.drivers(), "b1204567")
	g.players[3].Present = true
	g.run(1)
	check.Equal(t, "after its player is back", g.drivers(), "31204567")
}

func TestCarIsKeptThroughAReloadAndNotForEver(t *testing.T) {
	g := newTable(600)
	g.join(0)
	g.join(1)
	g.players[1].Present = false
	g.join(2)
	g.players[1].Present = true
	g.run(1)
	check.Equal(t, "the drivers", g.drivers(), "01b2")
	g.players[1].Present = false
	g.run(60 * 90)
	check.Equal(t, "the drivers at a later kick-off", g.drivers(), "02")
}

func TestNamesAreShortPlainText(t *testing.T) {
	g := newTable(60)
	g.join(0)
	for said, want := range map[string]string{
		"\x00 Zoë \x00": "Zoë", "<b>&%d</b>": "<b>&%d</b>", "a\x1b[2J\n\u202eb": "a[2Jb", "abcdefghijklmnopq": "abcdefghijkl", "\t": "Player 1",
	} {
		g.say(football.MyName + said)
		check.Equal(t, "the name", g.Players[0].Name, want)
	}
}

func TestEveryMatchOfBotsGetsAWinnerAndCanBePlayedAgain(t *testing.T) {
	for cars := 2; cars <= football.Seats; cars += 2 {
		g := newTable(30)
		for seat := range cars {
			g.join(seat)
		}
		for seat := range cars {
			g.players[seat].Present = false
		}
		for range 300 {
			if g.run(60); g.Phase == football.Over {
				break
			}
		}
		t.Log(cars, "cars:", g.Score, "after", g.next/60, "s")
		check.Equal(t, "it is over, and no draw", g.Phase == football.Over && g.Score[g.Winner()] > g.Score[1-g.Winner()], true)
		g.join(0)
		g.say(football.Rematch)
		check.Equal(t, "the rematch", fmt.Sprint(g.Phase, g.Score, g.Clock), fmt.Sprint(football.Countdown, [2]int{}, 30*time.Second))
	}
}

func TestASavedMatchGoesOnInAnotherProcess(t *testing.T) {
	if file := check.InOtherProcess(t); file != nil {
		g := newTable(1)
		_, err := state.Load(bytes.NewReader(file), g.World)
		check.NoError(t, err)
		g.next = 60
		check.Answer(g.run(2400))
		return
	}
	g := newTable(60)
	g.run(60)
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, g.World))
	check.OtherProcessAnswers(t, file.Bytes(), g.run(2400))
	check.Equal(t, "there were goals", g.Score != [2]int{}, true)
}
