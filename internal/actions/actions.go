// Package actions is the inside of an input.State. Replays read and set the parts
// of it that a game has no use for.
package actions

import (
	"iter"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// MaxPressAge is the age of a press that has waited for 1000 ticks.
	MaxPressAge = 1001
	// Max is how many actions can be active at once.
	Max = 1 << 14
	// Up to this many rows are in the State itself, so that a copy shares nothing.
	fewRows = 64
)

// A Reading is an input.Reading.
type Reading struct {
	Presses  int     `json:"presses,omitzero"`
	Released bool    `json:"released,omitzero"`
	Down     bool    `json:"down,omitzero"`
	Held     bool    `json:"held,omitzero"`
	Moved    float64 `json:"moved,omitzero"`
	Axis     float64 `json:"axis,omitzero"`
}

// Unchanged returns the next tick's reading if nothing happens: holds and axes stay.
// Replays and packets store only what differs from it.
func (r Reading) Unchanged() Reading { return Reading{Down: r.Held, Held: r.Held, Axis: r.Axis} }

// A Memory is what an action keeps from earlier ticks.
type Memory struct {
	HeldFor  time.Duration `json:"held_ns,omitzero"`
	PressAge int           `json:"press_age,omitzero"` // in ticks from 1, of a press that can be consumed; 0 for none
}

// An Entry is all that is known about one action.
type Entry struct {
	Reading
	Memory
	Consumed bool `json:"consumed,omitzero"` // the press was, in this tick
}

// A Row is an action and its entry.
type Row[A comparable] struct {
	Action A `json:"action"`
	Entry
	asked uint32 `state:"nohash"` // 1 if the game has read it in this tick
}

// Asked reports whether the game has read the action in this tick.
func (r *Row[A]) Asked() bool { return atomic.LoadUint32(&r.asked) != 0 }

// A State is the actions that are active in a tick, in the order in which they
// became so. It is a value: a copy keeps what it had.
type State[A comparable] struct {
	few   [fewRows]Row[A] `state:"unordered"`
	count int             // of few

	// Copies share these, so they are replaced and not changed once a tick has been filled in.
	more  []Row[A]  `state:"unordered"`
	index map[A]int `state:"nohash"` // into more

	order   Order[A]
	elapsed time.Duration // in this tick

	onIdle func(A) `state:"-"`
}

// OnIdle makes Ask call a function with each action that it finds idle.
func (s *State[A]) OnIdle(call func(A)) { s.onIdle = call }

// Order returns the order of the tick's presses and releases.
func (s *State[A]) Order() *Order[A] { return &s.order }

// Elapsed returns the length of the tick.
func (s *State[A]) Elapsed() time.Duration { return s.elapsed }

// Set is *s = *from, in the time of the rows that are used.
func (s *State[A]) Set(from *State[A]) {
	s.Clear()
	s.count, s.more, s.index, s.elapsed = copy(s.few[:], from.few[:from.count]), from.more, from.index, from.elapsed
	s.order.Set(from.order.Steps())
}

// Clear makes s the zero value, likewise.
func (s *State[A]) Clear() {
	clear(s.few[:s.count])
	s.order.Clear()
	s.count, s.more, s.index, s.elapsed = 0, nil, nil, 0
}

// Rows yields each active action.
func (s *State[A]) Rows() iter.Seq[*Row[A]] {
	return func(yield func(*Row[A]) bool) {
		for _, rows := range [...][]Row[A]{s.few[:s.count], s.more} {
			for i := range rows {
				if !yield(&rows[i]) {
					return
				}
			}
		}
	}
}

func (s *State[A]) find(action A) *Row[A] {
	for i := range s.count {
		if s.few[i].Action == action {
			return &s.few[i]
		}
	}
	if i, ok := s.index[action]; ok && i < len(s.more) {
		return &s.more[i]
	}
	return nil
}

// Edit returns the entry of an action, which it adds if need be.
func (s *State[A]) Edit(action A) *Entry {
	if row := s.find(action); row != nil {
		return &row.Entry
	}
	return s.add(action)
}

func (s *State[A]) add(action A) *Entry {
	if s.count < fewRows {
		s.few[s.count] = Row[A]{Action: action}
		s.count++
		return &s.few[s.count-1].Entry
	}
	if s.index == nil {
		s.index = map[A]int{}
	}
	s.index[action] = len(s.more)
	s.more = append(s.more, Row[A]{Action: action})
	return &s.more[len(s.more)-1].Entry
}

// Peek returns the entry of an action, and notes nothing.
func (s *State[A]) Peek(action A) Entry {
	if row := s.find(action); row != nil {
		return row.Entry
	}
	return Entry{}
}

// Ask returns the entry of an action, and notes that the game has read it. It is
// safe on several goroutines at once.
func (s *State[A]) Ask(action A) Entry {
	row := s.find(action)
	if row == nil {
		if s.onIdle != nil {
			s.onIdle(action)
		}
		return Entry{}
	}
	if !row.Asked() {
		atomic.StoreUint32(&row.asked, 1)
	}
	return row.Entry
}

// Consume uses up a press of this tick or of the given number before it.
func (s *State[A]) Consume(action A, ticks int) bool {
	e := s.Ask(action)
	if e.PressAge == 0 || e.Consumed || e.PressAge-1 > ticks {
		return false
	}
	s.more = slices.Clone(s.more)
	s.Edit(action).Consumed = true
	return true
}

// Next moves on to a tick with no input yet.
func (s *State[A]) Next(elapsed time.Duration) {
	few, more := s.few[:s.count], s.more
	s.count, s.more, s.index, s.elapsed = 0, nil, nil, elapsed
	s.order.Clear()
	for _, rows := range [...][]Row[A]{few, more} {
		for _, row := range rows {
			var kept Memory
			if row.Held {
				kept.HeldFor = row.HeldFor
			}
			if row.PressAge > 0 && row.PressAge < MaxPressAge && !row.Consumed {
				kept.PressAge = row.PressAge + 1
			}
			if row.Reading != (Reading{}) || kept.PressAge > 0 {
				s.add(row.Action).Memory = kept
			}
		}
	}
	clear(few[min(s.count, len(few)):])
}

// Put sets what an action did in this tick.
func (s *State[A]) Put(action A, r Reading) {
	if r == (Reading{}) {
		return
	}
	e := s.Edit(action)
	e.Reading = r
	s.order.AddPlain(action, r)
	if r.Presses > 0 {
		e.Memory, e.Consumed = Memory{PressAge: 1}, false
	}
	if r.Down {
		e.HeldFor += s.elapsed
	}
}
