package netplay

import (
	"errors"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/protocol"
)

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
	case s.replay != nil || s.local.Players == 0:
		return errors.New("netplay: only a machine with a player can Send")
	case len(message) > inputs.MaxMessage:
		return bounds.Errorf("netplay: the message has %d bytes; the limit is %d", len(message), inputs.MaxMessage)
	case !s.players.messages.Add(message):
		return bounds.Errorf("netplay: %d bytes of messages wait already, and a tick takes %d; send fewer, or try again later", inputs.MaxWaiting, inputs.MessageRate)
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
