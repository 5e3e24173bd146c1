package steadytest

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"time"
)

// The diagnosis climbs a ladder of frame rates, whatever the schedules were.
// Each rung doubles the last, so the differences between them show how the
// value depends on dt: they double if it counts frames, and halve if it has a
// term in dt.
var ladder = [...]float64{8, 16, 32, 64, 128, 256, 512, 1024}

const (
	ordinaryRung = 3
	stallLength  = 30 * time.Millisecond
)

// The evidence is one field's values at the moment of a failure.
type evidence struct {
	rungs     [len(ladder)]leaf
	schedules []leaf
	tolerance float64
	// Every schedule in which the field differs has a frame of stallLength or more.
	onlyLongFrames bool
	// At an ordinary frame rate: the value at the moment before, and the
	// furthest that it has been from that since.
	before, travel float64
}

// explain turns a parting into a failure, about whichever of its fields has the
// most telling pattern.
func (g *Game[G]) explain(p *parting) error {
	again, err := g.stateAt(p.schedule, p.at)
	if err != nil {
		return err
	}
	if paths := again.differences(p.seen, g.Tolerance); paths != nil {
		p.paths = paths
		return g.unrepeatable(p, again)
	}
	shown := g.Schedules
	if reference := FPS(referenceRate); !slices.ContainsFunc(shown, func(s Schedule) bool { return s.name == reference.name }) {
		shown = append([]Schedule{reference}, shown...)
	}
	fields, names, err := g.gather(p, shown)
	if err != nil {
		return err
	}
	var best *Failure
	for i, e := range fields {
		if diagnosis := e.diagnose(); best == nil || diagnosis.rank() < best.Diagnosis.rank() {
			best = &Failure{At: p.at, Field: p.paths[i].String(), Values: values(names, e.schedules), Diagnosis: diagnosis, Seed: g.Seed}
		}
	}
	return best
}

// gather also returns the names of the schedules that have a value.
func (g *Game[G]) gather(p *parting, shown []Schedule) (fields []evidence, names []string, err error) {
	fields = make([]evidence, len(p.paths))
	var long []bool
	for _, s := range shown {
		shot, err := g.stateAt(s, p.at)
		if err != nil {
			return nil, nil, err
		}
		if shot == nil {
			continue
		}
		names, long = append(names, s.name), append(long, s.longest >= stallLength)
		for i, field := range p.paths {
			fields[i].schedules = append(fields[i].schedules, shot.find(field))
		}
	}
	upToThen := *g
	upToThen.Duration = p.at // which no rung can then sit out
	previous := (p.at - 1) / g.Every * g.Every
	for rung, fps := range ladder {
		started := false
		err := upToThen.play(FPS(fps), func(now time.Duration, _ bool, observe func() snapshot) bool {
			if now < p.at && (rung != ordinaryRung || now < previous) {
				return true
			}
			shot := observe()
			for i, field := range p.paths {
				e := &fields[i]
				if e.rungs[rung], e.tolerance = shot.find(field), g.Tolerance; rung == ordinaryRung {
					e.follow(e.rungs[rung].number, started)
				}
			}
			started = true
			return true
		})
		if err != nil {
			return nil, nil, err
		}
	}
	for i := range fields {
		e := &fields[i]
		e.onlyLongFrames = true
		for k, value := range e.schedules {
			e.onlyLongFrames = e.onlyLongFrames && (long[k] || value.equals(e.rungs[ordinaryRung], g.Tolerance))
		}
	}
	return fields, names, nil
}

func (e *evidence) follow(value float64, started bool) {
	if !started {
		e.before = value
	}
	e.travel = max(e.travel, math.Abs(value-e.before))
}

func (e *evidence) diagnose() Diagnosis {
	ordinary, top := e.rungs[ordinaryRung], e.rungs[len(ladder)-1]
	agrees := func(l leaf) bool { return l.equals(top, e.tolerance) }
	all := slices.Concat(e.rungs[:], e.schedules)
	numeric := every(all, leaf.numeric)

	noise := 1e-11 // relative
	if top.kind == reflect.Float32 {
		noise = 1e-3
	}
	rounded := numeric && top.kind != reflect.Int && every(all, func(l leaf) bool { return l.equals(top, noise) })
	// A jump that has landed by now at the higher rates levels off at 0.
	shrinks := numeric && e.steadily(-1) && e.moved(ordinaryRung) < e.moved(0)/2
	switch {
	case rounded:
		return Rounding
	case !shrinks && every(e.rungs[ordinaryRung:], agrees) && e.onlyLongFrames:
		return BreaksOnStall
	case !numeric:
		return Unknown
	case e.stepsScaleBy(1.5, 4.5) && e.moved(len(ladder)-1) > e.moved(ordinaryRung):
		return GrowsWithFPS
	case e.stepsScaleBy(0.2, 0.62):
		switch {
		case math.Abs(ordinary.number-top.number) > e.travel/4:
			return ShrinksWithFPS
		case !every(all, func(l leaf) bool { return math.Abs(l.number-top.number) <= 5*e.travel }):
			return BreaksOnStall
		}
		return InexactStep
	case shrinks:
		return ShrinksWithFPS
	case e.steadily(1) && e.moved(0) < 0.6*e.moved(len(ladder)-1):
		return GrowsWithFPS // a lerp by a constant levels off, as it runs out of distance
	}
	return Unknown
}

// moved returns how far a rung's value is from the moment before.
func (e *evidence) moved(rung int) float64 { return math.Abs(e.rungs[rung].number - e.before) }

// steadily reports whether the distance moved goes one way up the ladder, by
// more than one jump.
func (e *evidence) steadily(direction int) bool {
	steps := 0
	for rung := range len(ladder) - 1 {
		if e.rungs[rung].equals(e.rungs[rung+1], max(e.tolerance, 1e-9)) {
			continue
		}
		if steps++; cmp.Compare(e.moved(rung+1), e.moved(rung)) != direction {
			return false
		}
	}
	return steps > 1
}

// stepsScaleBy reports whether, from an ordinary rate up, each difference
// between two rungs is within the given multiples of the one before.
func (e *evidence) stepsScaleBy(low, high float64) bool {
	for i := ordinaryRung; i < ordinaryRung+3; i++ {
		r := e.rungs[i:]
		if ratio := (r[2].number - r[1].number) / (r[1].number - r[0].number); !(ratio >= low && ratio <= high) ||
			r[0].equals(r[1], max(e.tolerance, 1e-9)) {
			return false
		}
	}
	return true
}

func every(leaves []leaf, ok func(leaf) bool) bool {
	return !slices.ContainsFunc(leaves, func(l leaf) bool { return !ok(l) })
}
