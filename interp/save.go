package interp

import (
	"errors"
	"time"

	"github.com/steady-go/steady/internal/saved"
)

type savedStamp struct {
	Time   time.Duration `json:"time_ns"`
	Count  int64         `json:"count"`
	Length float64       `json:"length_ns"`
}

type savedValue[T any] struct {
	Version  int        `json:"v"`
	Value    T          `json:"value"`
	Previous T          `json:"previous"`
	Tick     savedStamp `json:"tick"`
}

func (s stamp) save() savedStamp { return savedStamp{s.time, s.count, s.length} }

func (s savedStamp) load() (_ stamp, problem string) {
	if s.Time < 0 || s.Count < 0 || s.Length < 0 {
		problem = "its tick is out of range"
	}
	return stamp{s.Time, s.Count, s.Length}, problem
}

// MarshalJSON saves the value, without its lerp. The error names what JSON would
// lose of it, such as a field that is not exported.
func (v Value[T]) MarshalJSON() ([]byte, error) {
	return saved.MarshalAll("interp.Value", savedValue[T]{saved.Version, v.next, v.prev, v.stamp.save()})
}

// UnmarshalJSON loads a value, which keeps the lerp that it has. After an error it
// is unchanged.
func (v *Value[T]) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("interp.Value", data, func(s savedValue[T]) string {
		stamp, problem := s.Tick.load()
		if problem == "" {
			v.next, v.prev, v.stamp = s.Value, s.Previous, stamp
		}
		return problem
	})
}

// GobEncode is MarshalJSON.
func (v Value[T]) GobEncode() ([]byte, error) { return v.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (v *Value[T]) GobDecode(data []byte) error { return v.UnmarshalJSON(data) }

// MarshalJSON saves the slice.
func (s Slice) MarshalJSON() ([]byte, error) {
	return saved.Marshal("interp.Slice", savedValue[[]float32]{saved.Version, s.next, s.prev, s.stamp.save()})
}

// UnmarshalJSON loads a slice. After an error it is unchanged.
func (s *Slice) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("interp.Slice", data, func(o savedValue[[]float32]) string {
		if len(o.Value) != len(o.Previous) {
			return "its two ticks differ in length"
		}
		stamp, problem := o.Tick.load()
		if problem == "" {
			s.next, s.prev, s.stamp = o.Value, o.Previous, stamp
		}
		return problem
	})
}

// GobEncode is MarshalJSON.
func (s Slice) GobEncode() ([]byte, error) { return s.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (s *Slice) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }

func notSaved(what string) error {
	return errors.New("an interp." + what + ` is not part of a saved game; tag the field json:"-"`)
}

// MarshalJSON always fails, where it would otherwise save nothing.
func (*Playback) MarshalJSON() ([]byte, error) { return nil, notSaved("Playback") }

// MarshalJSON always fails, where it would otherwise lose the values.
func (History[T]) MarshalJSON() ([]byte, error) { return nil, notSaved("History") }

// GobEncode always fails, where it would otherwise lose the values.
func (History[T]) GobEncode() ([]byte, error) { return nil, notSaved("History") }

// MarshalJSON always fails, where it would otherwise save nothing.
func (Fade[T]) MarshalJSON() ([]byte, error) { return nil, notSaved("Fade") }

// MarshalJSON always fails, where it would otherwise save nothing.
func (Map[K, T]) MarshalJSON() ([]byte, error) { return nil, notSaved("Map") }
