package netplay

import (
	"cmp"
	"math"
	"time"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

// Values with a meaning of their own in a [Config].
const (
	// Lockstep as the Prediction runs a tick only when its input is final. It needs no snapshots.
	Lockstep time.Duration = -1
	// AutoDelay as the Delay follows the round trip. It leaves about 50 ms to prediction,
	// and is over 100 ms only where input would otherwise come too late.
	AutoDelay time.Duration = -1
	// NoHistory as the History keeps nothing of the past.
	NoHistory time.Duration = -1
	// Forever is a wait that does not end.
	Forever time.Duration = math.MaxInt64
)

// A Config describes a session. The zero value is one player for [Play], and for [Host] two,
// one at each machine.
type Config struct {
	// These are the host's to say, and a guest's are ignored.

	// Players is how many the match starts with, up to 8. The host's come first, and then
	// the others in the order of joining.
	Players int
	// Seats is how many may play at once, up to 8, and the length of a tick's players; 0 means
	// Players. A guest can take a free seat at any time.
	Seats int
	// Seed is given to Game.Start.
	Seed uint64
	// Spectators is how many machines may watch, up to 64; 0 means 8, and -1 none.
	Spectators int
	// AbsentAfter is for how long a player's input may stop before they are absent; 0 means a
	// second. Only with Forever does the match wait for them, as a duel may prefer.
	AbsentAfter time.Duration
	// ReturnWithin is for how long after that their seat is kept for them; 0 means a minute.
	ReturnWithin time.Duration
	// WatchWithin is for how long after the start a machine can join a world that cannot be
	// saved; 0 means ten minutes. Until then the host keeps all input, up to 1 MB for each player.
	WatchWithin time.Duration
	// HashEvery is the number of ticks between hashes; 0 means 1.
	HashEvery int
	// Prediction is for how long the host guesses a guest's input before it goes on without it,
	// up to a second; 0 means 250 ms, which hides a round trip of 400 ms.
	Prediction time.Duration
	// Public lets a host with no Secret listen beyond loopback, where anyone can join it.
	Public bool

	// These are each machine's own.

	// Delay is how long local input waits before it counts online, up to a second. Each tick of
	// it is one less that the others must guess. On a long way to the host it grows as needed.
	Delay time.Duration
	// History is how far [Session.Rewind] and [Session.LookBack] reach, up to ten minutes. It costs
	// a snapshot for each second. 0 means 10 s.
	History time.Duration
	// SaveFolder holds the slots on a desktop. "" means the user's own, by [Game.Name].
	SaveFolder string
	// StartWithin is how long a guest waits for the host's first answer; 0 means 10 s. A
	// host waits for its players for this long, and with 0 for ever.
	StartWithin time.Duration
	// Secret must be the same as the host's. It is never sent. Make it long and random.
	Secret string
	// Identity is a guest's own long random text. A game that was killed, and joins again
	// with the same one, is the same person, and gets its seats back unless they have been taken.
	Identity string
}

const (
	maxSpectators            = 64
	minTickRate, maxTickRate = 10, 500
	maxDelay, maxHistory     = time.Second, 10 * time.Minute
)

// withDefaults checks a config, and fills it in. players is what 0 means.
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
