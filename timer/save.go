package timer

import (
	"errors"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/saved"
)

type savedTimer struct {
	Version int           `json:"v"`
	Period  time.Duration `json:"period_ns"`
	Elapsed time.Duration `json:"elapsed_ns"`
	Once    bool          `json:"once"`
	Done    bool          `json:"done"`
}

// MarshalJSON saves the timer.
func (t Timer) MarshalJSON() ([]byte, error) {
	return saved.Marshal("timer.Timer", savedTimer{saved.Version, t.period, t.elapsed, t.once, t.done})
}

// UnmarshalJSON loads a timer. After an error it is unchanged.
func (t *Timer) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Timer", data, func(s savedTimer) string {
		if s.Elapsed < 0 || s.Elapsed > s.Period || s.Done && (!s.Once || s.Elapsed != s.Period) {
			return "its elapsed time does not fit its period"
		}
		*t = Timer{s.Period, s.Elapsed, s.Once, s.Done}
		return ""
	})
}

// GobEncode is MarshalJSON.
func (t Timer) GobEncode() ([]byte, error) { return t.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (t *Timer) GobDecode(data []byte) error { return t.UnmarshalJSON(data) }

type savedCooldown struct {
	Version int           `json:"v"`
	Period  time.Duration `json:"period_ns"`
	Left    time.Duration `json:"left_ns"`
}

// MarshalJSON saves the cooldown.
func (c Cooldown) MarshalJSON() ([]byte, error) {
	return saved.Marshal("timer.Cooldown", savedCooldown{saved.Version, c.period, c.left})
}

// UnmarshalJSON loads a cooldown. After an error it is unchanged.
func (c *Cooldown) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Cooldown", data, func(s savedCooldown) string {
		if s.Left < 0 || s.Left > max(s.Period, 0) {
			return "the time that it has left does not fit its period"
		}
		*c = Cooldown{s.Period, s.Left}
		return ""
	})
}

// GobEncode is MarshalJSON.
func (c Cooldown) GobEncode() ([]byte, error) { return c.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (c *Cooldown) GobDecode(data []byte) error { return c.UnmarshalJSON(data) }

type savedEmitter struct {
	Version   int    `json:"v"`
	Items     uint64 `json:"items"`
	Per       uint64 `json:"per_ns"`
	Remainder uint64 `json:"remainder"`
}

// MarshalJSON saves the emitter.
func (e Emitter) MarshalJSON() ([]byte, error) {
	return saved.Marshal("timer.Emitter", savedEmitter{saved.Version, e.num, e.den, e.remainder})
}

// UnmarshalJSON loads an emitter. After an error it is unchanged.
func (e *Emitter) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Emitter", data, func(s savedEmitter) string {
		if s.Per%uint64(time.Second) != 0 || s.Items > s.Per/uint64(time.Second/maxEmitRate) || s.Remainder >= max(s.Per, 1) {
			return "its rate or its remainder is out of range"
		}
		*e = Emitter{s.Items, s.Per, s.Remainder}
		return ""
	})
}

// GobEncode is MarshalJSON.
func (e Emitter) GobEncode() ([]byte, error) { return e.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (e *Emitter) GobDecode(data []byte) error { return e.UnmarshalJSON(data) }

type savedTween[F any] struct {
	Version int   `json:"v"`
	From    F     `json:"from"`
	To      F     `json:"to"`
	Timer   Timer `json:"timer"`
}

// MarshalJSON saves the tween, without its ease.
func (t Tween[F]) MarshalJSON() ([]byte, error) {
	return saved.Marshal("timer.Tween", savedTween[F]{saved.Version, t.from, t.to, t.timer})
}

// UnmarshalJSON loads a tween, which keeps the ease that it has. After an error it
// is unchanged.
func (t *Tween[F]) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Tween", data, func(s savedTween[F]) string {
		if !s.Timer.once && s.Timer != (Timer{}) {
			return "its timer repeats"
		}
		t.from, t.to, t.timer = s.From, s.To, s.Timer
		return ""
	})
}

// GobEncode is MarshalJSON.
func (t Tween[F]) GobEncode() ([]byte, error) { return t.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (t *Tween[F]) GobDecode(data []byte) error { return t.UnmarshalJSON(data) }

type savedAnimation struct {
	Version int             `json:"v"`
	Ends    []time.Duration `json:"ends_ns"`
	Sprites int             `json:"sprites"`
	Timer   Timer           `json:"timer"`
	From    time.Duration   `json:"from_ns"`
	Cycles  int             `json:"cycles"`
	First   bool            `json:"first"`
	Begun   bool            `json:"begun"`
}

// MarshalJSON saves the animation.
func (a Animation) MarshalJSON() ([]byte, error) {
	return saved.Marshal("timer.Animation", savedAnimation{saved.Version, a.ends, a.sprites, a.timer, a.from, a.cycles, a.first, a.begun})
}

// UnmarshalJSON loads an animation. After an error it is unchanged.
func (a *Animation) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Animation", data, func(s savedAnimation) string {
		times := append([]time.Duration{0}, s.Ends...)
		switch {
		case len(s.Ends) != s.Sprites && (s.Sprites < 2 || len(s.Ends) != 2*s.Sprites-2):
			return "its steps do not fit its sprites"
		case !slices.IsSorted(times) || times[len(times)-1] != s.Timer.period || s.From < 0 || s.From > s.Timer.period || s.Cycles < 0:
			return "its times are out of order"
		}
		*a = Animation{s.Ends, s.Sprites, s.Timer, s.From, s.Cycles, s.First, s.Begun}
		return ""
	})
}

// GobEncode is MarshalJSON.
func (a Animation) GobEncode() ([]byte, error) { return a.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (a *Animation) GobDecode(data []byte) error { return a.UnmarshalJSON(data) }

type savedEvents[E any] struct {
	Version int           `json:"v"`
	Now     time.Duration `json:"now_ns"`
	LastID  EventID       `json:"last_id"`
	Waiting []event[E]    `json:"waiting"`
}

// MarshalJSON saves the events. The error names what JSON would lose of one.
func (s Events[E]) MarshalJSON() ([]byte, error) {
	if s.running {
		return nil, errors.New("timer.Events cannot be saved during its own Advance; save it afterward")
	}
	return saved.MarshalAll("timer.Events", savedEvents[E]{saved.Version, s.now, s.lastID, s.waiting})
}

// UnmarshalJSON loads events. After an error they are unchanged.
func (s *Events[E]) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("timer.Events", data, func(o savedEvents[E]) string {
		wrong := func(e event[E]) bool { return e.At < o.Now || e.Period < 0 || e.ID == 0 || e.ID > o.LastID }
		if o.Now < 0 || o.Now > exact.Horizon || slices.ContainsFunc(o.Waiting, wrong) || !slices.IsSortedFunc(o.Waiting, latestFirst) {
			return "its times are out of order"
		}
		*s = Events[E]{now: o.Now, end: o.Now, lastID: o.LastID, waiting: o.Waiting}
		return ""
	})
}

// GobEncode is MarshalJSON.
func (s Events[E]) GobEncode() ([]byte, error) { return s.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (s *Events[E]) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

var errScheduler = errors.New(`a timer.Scheduler holds functions, and cannot be saved; use timer.Events, or tag the field json:"-"`)

// MarshalJSON always fails: functions cannot be saved. See [Events].
func (Scheduler) MarshalJSON() ([]byte, error) { return nil, errScheduler }

// GobEncode always fails: functions cannot be saved. See [Events].
func (Scheduler) GobEncode() ([]byte, error) { return nil, errScheduler }
