package netplay

import (
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// An inquiry is a guest's side of a report: it stops at the host's tick, and compares.
type inquiry struct {
	err     DesyncError
	body    []byte
	size    int // of the whole body; 0 until the host has made it
	done    bool
	doneFor int // packets that have had the answer
}

func (g *guest) readReport(r *wire.Reader) {
	tick, lastGood, fieldTick := r.Number(maxTick), r.Number(maxTick)-1, r.Number(maxTick)
	size, offset, part := int(r.Number(maxReportBytes)), int(r.Number(maxReportBytes)), r.Chunk()
	if !r.OK() {
		return
	}
	if g.inquiry == nil {
		g.inquiry = &inquiry{err: DesyncError{
			Tick: tick, LastGood: lastGood, FieldTick: fieldTick, Cause: desync.Cause(desync.Arithmetic{}, thisArithmetic()),
		}}
	}
	q := g.inquiry
	if offset <= len(q.body) && offset+len(part) > len(q.body) && offset+len(part) <= size {
		q.body, q.size = append(q.body[:offset], part...), size
	}
}

func (g *guest) lastTick() int64 {
	if g.inquiry == nil {
		return never
	}
	return g.inquiry.err.FieldTick + 1
}

// inquire returns the error once the host has been told what was found, or is gone.
func (g *guest) inquire(w progress) error {
	q := g.inquiry
	if confirmed, _ := w.counts(); !q.done && q.size > 0 && len(q.body) == q.size && confirmed == g.lastTick() {
		q.compare(&g.hashes, w.confirmedFields())
		q.done = true
	}
	if q.doneFor >= 20 || g.err != nil || g.silent > 2*time.Second {
		return &q.err
	}
	return nil
}

func (q *inquiry) compare(own *hashes, fields string) {
	r := wire.NewReader(q.body)
	q.err.Cause = desync.Cause(readArithmetic(&r), thisArithmetic())
	first, count := r.Number(maxTick), r.Number(keptHashes)
	for index := first; index < first+count; index++ {
		theirs := uint32(r.Fixed(4))
		switch hash, kept := own.at(index); {
		case kept && hash == theirs:
			q.err.LastGood = max(q.err.LastGood, own.tickOf(index))
		case kept:
			q.err.Tick = min(q.err.Tick, own.tickOf(index))
		}
	}
	field, onHost, here := desync.FirstDifference(desync.Unpack(r.Rest()), fields)
	q.err.Field, q.err.HostValue, q.err.GuestValue = desync.Printable(field, maxDetail), desync.Printable(onHost, maxDetail), desync.Printable(here, maxDetail)
}

func (q *inquiry) appendAnswer(packet []byte) []byte {
	packet = append(wire.AppendNumber(packet, len(q.body)), byteOf(q.done))
	if q.done {
		q.doneFor++
		packet = q.err.appendFindings(packet)
	}
	return packet
}
