package protocol

import (
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// A Desync has the fields of a netplay.DesyncError.
type Desync struct {
	Tick, LastGood        int64
	Cause                 string
	Field                 string
	FieldTick             int64
	HostValue, GuestValue string
}

const (
	maxReportBytes = 1 << 20
	maxText        = 200 // of a field's name or value that is sent
	maxFindings    = 4 * maxText
)

// Evidence is what a machine knew before a tick. The host sends its own as a report, and the guest compares.
type evidence struct {
	hashes ticks.Hashes
	fields string
}

// report returns the message with the host's evidence. The guest's sums are less by base.
func (e *evidence) report(repair int64, found *Desync, base uint32) []byte {
	message := appendArithmetic(found.append(wire.AppendNumber([]byte{reportMessage}, repair)), thisArithmetic())
	first := e.hashes.Next()
	for _, kept := e.hashes.At(first - 1); kept; _, kept = e.hashes.At(first - 1) {
		first--
	}
	message = wire.AppendNumber(wire.AppendNumber(message, first), e.hashes.Next()-first)
	for index := first; index < e.hashes.Next(); index++ {
		sum, _ := e.hashes.At(index)
		message = wire.Order.AppendUint32(message, sum-base)
	}
	message = append(message, new(desync.Packer).Pack(e.fields)...)
	return message[:min(len(message), maxReportBytes)] // the first fields can still be read
}

// compare reads the rest of a report, and returns what differs from the guest's evidence.
func (e *evidence) compare(r *wire.Reader) *Desync {
	d := new(Desync)
	d.read(r)
	d.Cause = desync.Cause(readArithmetic(r), thisArithmetic())
	first, count := r.Number(ticks.Max), r.Number(ticks.Kept)
	for index := first; index < first+count; index++ {
		theirs := uint32(r.Fixed(4))
		switch sum, kept := e.hashes.At(index); {
		case kept && sum == theirs:
			d.LastGood = max(d.LastGood, e.hashes.TickOf(index))
		case kept:
			d.Tick = min(d.Tick, e.hashes.TickOf(index))
		}
	}
	field, onHost, here := desync.FirstDifference(desync.Unpack(r.Rest()), e.fields)
	d.Field, d.HostValue, d.GuestValue = desync.Printable(field, maxText), desync.Printable(onHost, maxText), desync.Printable(here, maxText)
	return d
}

func (d *Desync) append(message []byte) []byte {
	message = wire.AppendNumber(wire.AppendNumber(wire.AppendNumber(message, d.Tick), d.LastGood+1), d.FieldTick)
	for _, text := range [...]string{d.Field, d.HostValue, d.GuestValue} {
		message = wire.AppendChunk(message, text, maxText)
	}
	return message
}

func (d *Desync) read(r *wire.Reader) {
	d.Tick, d.LastGood, d.FieldTick = r.Number(ticks.Max), r.Number(ticks.Max)-1, r.Number(ticks.Max)
	for _, text := range [...]*string{&d.Field, &d.HostValue, &d.GuestValue} {
		*text = desync.Printable(string(r.Chunk()), maxText)
	}
}
