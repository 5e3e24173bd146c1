package inputs

import (
	"bytes"

	"github.com/steady-go/steady/netplay/internal/wire"
)

// A guest stamps each of its records with the tick that it is meant for. The host does not wait for
// a late one: it goes on, and puts the record in the next free tick when it comes. So every record
// counts exactly once and in order, and a guest learns where from the host's log of its seat.

// A GuestInput is a guest's input for one of its seats.
type GuestInput struct {
	// View is the host's log of the seat, and then the records that it lacks, where they would go now.
	View Log

	stamped Log   // from the first record that the host's log lacks
	taken   int64 // how many records are in the host's log
	from    int64 // the records there before this tick are counted already, or another person's
	matched int64 // the view is the host's log up to here
	sender  Sender
}

// Restart switches to a new log of the host's, which starts at tick. taken is how many of this player's
// records were in the old log, or are in the new one before from.
func (o *GuestInput) Restart(tick, from, taken int64) {
	o.Skip(from, taken)
	old := o.stamped
	*o = GuestInput{taken: taken, from: from, matched: tick}
	o.View.Reset(tick)
	o.stamped.Reset(tick)
	for _, record := range old.Between(old.Start(), old.Len()) {
		o.Add(tick, record)
	}
}

// Reopen takes back the records that the host's log has from a tick on, for a new host to take. It reports
// whether it has them all.
func (o *GuestInput) Reopen(tick int64) bool {
	var stamped Log
	stamped.Reset(tick)
	for at, record := range o.View.Between(max(tick, o.from), o.matched) {
		if !isSeatChange(record) {
			stamped.Put(at, record)
		}
	}
	for stamp, record := range o.stamped.Between(o.stamped.Start(), o.stamped.Len()) {
		stamped.Put(stamp, record)
	}
	stamped.Extend(o.stamped.Len())
	o.stamped, o.taken, o.matched, o.sender = stamped, 0, tick, Sender{}
	o.View.Cut(tick)
	for stamp, record := range stamped.Between(tick, stamped.Len()) {
		o.View.Put(stamp, record)
	}
	return tick >= o.from
}

// Skip drops the records that a new host's log already has: taken records, all before the tick from.
func (o *GuestInput) Skip(from, taken int64) {
	for o.from = from; o.taken < taken && o.dropFirst(); {
		continue
	}
}

// MoveTo puts the records in the seat's log, when this machine has become the host.
func (o *GuestInput) MoveTo(log *Log) {
	(&ReceivedInput{arrived: o.stamped}).MoveTo(log)
}

func (o *GuestInput) dropFirst() bool {
	stamp := o.stamped.first(o.stamped.Start())
	if stamp == o.stamped.Len() {
		return false
	}
	o.stamped.Forget(stamp + 1)
	o.taken++
	return true
}

// Wants reports whether to add a record for a tick. If late ones have filled it, input
// waits, so that the delay drains.
func (o *GuestInput) Wants(stamp int64) bool {
	if o.View.Len() > stamp {
		o.stamped.Extend(stamp + 1)
	}
	return o.stamped.Len() <= stamp
}

// Add adds a record.
func (o *GuestInput) Add(stamp int64, record []byte) {
	o.stamped.Put(stamp, record)
	if len(record) > 0 {
		o.View.Put(stamp, record)
	}
}

// IsTaken reports whether the host's log has every record.
func (o *GuestInput) IsTaken() bool { return o.stamped.first(o.stamped.Start()) == o.stamped.Len() }

// Follow takes in what is new in the host's log.
func (o *GuestInput) Follow(host *Log) {
	same := true
	for tick, record := range host.Between(o.matched, host.Len()) {
		same = same && bytes.Equal(record, o.View.Record(tick))
		if tick >= o.from && !isSeatChange(record) {
			o.dropFirst()
		}
	}
	for tick := range o.View.Between(o.matched, host.Len()) {
		same = same && host.Record(tick) != nil
	}
	if !same {
		o.View.Cut(o.matched)
		for tick, record := range host.Between(o.matched, host.Len()) {
			o.View.Put(tick, record)
		}
	}
	o.View.Extend(host.Len())
	o.matched = host.Len()
	if !same {
		for stamp, record := range o.stamped.Between(o.stamped.Start(), o.stamped.Len()) {
			o.View.Put(stamp, record)
		}
	}
}

// Room returns the most room that the next part can use.
func (o *GuestInput) Room() int {
	o.sender.Acked = o.stamped.first(o.stamped.Start())
	return o.sender.Room(&o.stamped)
}

// Append appends a part with the records that the host's log lacks. It starts with twice its first
// stamp, plus 1 if no record before that is missing.
func (o *GuestInput) Append(packet []byte, room int, maxParts int64) []byte {
	o.sender.Acked = o.stamped.first(o.stamped.Start())
	stamp := o.sender.start(&o.stamped, maxParts)
	code := 2 * stamp
	if stamp == o.sender.Acked {
		code++
	}
	return o.sender.appendRecords(wire.AppendNumber(packet, code), &o.stamped, stamp, room)
}

// A ReceivedInput is the input that the host has received for one of a guest's seats.
type ReceivedInput struct {
	// Taken is how many of the guest's records are in the seat's log.
	Taken   int64
	arrived Log // by stamp
}

// Restart drops the records that are not in the seat's log. The guest sends them again, from a tick on.
func (in *ReceivedInput) Restart(tick int64) { in.arrived.Reset(tick) }

// Read reads a part, up to a stamp. It reports whether the guest's time has moved on.
func (in *ReceivedInput) Read(r *wire.Reader, limit int64, checker *Player) bool {
	code, before := r.Number(1<<43), in.arrived.Len()
	if code%2 == 1 && code/2 <= limit {
		in.arrived.Extend(code / 2)
	}
	in.arrived.Read(r, code/2, limit, checker, false)
	return in.arrived.Len() > before
}

// MoveTo puts the records that have arrived in the seat's log.
func (in *ReceivedInput) MoveTo(log *Log) {
	for stamp, record := range in.arrived.Between(in.arrived.Start(), in.arrived.Len()) {
		log.Put(stamp, record)
		in.Taken++
	}
	log.Extend(in.arrived.Len())
	in.arrived.Reset(in.arrived.Len())
}
