package netplay

import (
	"fmt"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/state"
)

// A world runs the game's ticks on the match's logs, and again where a guess was wrong.
type world[W any, A comparable] struct {
	*match
	game  *Game[W, A]
	value *W
	seats []seat[A]
	given []Player[A] // to a tick

	next      int64 // tick to run
	confirmed int64
	// The state before each tick from confirmed to next, by its index, if some are guesses.
	moments []moment[A]
	at      int64 // the moment that value and seats are in

	hasher            checksum.Hasher
	hashErr           error
	present           []bool // as confirmed
	recording         *recording[A]
	rollbacks, reruns int64
}

type moment[A comparable] struct {
	world state.Snapshot
	seats []seat[A]
}

// newWorld returns a world that can run so many ticks ahead of the confirmed ones.
func newWorld[W any, A comparable](m *match, game *Game[W, A], ahead int64) (*world[W, A], error) {
	value, err := game.start(m.config.Seed)
	if err != nil {
		return nil, err
	}
	w := &world[W, A]{match: m, game: game, value: value, seats: newSeats(len(m.logs), game.Actions), given: make([]Player[A], len(m.logs))}
	for range m.logs {
		w.present = append(w.present, true)
	}
	if ahead > 0 {
		w.moments = make([]moment[A], ahead+1)
	}
	for i := range w.moments {
		w.moments[i].seats = newSeats(len(m.logs), game.Actions)
	}
	return w, nil
}

func (w *world[W, A]) counts() (confirmed, run int64) { return w.confirmed, w.next }

// reach returns how many ticks the world can run if so many are final.
func (w *world[W, A]) reach(final int64) int64 { return final + int64(max(len(w.moments)-1, 0)) }

// run corrects wrong guesses, with one rollback at most, and runs up to a tick. The
// input of the first so many ticks is final.
func (w *world[W, A]) run(until, final int64) error {
	ran := w.next
	for i := range w.logs {
		w.next = min(w.next, w.logs[i].FirstChange())
	}
	if w.next < ran {
		w.rollbacks++
		w.reruns += ran - w.next
	}
	for w.confirmed < min(final, w.next) { // these were guessed right
		if w.hashes.due(w.confirmed) || w.recording != nil {
			w.restore(w.confirmed + 1)
		}
		w.confirm(w.moment(w.confirmed + 1).seats)
	}
	w.restore(w.next)

	for until = max(until, ran); w.next < until; {
		if w.next == w.confirmed && w.next >= final {
			if err := w.save(); err != nil {
				return err
			}
		}
		w.step()
		if w.next <= final {
			w.confirm(w.seats)
		} else if err := w.save(); err != nil {
			return err
		}
	}
	return w.hashErr
}

func (w *world[W, A]) step() {
	tick := w.grid.tick(w.next)
	for i := range w.seats {
		w.given[i] = w.seats[i].next(tick, w.game.Actions, w.logs[i].Record(w.next))
	}
	w.game.Tick(w.value, tick, w.given)
	w.next++
	w.at = w.next
}

// confirm takes the next tick as final. The world must be just after it if it is to be
// hashed or recorded.
func (w *world[W, A]) confirm(seats []seat[A]) {
	for i := range seats {
		if seats[i].Present != w.present[i] {
			w.present[i] = seats[i].Present
			event := Event{Kind: Absent, Player: i, Tick: w.confirmed}
			if w.present[i] {
				event.Kind = Returned
			}
			w.tell(event)
		}
	}
	if w.hashes.due(w.confirmed) {
		w.hashes.add(w.hash())
	}
	if w.recording != nil {
		w.recording.add(w.grid.tick(w.confirmed), seats)
	}
	w.confirmed++
}

func (w *world[W, A]) hash() (sum uint64) {
	if w.game.Hash != nil {
		return w.game.Hash(w.value)
	}
	sum, w.hashErr = w.hasher.Sum(w.value)
	return sum
}

func (w *world[W, A]) moment(tick int64) *moment[A] { return &w.moments[tick%int64(len(w.moments))] }

func (w *world[W, A]) save() error {
	m := w.moment(w.next)
	copySeats(m.seats, w.seats)
	if err := m.world.Take(w.value); err != nil {
		return fmt.Errorf("netplay: the world cannot be rolled back, so mend it or set Prediction to Lockstep: %w", err)
	}
	return nil
}

func (w *world[W, A]) restore(tick int64) {
	if w.at != tick {
		m := w.moment(tick)
		m.world.Restore()
		copySeats(w.seats, m.seats)
		w.at = tick
	}
}

func (w *world[W, A]) dropGuesses() {
	w.restore(w.confirmed)
	w.next = w.confirmed
}

func (w *world[W, A]) confirmedFields() string {
	w.restore(w.confirmed)
	defer w.restore(w.next)
	return desync.Fields(w.value)
}
