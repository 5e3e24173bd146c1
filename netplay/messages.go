package netplay

import (
	"errors"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/protocol"
)

// Send puts a message into exactly one tick, the same on every machine, among the Messages of this machine's
// first player: a name, a choice in a menu, an order, a line of chat. Messages keep their order, and are
// recorded. Before the start and during a pause they are queued. A machine with no player cannot send.
//
// A message has up to 1,024 bytes. Each tick carries about 90 bytes, and the queue holds 4,096. Past either
// limit the error is steady.ErrOutOfRange.
func (s *Session[W, A]) Send(message []byte) error {
	switch {
	case s.ending.why != nil:
		return s.ending.why
	case s.replay != nil || s.local.Players == 0:
		return errors.New("netplay: only a machine with a player can Send")
	case len(message) > inputs.MaxMessage:
		return bounds.Errorf("netplay: the message has %d bytes; the limit is %d", len(message), inputs.MaxMessage)
	case !s.players.messages.Add(message):
		return bounds.Errorf("netplay: the message queue is full (%d bytes; %d are sent in each tick); send less, or try again later", inputs.MaxWaiting, inputs.MessageRate)
	}
	return nil
}

// flushMessages puts the messages that wait into records of their own.
func (s *Session[W, A]) flushMessages() {
	p := &s.players
	for s.progress.Stage == protocol.Playing && p.encoders != nil && !p.messages.IsEmpty() {
		s.role.Add(0, 0, p.messages.Append(p.encoders[0].Idle()))
	}
}
