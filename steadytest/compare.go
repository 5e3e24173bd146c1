package steadytest

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/table"
)

const referenceRate = 60

// A divergence is where a run first differs from the reference.
type divergence struct {
	schedule Schedule
	at       time.Duration
	paths    []*path
	seen     snapshot
}

// A record is a run's state at each moment.
type record map[time.Duration]snapshot

func (g *Game[G]) compare() error {
	reference, err := g.record()
	if err != nil {
		return err
	}
	// Two more runs, because a small map often repeats its order once.
	for range 2 {
		p, err := g.diverge(FPS(referenceRate), reference, g.Duration)
		if err != nil {
			return err
		}
		if p != nil {
			return g.unrepeatable(p, reference[p.at])
		}
	}
	var first *divergence
	until := g.Duration
	for _, s := range g.Schedules {
		p, err := g.diverge(s, reference, until)
		if err != nil {
			return err
		}
		if p != nil {
			first, until = p, p.at-1
		}
	}
	if first != nil {
		return g.explain(first)
	}
	return reference.observedSomething()
}

// record plays the reference run, with a frame ending at every moment.
func (g *Game[G]) record() (record, error) {
	r := record{}
	return r, g.play(FPS(referenceRate), func(now time.Duration, moment bool, observe func() snapshot) bool {
		if moment {
			r[now] = observe()
		}
		return true
	})
}

func (r record) observedSomething() error {
	values := false
	var broken leaf // a number that has turned NaN or infinite
	for _, shot := range r {
		for _, field := range r[0].differences(shot, 0) {
			value := shot.find(field)
			if !math.IsNaN(value.Number()) && !math.IsInf(value.Number(), 0) {
				return nil
			}
			broken = value
		}
		values = values || slices.ContainsFunc(shot, func(l leaf) bool { return !l.IsShape() })
	}
	if broken.Path != nil {
		return fmt.Errorf("%w: the only change is that %s turns %s, which hides any difference; look for a division by zero",
			ErrNothingObserved, table.Plain(broken.Path.String()), broken)
	}
	if !values {
		return fmt.Errorf("%w: the game has no number, string or boolean to compare; check Observe", ErrNothingObserved)
	}
	return fmt.Errorf("%w: the state was the same at every moment; pass the game by pointer, give it a Script, or shorten Every", ErrNothingObserved)
}

// diverge returns where a run first differs from the reference, or nil if it does not
// by the time until.
func (g *Game[G]) diverge(s Schedule, reference record, until time.Duration) (p *divergence, err error) {
	err = g.play(s, func(now time.Duration, _ bool, observe func() snapshot) bool {
		if want, ok := reference[now]; ok && now <= until {
			seen := observe()
			if paths := want.differences(seen, g.Tolerance); paths != nil {
				p = &divergence{s, now, paths, seen}
			}
		}
		return p == nil && now < until
	})
	return p, err
}

// stateAt returns a run's state at a moment, or nil if no frame ends there.
func (g *Game[G]) stateAt(s Schedule, at time.Duration) (shot snapshot, err error) {
	err = g.play(s, func(now time.Duration, _ bool, observe func() snapshot) bool {
		if now == at {
			shot = observe()
		}
		return now < at
	})
	return shot, err
}

func (g *Game[G]) unrepeatable(p *divergence, other snapshot) *Failure {
	field := p.paths[0]
	return &Failure{At: p.at, Field: field.String(), Diagnosis: Unrepeatable, Seed: g.Seed, Values: []Value{
		{p.schedule.name, other.find(field).String()}, {p.schedule.name + ", again", p.seen.find(field).String()},
	}}
}
