package inputs

import (
	"iter"
	"math"
	"slices"
	"sort"
)

// A Log is the records of one player, for the ticks from Start up to Len. Empty records
// take no memory. The zero value has none.
type Log struct {
	start, length int64
	entries       []entry
	data          []byte

	changed   bool
	changedAt int64
}

type entry struct {
	tick int64
	end  int // of its record in data
}

// Start returns the first tick that has not been forgotten.
func (l *Log) Start() int64 { return l.start }

// Len returns the first tick that is not known.
func (l *Log) Len() int64 { return l.length }

// Reset empties the log, which then starts at a tick.
func (l *Log) Reset(start int64) {
	*l = Log{start: start, length: start, entries: l.entries[:0], data: l.data[:0]}
}

// Between yields the non-empty records of the ticks in [from, until).
func (l *Log) Between(from, until int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		for i := l.search(from); i < len(l.entries) && l.entries[i].tick < until && yield(l.entries[i].tick, l.record(i)); i++ {
			continue
		}
	}
}

// CountFrom returns how many records of the player's own there are from a tick on.
func (l *Log) CountFrom(tick int64) (count int64) {
	for _, record := range l.Between(tick, l.length) {
		if !isSeatChange(record) {
			count++
		}
	}
	return count
}

// first returns the first tick at or after from that has a record, or Len.
func (l *Log) first(from int64) int64 {
	if i := l.search(from); i < len(l.entries) {
		return l.entries[i].tick
	}
	return l.length
}

// Put adds a record at a tick, or if the log is past that, at its end.
func (l *Log) Put(tick int64, record []byte) {
	l.Extend(tick)
	l.Add(record)
}

// Add adds the next tick's record.
func (l *Log) Add(record []byte) {
	if len(record) > 0 {
		if l.entries == nil { // enough that a minute of play allocates nothing
			l.entries, l.data = make([]entry, 0, 1024), make([]byte, 0, 2048)
		}
		l.data = append(l.data, record...)
		l.entries = append(l.entries, entry{l.length, len(l.data)})
		l.change(l.length)
	}
	l.length++
}

// Extend adds empty records until the log has the given length.
func (l *Log) Extend(length int64) { l.length = max(l.length, length) }

// Cut takes back the records from a tick on.
func (l *Log) Cut(length int64) {
	i := l.search(length)
	if i < len(l.entries) {
		l.change(l.entries[i].tick)
	}
	l.length, l.data, l.entries = min(length, l.length), l.data[:l.offset(i)], l.entries[:i]
}

func (l *Log) change(tick int64) {
	if !l.changed || tick < l.changedAt {
		l.changed, l.changedAt = true, tick
	}
}

// FirstChange returns the first tick for which Record has changed since the last call,
// or the largest number.
func (l *Log) FirstChange() int64 {
	if !l.changed {
		return math.MaxInt64
	}
	l.changed = false
	return l.changedAt
}

// Record returns a tick's record, which is empty if it is not known.
func (l *Log) Record(tick int64) []byte {
	if i := l.search(tick); i < len(l.entries) && l.entries[i].tick == tick {
		return l.record(i)
	}
	return nil
}

// search returns the index of the first entry from a tick on.
func (l *Log) search(tick int64) int {
	return sort.Search(len(l.entries), func(i int) bool { return l.entries[i].tick >= tick })
}

func (l *Log) offset(i int) int {
	if i == 0 {
		return 0
	}
	return l.entries[i-1].end
}

func (l *Log) record(i int) []byte { return l.data[l.offset(i):l.entries[i].end] }

// Forget discards the ticks before the given one.
func (l *Log) Forget(before int64) {
	l.start = max(l.start, min(before, l.length))
	old := l.search(l.start)
	if old < 32 || old < len(l.entries)/2 { // too few to justify the copy
		return
	}
	size := l.offset(old)
	l.entries, l.data = slices.Delete(l.entries, 0, old), slices.Delete(l.data, 0, size)
	for i := range l.entries {
		l.entries[i].end -= size
	}
}

// FirstWithin returns the earliest tick from which the rest of the log fits in the given bytes.
func (l *Log) FirstWithin(bytes int) int64 {
	const entrySize = 16
	i := sort.Search(len(l.entries), func(i int) bool { return len(l.data)-l.offset(i)+entrySize*(len(l.entries)-i) <= bytes })
	if i == 0 {
		return 0
	}
	return l.entries[i-1].tick + 1
}
