package protocol

import (
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// A guestRepair is a guest's side of a [repair].
type guestRepair struct {
	checkAt  int64
	evidence *evidence // nil until it has confirmed the ticks before that
}

// readStream takes the messages that have arrived, and answers a report once it can.
func (g *Guest) readStream() error {
	for message := g.stream.Receive(); message != nil; message = g.stream.Receive() {
		switch r := wire.NewReader(message); r.Fixed(1) {
		case worldMessage:
			g.arrived = message
		case reportMessage:
			g.reportOf = r.Number(ticks.Max)
			g.report = r.Rest()
		}
	}
	if err := g.useWorld(); err != nil {
		return err
	}
	if number, _, _ := readWorldStart(g.arrived); number < g.status.world {
		g.arrived = nil
	}
	if g.repair == nil || g.repair.evidence == nil || g.arrived != nil || g.reportOf != g.status.repairs {
		return nil
	}
	report := wire.NewReader(g.report)
	g.desync = g.repair.evidence.compare(&report)
	g.stream.Send(appendDesync(wire.AppendNumber([]byte{findingsMessage}, g.status.repairs), g.desync))
	seat := g.status.firstSeat
	if g.Players == 0 {
		seat = -1
	}
	g.emit(Event{Kind: Desynced, Player: seat, Desync: g.desync})
	g.repair, g.report = nil, nil
	return nil
}
