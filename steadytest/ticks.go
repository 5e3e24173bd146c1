package steadytest

import (
	"fmt"
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

// A Hold is an action that is down for a stretch of real time. With no Until it
// is a tap.
type Hold[A comparable] struct {
	Action      A
	From, Until time.Duration
}

// Ticks describes a game on fixed ticks, with the keys that its player holds.
func Ticks[G any, A comparable](newGame func() G, tick func(G, steady.Tick, *input.State[A]), keys ...Hold[A]) Game[G] {
	return Game[G]{hasSteps: true, start: func(_ *steady.Loop, _ uint64, run stepper) (G, func(*steady.Frame)) {
		game, player := newGame(), newPlayer(keys)
		return game, func(frame *steady.Frame) {
			player.feed(frame.Real)
			for t := range frame.Ticks() {
				in := player.keys.Tick(t)
				player.before = *in
				run(t.Time, func() {
					*in = player.before // a repeat may consume the same press
					tick(game, t, in)
				})
			}
		}
	}}
}

// Players describes a [netplay.Game], with the keys that the first player holds and those
// of each other; nil is an idle player. The world starts from the Seed. If the game has a
// Hash, that is what is observed.
func Players[W any, A comparable](game netplay.Game[W, A], first []Hold[A], others ...[]Hold[A]) Game[*W] {
	g := Game[*W]{hasSteps: true, start: func(loop *steady.Loop, seed uint64, run stepper) (*W, func(*steady.Frame)) {
		var players []*player[A]
		var buffers []*input.Buffer[A]
		for i, holds := range append([][]Hold[A]{first}, others...) {
			players = append(players, newPlayer(holds))
			buffers = append(buffers, &players[i].keys)
		}
		stepped := game
		stepped.Tick = func(world *W, t steady.Tick, given []netplay.Player[A]) {
			for i, p := range given {
				players[i].before = *p.State
			}
			run(t.Time, func() {
				for i, p := range given {
					*p.State = players[i].before
				}
				game.Tick(world, t, given)
			})
		}
		session, err := netplay.Play(loop, stepped, netplay.Config{Players: len(players), Seed: seed, History: netplay.NoHistory})
		stopOn(err)
		return session.World(), func(frame *steady.Frame) {
			for _, p := range players {
				p.feed(frame.Real)
			}
			stopOn(session.Update(frame, buffers...))
		}
	}}
	g.TickRate = game.TickRate
	if game.Hash != nil {
		g.Observe = func(world *W) any { return struct{ Hash string }{fmt.Sprintf("%016x", game.Hash(world))} }
	}
	return g
}

// A player presses keys by a script.
type player[A comparable] struct {
	holds  []Hold[A]
	keys   input.Buffer[A]
	fed    time.Duration
	before input.State[A] // the input of a tick, before it ran
}

func newPlayer[A comparable](holds []Hold[A]) *player[A] {
	return &player[A]{holds: holds, fed: math.MinInt64}
}

// feed gives the buffer the presses and releases up to a time.
func (p *player[A]) feed(upTo time.Duration) {
	for _, h := range p.holds {
		if h.From > p.fed && h.From <= upTo {
			p.keys.Press(h.Action, h.From)
		}
		if until := max(h.From, h.Until); until > p.fed && until <= upTo {
			p.keys.Release(h.Action, until)
		}
	}
	p.fed = upTo
}
