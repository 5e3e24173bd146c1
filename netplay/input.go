package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// localPlayers are the players at this machine.
type localPlayers[A comparable] struct {
	actions   []A
	firstSeat int
	keys      []*input.Buffer[A]   // of the last update
	encoders  []*inputs.Encoder[A] // none until they have played
	messages  inputs.Outbox

	delay    int64         // ticks that their input waits
	needed   int64         // of those, for the network
	neededAt time.Duration // when the network last needed that many
	idle     time.Duration // since a tick last took their input
}

// restart resets the encoders, for a host that has none of these players' input.
func (p *localPlayers[A]) restart() {
	p.encoders = nil
	p.messages.Restart()
}

func (p *localPlayers[A]) discardPresses() {
	for _, keys := range p.keys {
		keys.Discard()
	}
}

// logInput logs the local players' input for the tick that is p.delay after the given one. If that tick
// already has input, as after a stall or when the delay has shrunk, the events stay buffered for the next.
func (s *Session[W, A]) logInput(tick steady.Tick, local []*input.Buffer[A]) error {
	p := &s.players
	for len(p.encoders) < len(local) {
		p.encoders = append(p.encoders, inputs.NewEncoder(p.actions))
	}
	for i, keys := range local {
		if !s.role.Wants(i, tick.Index+p.delay) {
			continue
		}
		if err := s.addInput(i, tick.Index+p.delay, keys.Tick(tick)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session[W, A]) addInput(player int, tick int64, in *input.State[A]) error {
	s.sim.NoteInput(in)
	record, fits := s.players.encoders[player].Encode((*actions.State[A])(in))
	if !fits {
		return fmt.Errorf("netplay: a tick's input takes %d bytes; the limit is %d, so change fewer axes at once", len(record), inputs.MaxRecord)
	}
	if player == 0 {
		record = s.players.messages.Append(record)
	}
	s.role.Add(player, tick, record)
	s.clock.moved = true
	return nil
}

// dropStaleInput drops what is pressed before the start, and while a guest has been cut off, paused or
// loading for long enough to be absent. What was pressed before that still counts.
func (s *Session[W, A]) dropStaleInput(frame *steady.Frame, local []*input.Buffer[A], taken bool) (err error) {
	p, limit := &s.players, s.progress.AbsentAfter
	if p.encoders == nil { // the first reading of the host's clock has yet to arrive
		limit += wire.MaxRoundTrip
	}
	wasStale := p.idle > limit
	waitsForHost := s.progress.Stage >= protocol.CatchingUp && p.encoders != nil && s.progress.Connected && !s.loop.Paused()
	if p.idle += s.clock.elapsed; taken || waitsForHost || s.host != nil {
		p.idle = 0
	}
	if s.World() != nil && p.idle <= limit {
		return nil
	}
	for i, keys := range local {
		in := keys.Tick(steady.Tick{Index: -1 - frame.Index, Real: frame.Real})
		if !wasStale && p.encoders != nil {
			err = errors.Join(err, s.addInput(i, 0, in))
		}
	}
	return err
}
