package protocol

import (
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const (
	maxReportBytes = 1 << 20
	maxText        = desync.MaxText
	otherRun       = "the host"
	maxFindings    = 4 * maxText
)

// evidence is what a machine knew before a tick. The host sends its own as a report, and the guest compares.
type evidence struct {
	hashes ticks.Hashes
	fields string
}

// report returns the message with the host's evidence. The guest's sums are less by base.
func (e *evidence) report(repair int64, found *desync.Error, base uint32) []byte {
	message := appendArithmetic(appendDesync(wire.AppendNumber([]byte{reportMessage}, repair), found), thisArithmetic())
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
func (e *evidence) compare(r *wire.Reader) *desync.Error {
	d := &desync.Error{Other: otherRun}
	readDesync(r, d)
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
	d.Field, d.Want, d.Got = desync.FirstDifference(desync.Unpack(r.Rest()), e.fields)
	return d
}

func appendDesync(message []byte, d *desync.Error) []byte {
	message = wire.AppendNumber(wire.AppendNumber(wire.AppendNumber(message, d.Tick), d.LastGood+1), d.FieldTick)
	for _, text := range [...]string{d.Field, d.Want, d.Got} {
		message = wire.AppendLengthPrefixed(message, text, maxText)
	}
	return message
}

func readDesync(r *wire.Reader, d *desync.Error) {
	d.Tick, d.LastGood, d.FieldTick = r.Number(ticks.Max), r.Number(ticks.Max)-1, r.Number(ticks.Max)
	for _, text := range [...]*string{&d.Field, &d.Want, &d.Got} {
		*text = desync.Printable(string(r.LengthPrefixed()), maxText)
	}
}
