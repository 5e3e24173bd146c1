package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// people are the players at this machine.
type people[A comparable] struct {
	actions   []A
	firstSeat int
	keys      []*input.Buffer[A]   // of the last update
	encoders  []*inputs.Encoder[A] // none until they have played
	messages  inputs.Outbox

	delay    int64         // ticks that their input waits
	needed   int64         // of those, for the network
	neededAt time.Duration // when that was last so
	idle     time.Duration // since a tick last took their input
}

// restart is for a host that has none of their input.
func (p *people[A]) restart() {
	p.encoders = nil
	p.messages.Restart()
}

func (p *people[A]) discardPresses() {
	for _, keys := range p.keys {
		keys.Discard()
	}
}

// Send puts a message into exactly one tick, among the Messages of the first player at this machine:
// a name, a choice in a menu, an order, a line of chat. Messages keep their order, and are recorded.
// Before the start and in a pause they wait.
//
// A message has up to 1,024 bytes. A tick takes about 90 bytes of them, and up to 4,096 may wait. Past
// either limit the error is steady.ErrOutOfRange.
func (s *Session[W, A]) Send(message []byte) error {
	switch {
	case s.ending.why != nil:
		return s.ending.why
	case s.film != nil || s.local.Players == 0:
		return errors.New("netplay: only a machine with a player can Send")
	case len(message) > inputs.MaxMessage:
		return bounds.Errorf("netplay: the message has %d bytes; the limit is %d", len(message), inputs.MaxMessage)
	case !s.people.messages.Add(message):
		return bounds.Errorf("netplay: %d bytes of messages wait already, and a tick takes %d; send fewer, or try again later", inputs.MaxWaiting, inputs.MessageRate)
	}
	return nil
}

// logInput logs the local players' input as far as the delay is ahead of a tick. If it is there
// already, as after a stall or when the delay has shrunk, their events wait in the buffers for the next.
func (s *Session[W, A]) logInput(tick steady.Tick, local []*input.Buffer[A]) error {
	p := &s.people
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
	record, fits := s.people.encoders[player].Encode((*actions.State[A])(in))
	if !fits {
		return fmt.Errorf("netplay: a tick's input takes %d bytes; the limit is %d, so change fewer axes at once", len(record), inputs.MaxRecord)
	}
	if player == 0 {
		record = s.people.messages.Append(record)
	}
	s.role.Add(player, tick, record)
	s.clock.moved = true
	return nil
}

// dropStaleInput drops what is pressed before the start, and while a guest has been cut off, paused or
// loading for long enough to be absent. What was pressed before that still counts.
func (s *Session[W, A]) dropStaleInput(frame *steady.Frame, local []*input.Buffer[A], taken bool) (err error) {
	p, limit := &s.people, s.place.AbsentAfter
	if p.encoders == nil { // the host's clock is yet to come
		limit += wire.MaxRoundTrip
	}
	wasStale := p.idle > limit
	waitsForHost := s.place.Stage >= protocol.CatchingUp && p.encoders != nil && s.place.InTouch && !s.loop.Paused()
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

// flushMessages puts the messages that wait into records of their own.
func (s *Session[W, A]) flushMessages() {
	p := &s.people
	for s.place.Stage == protocol.Playing && p.encoders != nil && !p.messages.IsEmpty() {
		s.role.Add(0, 0, p.messages.Append(p.encoders[0].Idle()))
	}
}

// SetDelay changes the Delay of the session's [Config]. No press is lost or doubled.
func (s *Session[W, A]) SetDelay(d time.Duration) error {
	err := checkDelay(d)
	if err == nil {
		s.config.Delay = d
	}
	return err
}

func (s *Session[W, A]) adjustDelay() {
	p, grid := &s.people, s.local.Feed
	inTicks := func(d time.Duration) int64 { return grid.In(max(d, 0) + grid.Period()/2) }
	path, longest := s.role.Path()
	var needed time.Duration
	if s.config.Delay == AutoDelay { // the way is to the host, and on to the furthest guest
		needed = min((path.RoundTrip+longest)/2-50*time.Millisecond, 100*time.Millisecond)
	}
	if guest, ok := s.role.(*protocol.Guest); ok {
		needed = max(needed, guest.NeededDelay())
	} else if s.place.Prediction == 0 && path.Trips > 0 { // as much as its furthest guest, so that lockstep is fair
		needed = min(path.RoundTrip+4*path.Spread+4*grid.Period(), maxDelay)
	}
	// What the network needs grows at once and shrinks slowly, so that it does not flutter.
	switch ticks := inTicks(needed); {
	case ticks >= p.needed:
		p.needed, p.neededAt = ticks, s.clock.now
	case s.clock.now-p.neededAt > time.Second:
		p.needed, p.neededAt = (p.needed+ticks)/2, s.clock.now
	}
	p.delay = max(p.needed, inTicks(s.config.Delay))
	if s.host != nil && s.host.IsAlone() {
		p.delay = 0
	}
}
