package sim

import (
	"slices"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/inputs"
)

// A Player has the fields of a netplay.Player.
type Player[A comparable] struct {
	*input.State[A]
	Present  bool
	Joined   bool
	Messages [][]byte
}

// A seat is a player's input after a tick, with what Consume and HeldFor remember.
type seat[A comparable] struct {
	inputs.Player
	state input.State[A]
}

func newSeats[A comparable](players int, list []A) []seat[A] {
	seats := make([]seat[A], players)
	for i := range seats {
		seats[i].Player = inputs.NewPlayer(len(list))
	}
	return seats
}

func (s *seat[A]) actions() *actions.State[A] { return (*actions.State[A])(&s.state) }

// next moves on to a tick, and returns the player whose input is that tick's record.
func (s *seat[A]) next(tick steady.Tick, list []A, record []byte) Player[A] {
	s.Apply(record)
	if !s.Present || s.Joined {
		s.actions().Clear()
	}
	s.state.Next(tick)
	if !s.Present {
		s.Messages = nil
		return s.player()
	}
	for a, reading := range s.Readings {
		s.state.Put(list[a], input.Reading(reading))
	}
	if len(s.Order) > 0 {
		s.actions().Order().SetNumbered(list, s.Order)
	}
	p := s.player()
	p.Messages = cloneAll(s.Messages) // a tick may change its own, and these are yet to be recorded
	return p
}

func cloneAll(messages [][]byte) (clones [][]byte) {
	for _, message := range messages {
		clones = append(clones, slices.Clone(message))
	}
	return clones
}

func (s *seat[A]) player() Player[A] { return Player[A]{&s.state, s.Present, s.Joined, s.Messages} }

func copySeats[A comparable](to, from []seat[A]) {
	for i := range to {
		to[i].Set(&from[i].Player)
		to[i].Joined, to[i].Messages = from[i].Joined, from[i].Messages
		to[i].actions().Set(from[i].actions())
	}
}

// Readings returns the state of a seat's actions after its latest record.
func (s *Sim[W, A]) Readings(seat int) []actions.Reading { return s.seats[seat].Readings }
