package netplay

import (
	"encoding/json"

	"github.com/steady-go/steady/input"
)

// A Player is one seat's input in a tick. The zero value is absent and idle.
type Player[A comparable] struct {
	*input.State[A]
	// Present is false, and the input idle, while the seat is free or its player's machine is away.
	Present bool
	// Joined is true in the first tick of a new person in this seat, but not when an absent player returns.
	Joined bool
	// Messages are what the player's machine gave to [Session.Send]. Each is in exactly one tick, the
	// same everywhere. They come from other people, so check them. The game may keep them.
	Messages [][]byte
}

// A savedPlayer is a Player in JSON. Without these methods it would have those of its State,
// which know nothing of the rest.
type savedPlayer[A comparable] struct {
	Present  *bool           `json:"present"`
	Input    *input.State[A] `json:"input"`
	Joined   bool            `json:"joined,omitzero"`
	Messages [][]byte        `json:"messages,omitzero"`
}

// MarshalJSON writes the whole player.
func (p Player[A]) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedPlayer[A]{&p.Present, p.State, p.Joined, p.Messages})
}

// UnmarshalJSON reads a player, or a bare input.State as one who is present.
func (p *Player[A]) UnmarshalJSON(data []byte) error {
	var saved savedPlayer[A]
	err := json.Unmarshal(data, &saved)
	if err == nil && saved.Present == nil {
		err = json.Unmarshal(data, &saved.Input)
		saved.Present = new(saved.Input != nil)
	}
	if err == nil {
		*p = Player[A]{saved.Input, *saved.Present, saved.Joined, saved.Messages}
	}
	return err
}

// GobEncode is MarshalJSON.
func (p Player[A]) GobEncode() ([]byte, error) { return p.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (p *Player[A]) GobDecode(data []byte) error { return p.UnmarshalJSON(data) }
