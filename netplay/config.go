package netplay

import (
	"cmp"
	"math"
	"time"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

// Special values for the fields of a [Config].
const (
	// Lockstep, as Config.Prediction, runs a tick only when its input is final. Local input then shows after
	// a round trip, and the world needs no snapshots.
	Lockstep time.Duration = -1
	// AutoDelay, as Config.Delay, sets the input delay from the round trip, so that about 50 ms is left to
	// predict. It exceeds 100 ms only if input would otherwise reach the host too late.
	AutoDelay time.Duration = -1
	// NoHistory, as Config.History, keeps no past to rewind to.
	NoHistory time.Duration = -1
	// Forever, as a timeout such as Config.AbsentAfter, never expires.
	Forever time.Duration = math.MaxInt64
)

// A Config describes a session. The zero value is one player for [Play], and for [Host] two,
// one at each machine.
//
// The host's values of the fields from Players to Public apply to the match, and a guest's are ignored.
// Each machine sets Delay and the fields after it for itself.
type Config struct {
	// Players is how many players the match starts with, up to 8. The host's are seated first, and then the
	// guests' in the order of joining. 0 means 1 for [Play] and 2 for [Host], but no more than Seats.
	Players int
	// Seats is how many may play at once, up to 8, and the length of a tick's players; 0 means
	// Players. A guest can take a free seat at any time.
	Seats int
	// Seed is given to Game.Start.
	Seed uint64
	// Spectators is how many machines may watch, up to 64; 0 means 8, and -1 none.
	Spectators int
	// AbsentAfter is how long a player's input may stop before they are absent; 0 means a second, and the
	// minimum is 100 ms. Until then their keys stay held and no press is lost. The presses of a guest that is
	// cut off, paused or loading for longer are dropped. Only with [Forever] does the match wait for a
	// player, as a duel may prefer.
	AbsentAfter time.Duration
	// ReturnWithin is how long an absent player's seat is kept; 0 means a minute. Their machine may return
	// from any address. After that the player is [Gone], and may join again.
	ReturnWithin time.Duration
	// WatchWithin limits late joining, by players and spectators, and applies only if the world cannot be
	// saved. A late joiner must then run all input from the start, 32 extra ticks a frame, so the host keeps
	// the input for this long, up to 1 MB for each player. After that a joiner is refused as [TooLate], with
	// the field that cannot be saved. 0 means ten minutes.
	WatchWithin time.Duration
	// HashEvery is the number of ticks between hashes, up to 10,000; 0 means 1. Raise it, or set [Game.Hash],
	// if the world is slow to hash.
	HashEvery int
	// Prediction is how long the host predicts a guest's input before it continues without it, up to a
	// second; 0 means 250 ms, which hides a round trip of 400 ms. Later input counts when it arrives. A guest
	// predicts for twice as long. See also [Lockstep].
	//
	// The prediction is that keys stay held and sticks stay put, and that nothing is pressed or moved. A
	// frame rolls back at most once, and may rerun every predicted tick, so Game.Tick must be that many times
	// faster than a frame.
	Prediction time.Duration
	// Public lets a host with no Secret listen beyond loopback, where anyone can join it.
	Public bool

	// Delay postpones local input online, by up to a second. More delay means fewer rollbacks for the other
	// players. It is raised automatically when latency to the host is high. See also [AutoDelay].
	Delay time.Duration
	// History is how far back [Session.Rewind] and [Session.LookBack] reach, up to ten minutes. It costs a
	// snapshot for each second. 0 means 10 s; see also [NoHistory].
	History time.Duration
	// SaveFolder holds the save slots on a desktop. "" means the folder [Game.Name]/saves in
	// [os.UserConfigDir].
	SaveFolder string
	// StartWithin is how long a guest waits for the host's first answer; 0 means 10 s. It is also how long a
	// host waits for its players, where 0 means forever.
	StartWithin time.Duration
	// Secret is the match's password, and must be the same as the host's. It is never sent. Make it long and
	// random, as someone who poses as the host can test guesses offline.
	Secret string
	// Identity is a long random text that identifies a player across restarts; package invite keeps one by
	// itself. A game that was killed and joins again with the same Identity is the same person, and gets its
	// seats back unless they have been taken.
	Identity string
}

const (
	maxSpectators            = 64
	minTickRate, maxTickRate = 10, 500
	maxDelay, maxHistory     = time.Second, 10 * time.Minute
)

// withDefaults checks a config and fills in its defaults. players is the default for c.Players.
func (c Config) withDefaults(players int) (Config, error) {
	wrong := func(field string, value any, want string) (Config, error) {
		return c, bounds.Errorf("netplay: %s is %v; it must be %s", field, value, want)
	}
	if c.Seats > 0 {
		players = min(players, c.Seats)
	}
	c.Players = cmp.Or(c.Players, players)
	c.Seats = cmp.Or(c.Seats, c.Players)
	switch {
	case c.Players < 0 || c.Players > ticks.MaxSeats:
		return wrong("Players", c.Players, "from 1 to 8")
	case c.Seats < c.Players || c.Seats > ticks.MaxSeats:
		return wrong("Seats", c.Seats, "from Players to 8")
	case c.Spectators < -1 || c.Spectators > maxSpectators:
		return wrong("Spectators", c.Spectators, "up to 64, or -1 for none")
	case c.HashEvery < 0 || c.HashEvery > protocol.MaxHashEvery:
		return wrong("HashEvery", c.HashEvery, "from 1 to 10000")
	case c.Prediction < Lockstep || c.Prediction > protocol.MaxPrediction:
		return wrong("Prediction", c.Prediction, "up to 1s, or Lockstep")
	case c.History < NoHistory || c.History > maxHistory:
		return wrong("History", c.History, "up to 10m, or NoHistory")
	case c.AbsentAfter < 0 || c.AbsentAfter > 0 && c.AbsentAfter < 100*time.Millisecond:
		return wrong("AbsentAfter", c.AbsentAfter, "at least 100ms")
	case c.ReturnWithin < 0:
		return wrong("ReturnWithin", c.ReturnWithin, "positive, or 0 for its default")
	case c.WatchWithin < 0:
		return wrong("WatchWithin", c.WatchWithin, "positive, or 0 for its default")
	case c.StartWithin < 0:
		return wrong("StartWithin", c.StartWithin, "positive, or 0 for its default")
	case c.Delay < AutoDelay || c.Delay > maxDelay:
		return wrong("Delay", c.Delay, "up to 1s, or AutoDelay")
	}
	c.Spectators, c.HashEvery = max(cmp.Or(c.Spectators, 8), 0), cmp.Or(c.HashEvery, 1)
	c.AbsentAfter, c.ReturnWithin = cmp.Or(c.AbsentAfter, time.Second), cmp.Or(c.ReturnWithin, time.Minute)
	c.WatchWithin, c.History = cmp.Or(c.WatchWithin, 10*time.Minute), max(cmp.Or(c.History, 10*time.Second), 0)
	c.Prediction = max(cmp.Or(c.Prediction, 250*time.Millisecond), 0).Round(time.Millisecond)
	return c, nil
}

func (c *Config) settings(rules protocol.Rules) protocol.Settings {
	return protocol.Settings{
		MatchSettings: protocol.MatchSettings{
			Players: c.Players, Seats: c.Seats, HashEvery: c.HashEvery, Seed: c.Seed,
			Prediction: c.Prediction, AbsentAfter: c.AbsentAfter, ReturnWithin: c.ReturnWithin,
		},
		Rules: rules, Spectators: c.Spectators, WatchWithin: c.WatchWithin, StartWithin: c.StartWithin,
		Secret: c.Secret, Identity: c.Identity,
	}
}
