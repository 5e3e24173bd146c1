package netplaytest

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
)

// A solo is the game with all its players at one machine.
type solo[W any, A comparable] struct {
	*netplay.Session[W, A]
	loop   *steady.Loop
	frame  *steady.Frame
	keys   []*input.Buffer[A]
	random *rand.Rand               // nil if its players are idle, or another's
	twins  []*netplay.Session[W, A] // which get its input too
}

func (m *Match[W, A]) newSolo(game netplay.Game[W, A]) (s *solo[W, A], err error) {
	s = &solo[W, A]{random: rand.New(rand.NewPCG(m.Seed, 2))}
	if s.loop, err = steady.New(steady.Config{MaxDelta: steady.NoCap}); err != nil {
		return nil, err
	}
	config := m.Config
	config.History = time.Second
	if s.Session, err = netplay.Play(s.loop, game, config); err != nil {
		return nil, err
	}
	for range config.Players {
		s.keys = append(s.keys, input.NewBuffer[A]())
	}
	return s, nil
}

// step runs one tick.
func (m *Match[W, A]) step(s *solo[W, A]) error {
	if s.random != nil {
		m.feed(s.keys, s.random, append([]*netplay.Session[W, A]{s.Session}, s.twins...)...)
	}
	s.frame = s.loop.Advance(s.loop.NextTick().Time - s.loop.Position().Time)
	return s.Update(s.frame, s.keys...)
}

// strictly returns the game with a Tick that notes the first unlisted action that it asks about.
func strictly[W any, A comparable](game netplay.Game[W, A], failure *error) netplay.Game[W, A] {
	asked := func(action A) {
		if *failure == nil && !slices.Contains(game.Actions, action) {
			*failure = sim.UnlistedError(action)
		}
	}
	if tick := game.Tick; tick != nil {
		game.Tick = func(world *W, t steady.Tick, players []netplay.Player[A]) {
			for _, p := range players {
				(*actions.State[A])(p.State).OnIdle(asked)
			}
			tick(world, t, players)
		}
	}
	return game
}

var errNoEffect = errors.New("the players' input changed nothing, so nothing was tested; see that the ticks read Game.Actions, or give the Match a Play or a Send that gets past the menu")

// rollBackEvery is the number of ticks between the rollbacks of a twin.
const rollBackEvery = 7

// playTwins gives two copies of the game the same input, and compares them after each tick. The second is
// rolled back, and halfway it resumes from a save of the first. A third gets no input.
func (m *Match[W, A]) playTwins() error {
	var unlisted error
	first, err1 := m.newSolo(strictly(m.Game, &unlisted))
	second, err2 := m.newSolo(m.Game)
	idle, err3 := m.newSolo(m.Game)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	first.twins, second.keys, second.random, idle.random = append(first.twins, second.Session), first.keys, nil, nil
	root, _ := plan.World(first.World()) // it is a pointer that is not nil
	sharedChange := plan.WatchShared(root)
	cause := "a tick reads something besides its input and the seed, such as a global, the clock or the order of a map, or changes what a snapshot does not keep"
	for loaded := m.NoSave; first.loop.Position().Time < m.Duration; {
		if err := cmp.Or(m.step(first), m.step(second), unlisted); err != nil {
			return err
		}
		if !loaded && first.loop.Position().Time >= m.Duration/2 {
			if err := saveAndLoad(first.Session, second.Session); err != nil {
				return err
			}
			loaded, cause = true, `the second was saved and loaded, so a tick may change what a save does not keep: a "shared" or "-" field, a closure's variable or a global`
		}
		if err := m.compare(first, second, cause); err != nil {
			return err
		}
		if m.Config.Prediction != netplay.Lockstep && first.Confirmed()%rollBackEvery == 0 && second.LookBack(time.Nanosecond) == nil {
			second.View(second.frame, func(*W, *steady.Frame) {})
		}
		if idle != nil && (m.step(idle) != nil || differ(first.World(), idle.World())) {
			idle = nil
		}
	}
	if name := sharedChange(); name != "" {
		return fmt.Errorf(`a tick has added or changed %s, which is shared data, so saves and guests will not have it; load it before the game starts, or do not tag it state:"shared"`, name)
	}
	if idle != nil {
		return errNoEffect
	}
	return nil
}

// differ reports whether two worlds differ in any field, or cannot be compared.
func differ[W any](a, b *W) bool {
	var hasher checksum.Hasher
	first, err1 := hasher.Sum(a)
	second, err2 := hasher.Sum(b)
	return first != second || err1 != nil || err2 != nil
}

func (m *Match[W, A]) compare(first, second *solo[W, A], cause string) error {
	a, b, tick := first.World(), second.World(), first.Confirmed()-1
	if m.Game.Hash != nil && m.Game.Hash(a) == m.Game.Hash(b) || m.Game.Hash == nil && !differ(a, b) {
		return nil
	}
	err := &replay.DesyncError{Other: "a second copy with the same input", Tick: tick, LastGood: tick - 1, FieldTick: tick, Cause: cause}
	if differences := state.Diff(a, b); len(differences) > 0 {
		err.Field, err.Got, err.Want = differences[0].Field, differences[0].A, differences[0].B
	} else if m.Game.Hash != nil {
		err.Field, err.Got, err.Want = "Game.Hash", fmt.Sprint(m.Game.Hash(a)), fmt.Sprint(m.Game.Hash(b))
	}
	return err
}
