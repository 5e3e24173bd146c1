package steadytest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/fields"
)

// The diagnosis reruns the game at these frame rates, whatever the schedules were.
// Each is twice the last, so the differences between neighbours show how a value
// depends on dt: they double if it counts frames, and halve if its error is
// proportional to dt.
var probeRates = [...]float64{8, 16, 32, 64, 128, 256, 512, 1024}

const (
	ordinaryProbe = 3
	stallLength   = 30 * time.Millisecond
)

// The evidence is one field's values at the moment of a failure.
type evidence struct {
	probes    [len(probeRates)]leaf
	schedules []leaf
	tolerance float64
	// Every schedule in which the field differs has a frame of stallLength or more.
	onlyLongFrames bool
	// At the ordinary frame rate: the value at the previous comparison, and its greatest
	// distance from that since.
	before, travel float64
}

// explain turns a divergence into a Failure, about the field whose diagnosis ranks
// highest.
func (g *Game[G]) explain(p *divergence) error {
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
	found, names, err := g.gather(p, shown)
	if err != nil {
		return err
	}
	var best *Failure
	for i, e := range found {
		if diagnosis := e.diagnose(); best == nil || diagnosis.rank() < best.Diagnosis.rank() {
			best = &Failure{At: p.at, Field: p.paths[i].String(), Values: values(names, e.schedules), Diagnosis: diagnosis, Seed: g.Seed}
		}
	}
	return best
}

// gather reruns the game to collect evidence on each field that differs. It also
// returns the names of the schedules in which a frame ends at that moment.
func (g *Game[G]) gather(p *divergence, shown []Schedule) (found []evidence, names []string, err error) {
	found = make([]evidence, len(p.paths))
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
			found[i].schedules = append(found[i].schedules, shot.find(field))
		}
	}
	upToThen := *g
	upToThen.Duration = p.at // so that every run ends a frame exactly there
	previous := (p.at - 1) / g.Every * g.Every
	for probe, fps := range probeRates {
		started := false
		err := upToThen.play(FPS(fps), func(now time.Duration, _ bool, observe func() snapshot) bool {
			if now < p.at && (probe != ordinaryProbe || now < previous) {
				return true
			}
			shot := observe()
			for i, field := range p.paths {
				e := &found[i]
				e.probes[probe] = shot.find(field)
				e.tolerance = g.Tolerance
				if probe == ordinaryProbe {
					e.follow(e.probes[probe].Number(), started)
				}
			}
			started = true
			return true
		})
		if err != nil {
			return nil, nil, err
		}
	}
	for i := range found {
		e := &found[i]
		e.onlyLongFrames = true
		for k, value := range e.schedules {
			e.onlyLongFrames = e.onlyLongFrames && (long[k] || value.Near(e.probes[ordinaryProbe], g.Tolerance))
		}
	}
	return found, names, nil
}

func (e *evidence) follow(value float64, started bool) {
	if !started {
		e.before = value
	}
	e.travel = max(e.travel, math.Abs(value-e.before))
}

func (e *evidence) diagnose() Diagnosis {
	ordinary, top := e.probes[ordinaryProbe], e.probes[len(probeRates)-1]
	agrees := func(l leaf) bool { return l.Near(top, e.tolerance) }
	all := slices.Concat(e.probes[:], e.schedules)
	numeric := every(all, leaf.IsNumber)

	noise := 1e-11 // relative
	if top.Kind == fields.Float32 {
		noise = 1e-3
	}
	rounded := numeric && (top.Kind == fields.Float32 || top.Kind == fields.Float64) && every(all, func(l leaf) bool { return l.Near(top, noise) })
	// A jump that has landed by now at the higher rates levels off at 0.
	shrinks := numeric && e.steadily(-1) && e.moved(ordinaryProbe) < e.moved(0)/2
	switch {
	case rounded:
		return Rounding
	case numeric && e.squares():
		return GrowsWithFPS
	case !shrinks && every(e.probes[ordinaryProbe:], agrees) && e.onlyLongFrames:
		return BreaksOnStall
	case !numeric:
		return Unknown
	case e.stepsScaleBy(1.5, 4.5) && e.moved(len(probeRates)-1) > e.moved(ordinaryProbe):
		return GrowsWithFPS
	case e.stepsScaleBy(0.2, 0.62):
		switch {
		case math.Abs(ordinary.Number()-top.Number()) > e.travel/4:
			return ShrinksWithFPS
		case !every(all, func(l leaf) bool { return math.Abs(l.Number()-top.Number()) <= 5*e.travel }):
			return BreaksOnStall
		}
		return InexactStep
	case shrinks:
		return ShrinksWithFPS
	case e.steadily(1) && e.moved(0) < 0.6*e.moved(len(probeRates)-1):
		return GrowsWithFPS // a lerp by a constant levels off, as it runs out of distance
	}
	return Unknown
}

// moved returns how far the value at one probe rate is from the previous comparison.
func (e *evidence) moved(probe int) float64 { return math.Abs(e.probes[probe].Number() - e.before) }

// steadily reports whether the distance moved only rises (direction 1) or only falls
// (−1) with the frame rate, and changes more than once.
func (e *evidence) steadily(direction int) bool {
	steps := 0
	for probe := range len(probeRates) - 1 {
		if e.probes[probe].Near(e.probes[probe+1], max(e.tolerance, 1e-9)) {
			continue
		}
		steps++
		if cmp.Compare(e.moved(probe+1), e.moved(probe)) != direction {
			return false
		}
	}
	return steps > 1
}

// squares reports whether the share of the distance that is left is squared when the
// frame rate doubles, as for a lerp by a constant. A strong one has arrived at all
// ordinary rates, so only the lowest tell.
func (e *evidence) squares() bool {
	whole := e.moved(len(probeRates) - 1)
	power := math.Log(1-e.moved(1)/whole) / math.Log(1-e.moved(0)/whole)
	return e.steadily(1) && power > 1.8 && power < 2.2
}

// stepsScaleBy reports whether, from the ordinary rate up, each difference between
// neighbouring rates is from low to high times the previous one.
func (e *evidence) stepsScaleBy(low, high float64) bool {
	for i := ordinaryProbe; i < ordinaryProbe+3; i++ {
		r := e.probes[i:]
		if ratio := (r[2].Number() - r[1].Number()) / (r[1].Number() - r[0].Number()); !(ratio >= low && ratio <= high) ||
			r[0].Near(r[1], max(e.tolerance, 1e-9)) {
			return false
		}
	}
	return true
}

func every(leaves []leaf, ok func(leaf) bool) bool {
	return !slices.ContainsFunc(leaves, func(l leaf) bool { return !ok(l) })
}
