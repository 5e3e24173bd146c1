package replay

import (
	"cmp"
	"io"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/internal/timeline"
)

// A Recorder writes a replay as the game runs.
//
// A recording may start at any tick, with keys held. In a game with lanes, call
// [steady.Loop.SetTick] just before it starts, and end it before the next: a replay
// does not say where the lanes were after a jump, so they may not play as they ran.
type Recorder[A comparable] struct {
	file    *replayfile.Writer[A]
	players []replayfile.Input[A]
	idle    input.State[A]
}

// NewRecorder writes the header to w. From then on it writes a small block
// every two seconds of game time, so w needs no buffer, and a crash loses no more than that.
func NewRecorder[A comparable](w io.Writer, game Game[A], h Header) (*Recorder[A], error) {
	hashing, err := replayfile.NewHashing(game.world(), game.Hash)
	if err != nil {
		return nil, err
	}
	loop, err := steady.New(h.Config)
	if err != nil {
		return nil, err
	}
	c := h.Config
	file, err := replayfile.NewWriter(w, game.Actions, hashing, replayfile.Options{
		Config: loopconfig.Config{
			TickRate: loop.TickRate(), FrameRate: c.FrameRate, MaxDelta: c.MaxDelta, MaxTicks: c.MaxTicks,
			Smooth: c.Smooth, RefreshRate: c.RefreshRate, NoSpin: c.NoSpin,
		},
		Seed: h.Seed, Meta: h.Meta, HashEvery: h.HashEvery, FieldsEvery: h.FieldsEvery, Players: h.Players, Start: h.Start,
	})
	if err != nil {
		return nil, err
	}
	return &Recorder[A]{file: file}, nil
}

// Record adds a tick. Call it for every tick, after the game has run it. A nil
// state is no input. After an error it does nothing but return that error, as
// Close does too. The exception is [ErrUnlistedAction].
func (r *Recorder[A]) Record(tick steady.Tick, in *input.State[A]) error {
	return r.RecordPlayers(tick, cmp.Or(in, &r.idle))
}

// RecordPlayers is Record with the input of each of the Header's Players, which is
// nil for one who is absent.
func (r *Recorder[A]) RecordPlayers(tick steady.Tick, players ...*input.State[A]) error {
	r.players = r.players[:0]
	for _, in := range players {
		r.players = append(r.players, replayfile.Input[A]{State: (*actions.State[A])(in)})
	}
	return r.file.Tick(timeline.Recorded(tick), r.players)
}

// Close hashes the last tick, so only lanes may have changed the game since, and
// writes the end of the replay. It does not close the writer.
func (r *Recorder[A]) Close() error {
	r.file.Seal()
	return r.file.Close()
}
