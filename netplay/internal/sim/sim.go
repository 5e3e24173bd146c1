// Package sim runs a game. It is the only caller of a game's Tick, for playing, watching and testing.
//
// A simulation is a world at some tick and the input since. It guesses the input that has not
// come and corrects its guesses, hashes and records the confirmed ticks, and keeps the recent
// past. It knows nothing of the network.
package sim

import (
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/netplay/internal/effects"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/state"
)

// A Game is a netplay.Game that has been checked.
type Game[W any, A comparable] struct {
	Actions []A
	Names   []string // of the actions
	Start   func(seed uint64) *W
	Tick    func(*W, steady.Tick, []Player[A])
	Hash    func(*W) uint64
	Migrate func(*W, string, state.Changes) error
	Version string
}

// A Sim is a running game.
type Sim[W any, A comparable] struct {
	// OnPresence is called when a confirmed tick has a player come or go.
	OnPresence func(seat int, tick int64, p Player[A])
	// MayBeRepaired holds a recording back, so that a repair can take out the ticks that went wrong.
	MayBeRepaired bool
	// Rollbacks and Reruns are totals.
	Rollbacks, Reruns int64

	game  Game[W, A]
	feed  *ticks.Feed
	seed  uint64
	world *W // nil until it begins
	seats []seat[A]
	given []Player[A] // to a tick

	next      int64 // tick to run
	confirmed int64
	reported  int64 // the ticks before this one have been confirmed, if only once
	rerunTo   int64 // after a repair, it runs at once as far as it had
	fromStart bool  // the world is what Start and the logs make it
	present   []bool

	// The state before each tick from confirmed to next, by its index, if some are guesses.
	guesses []tickSnapshot[A]
	at      int64 // the tick that world and seats are before

	spare     *W // a new world, to try saves on
	spareSeed uint64

	sharedAtStart map[uint64]*plan.SharedIndex // of the first world with a seed: the game's, and the latest

	history   history[A]
	look      lookBack[A]
	recording *recording[A]
	effects   effects.Hub
	oldBefore int64 // the effects of earlier ticks are dropped
	unlisted  unlisted[A]
	hasher    checksum.Hasher
	err       error
}

// A tickSnapshot is the state before a tick.
type tickSnapshot[A comparable] struct {
	tick  int64
	world state.Snapshot
	seats []seat[A]
}

// effectSlack is how far a rollback may move an effect that is heard only once.
const effectSlack = 150 * time.Millisecond

// New returns a simulation with no world yet. keep is the length of its history.
func New[W any, A comparable](game Game[W, A], feed *ticks.Feed, keep time.Duration) *Sim[W, A] {
	s := &Sim[W, A]{game: game, feed: feed}
	s.history.keep, s.history.spacing = feed.In(keep), max(feed.In(time.Second), 1)
	s.effects.Slack, s.unlisted.listed = feed.In(effectSlack), game.Actions
	return s
}

func (s *Sim[W, A]) newWorld(seed uint64) (*W, error) {
	world := s.game.Start(seed)
	if world == nil {
		return nil, errors.New("netplay: Game.Start returned nil")
	}
	if _, known := s.sharedAtStart[seed]; !known {
		root, _ := plan.World(world) // it is a pointer that is not nil
		s.sharedAtStart = map[uint64]*plan.SharedIndex{s.seed: s.sharedAtStart[s.seed], seed: plan.IndexShared(root)}
	}
	return world, nil
}

// Begin starts a new game, in which the first players seats are occupied.
func (s *Sim[W, A]) Begin(seed uint64, seats, players int) error {
	world, err := s.newWorld(seed)
	if err != nil {
		return err
	}
	s.makeSeats(seats)
	for i := range players {
		s.seats[i].Present, s.seats[i].Joining = true, true
	}
	again := s.world != nil
	s.hashLastTick()
	s.effects.Restart()
	s.effects.Muted = again // what Start adds is news only at first
	s.resumeFrom(world, seed, 0, 0)
	s.fromStart = true
	if again {
		s.recordWorld(nil)
	}
	return nil
}

func (s *Sim[W, A]) makeSeats(count int) {
	s.seats, s.given, s.guesses = newSeats(count, s.game.Actions), make([]Player[A], count), nil
	for i := range s.seats {
		s.seats[i].actions().OnIdle(s.unlisted.asked)
	}
}

// resumeFrom makes world, with the seats as they are, the state before tick. OnPresence is not called again
// for ticks before reported.
func (s *Sim[W, A]) resumeFrom(world *W, seed uint64, tick, reported int64) {
	s.world, s.seed, s.next, s.confirmed, s.at, s.reported, s.fromStart = world, seed, tick, tick, tick, reported, false
	if reported <= tick {
		s.oldBefore, s.present = 0, s.present[:0]
		for i := range s.seats {
			s.present = append(s.present, s.seats[i].Present)
		}
	}
	s.effects.Confirmed, s.effects.Next = tick, tick
	s.effects.Find(world)
	s.look.stop()
	s.restartHistory()
}

// World returns the world after the ticks that have run, or nil.
func (s *Sim[W, A]) World() *W { return s.world }

// Counts returns how many ticks are confirmed, and how many have run.
func (s *Sim[W, A]) Counts() (confirmed, next int64) { return s.confirmed, s.next }

// FromStart reports whether another machine can get the world from the seed and the input.
func (s *Sim[W, A]) FromStart() bool { return s.fromStart }

// Present returns how many players the last confirmed tick had.
func (s *Sim[W, A]) Present() (count int) {
	for _, present := range s.present {
		if present {
			count++
		}
	}
	return count
}

// IsPresent reports whether the last confirmed tick had a player in a seat.
func (s *Sim[W, A]) IsPresent(seat int) bool { return s.present[seat] }

// ForgetInput resumes from the confirmed world with no history, for when the logs no longer match it.
func (s *Sim[W, A]) ForgetInput() {
	s.dropGuesses()
	s.hashLastTick()
	s.resumeFrom(s.world, s.seed, s.confirmed, s.confirmed)
}

// HideEffectsBefore keeps the effects of earlier ticks from the frames, when the world has to catch up.
func (s *Sim[W, A]) HideEffectsBefore(tick int64) { s.oldBefore = max(s.oldBefore, tick) }

// Run corrects mispredictions, with at most one rollback, and runs up to the tick until. Ticks before final
// have their final input, and at most ahead ticks past those are predicted.
func (s *Sim[W, A]) Run(until, final, ahead int64) error {
	final = max(final, s.confirmed)
	ran := s.next
	for _, log := range s.feed.Logs {
		s.next = max(min(s.next, log.FirstChange()), s.confirmed)
	}
	if s.next < ran {
		s.Rollbacks++
		s.Reruns += ran - s.next
		s.effects.RollBack(s.next)
	}
	for s.confirmed < min(final, s.next) { // these were guessed right
		s.confirm(s.guess(s.confirmed + 1).seats)
	}
	s.restore(s.next)

	for until = max(min(max(until, s.rerunTo), final+ahead), ran); s.next < until && s.err == nil; {
		if s.next == s.confirmed {
			s.detectEdit()
		}
		if s.next == s.confirmed && s.next >= final {
			s.saveGuess(ahead)
		}
		s.effects.Muted = s.next < s.oldBefore
		s.stepOn()
		if s.next <= final {
			s.confirm(s.seats)
		} else {
			s.saveGuess(ahead)
		}
	}
	s.rerunTo = 0
	s.afterRun()
	return s.err
}

// afterRun is called when the world is given back to the game.
func (s *Sim[W, A]) afterRun() {
	s.effects.Confirmed, s.effects.Next = s.confirmed, s.next
	s.effects.Check(s.world)
	s.hashIdleWorld()
	if s.err == nil {
		s.err = s.unlisted.err
	}
}

func (s *Sim[W, A]) stepOn() {
	s.stepLogged(s.next)
	s.next++
	s.at = s.next
}

func (s *Sim[W, A]) stepLogged(index int64) {
	tick := s.feed.Tick(index)
	for i := range s.seats {
		s.given[i] = s.seats[i].next(tick, s.game.Actions, s.feed.Logs[i].Record(index))
	}
	s.step(tick)
}

func (s *Sim[W, A]) step(tick steady.Tick) {
	s.game.Tick(s.world, tick, s.given)
	s.effects.Check(s.world)
}

// confirm takes the next tick as final. The seats are those after it.
func (s *Sim[W, A]) confirm(seats []seat[A]) {
	tick := s.confirmed
	for i := 0; i < len(seats) && tick >= s.reported; i++ {
		if p := seats[i].player(); p.Present != s.present[i] && s.OnPresence != nil {
			s.OnPresence(i, tick, p)
		}
		s.present[i] = seats[i].Present
	}
	s.confirmed++
	if s.feed.Hashes.Due(tick) {
		s.restore(s.confirmed)
		s.feed.Hashes.Add(s.Hash())
	}
	if s.recording != nil {
		s.restore(s.confirmed)
		s.recording.add(s.feed.Tick(tick), seats)
	}
	if s.history.due(s.confirmed) {
		s.restore(s.confirmed)
		s.addCheckpoint(false)
	}
}

// Hash returns the hash by which machines compare the world.
func (s *Sim[W, A]) Hash() uint64 {
	if s.game.Hash != nil {
		return s.game.Hash(s.world)
	}
	return s.checksum()
}

func (s *Sim[W, A]) checksum() uint64 {
	sum, err := s.hasher.Sum(s.world)
	if s.err == nil {
		s.err = err
	}
	return sum
}

func (s *Sim[W, A]) guess(tick int64) *tickSnapshot[A] { return &s.guesses[tick%int64(len(s.guesses))] }

func (s *Sim[W, A]) saveGuess(ahead int64) {
	if s.next == s.confirmed && int64(len(s.guesses)) <= ahead {
		s.guesses = make([]tickSnapshot[A], ahead+1)
	}
	if err := s.take(s.guess(s.next), s.next); err != nil && s.err == nil {
		s.err = fmt.Errorf("netplay: rollback needs a snapshot of the world; fix this field, or set Config.Prediction to Lockstep: %w", err)
	}
}

func (s *Sim[W, A]) take(m *tickSnapshot[A], tick int64) error {
	if len(m.seats) != len(s.seats) {
		m.seats = newSeats(len(s.seats), s.game.Actions)
	}
	m.tick = tick
	copySeats(m.seats, s.seats)
	return m.world.Take(s.world)
}

func (s *Sim[W, A]) goTo(m *tickSnapshot[A]) {
	m.world.Restore()
	copySeats(s.seats, m.seats)
}

func (s *Sim[W, A]) restore(tick int64) {
	if s.at != tick {
		s.goTo(s.guess(tick))
		s.at = tick
	}
}

// atConfirmed calls a function while the world is the confirmed one.
func (s *Sim[W, A]) atConfirmed(do func()) {
	s.restore(s.confirmed)
	defer s.restore(s.next)
	do()
}

// Fields returns the fields of the confirmed world, to explain a desync.
func (s *Sim[W, A]) Fields() (fields string) {
	s.atConfirmed(func() { fields = desync.Fields(s.world) })
	return fields
}

func (s *Sim[W, A]) dropGuesses() {
	s.restore(s.confirmed)
	s.effects.RollBack(s.confirmed)
	s.next = s.confirmed
}

// End leaves the confirmed world for good.
func (s *Sim[W, A]) End() {
	if s.world != nil {
		s.dropGuesses()
		s.effects.Ended = true
	}
}
