package vet

import (
	"fmt"
	"math"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

// A decay is an update of the form x = x − share·x + pull.
type decay struct{ share, pull flow.Value }

// decayOf returns an update as a decay whose result depends on the frame rate.
func decayOf(u *flow.Update) (d decay, ok bool) {
	keeps, adds := u.Split()
	if len(keeps) == 0 || keeps.Any(u.Target.Is) || u.Fresh || flow.Counters.Name(u.Target) {
		return d, false
	}
	d = decay{flow.Value{{Coef: 1}}.Minus(keeps), adds}
	if len(d.share) == 0 || d.share.Any(func(a *flow.Atom) bool { return a.Varies && a.Power == 0 }) {
		return d, false // no decay, or one through Exp or Pow
	}
	if d.share.Taint().Varies {
		// A negative share means growth, which may be intended, as with interest.
		return d, len(d.share) == 1 && d.share[0].Power() == 1 && d.share[0].Coef > 0
	}
	share := d.share.Number()
	named := math.IsNaN(share) && !d.share.Any(func(a *flow.Atom) bool { return !a.Constant && !factors.Name(a) })
	// Smoothing a measurement of frames, once a frame, is right.
	return d, inEachFrame(u.Setting) && (share > 0 && share < 1 || named) && adds.Taint().Clock == nil && adds.Taint().Meter == nil &&
		!slices.ContainsFunc(adds, func(t flow.Term) bool { return flow.Value{t}.PureDt() != nil || t.Power() < 0 })
}

var factors = flow.Words{"friction", "drag", "damping", "damp", "decay", "smooth", "smoothing", "smoothness", "lerp", "ease", "easing", "follow", "factor"}

// target returns what a decay pulls toward, or nil.
func (d decay) target() (target flow.Value) {
	for _, t := range d.pull {
		rest := flow.Value{t}
		for _, a := range d.share[0].Atoms {
			rest, _ = rest.Factor(func(b *flow.Atom) bool { return a == b || a.Is(b) })
		}
		if len(rest) == 0 || rest[0].Power() != 0 {
			return nil
		}
		rest[0].Coef /= d.share[0].Coef
		target = target.Plus(rest)
	}
	return target
}

// exact returns the factor that is left after one step, in a form for any dt.
func (d decay) exact(dt string) string {
	if rate, _ := d.share.Factor(isDt); rate != nil {
		return fmt.Sprintf("math.Exp(-%s*%s)", rate.Grouped(), dt)
	}
	return fmt.Sprintf("math.Pow(%s, 60*%s)", flow.Value{{Coef: 1}}.Minus(d.share), dt)
}

func checkLerp(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		d, ok := decayOf(&u)
		if !ok || !d.isLerp(&u) {
			continue
		}
		x, symptom := text(u.Left), " is lerped by a constant in each frame, so it catches up faster at a higher frame rate"
		if d.share.Taint().Varies {
			symptom = " is lerped by speed times dt, so it lags differently at each frame rate and overshoots in a stall"
		}
		report(finding{Setting: u.Setting, node: u.Stmt, symptom: x + symptom, fix: fmt.Sprintf("%s += (%s - %[1]s) * (1 - %[3]s)", x, d.target(), d.exact(dtOf(u.Setting)))})
	}
}

// isLerp tells a lerp from friction with a force beside it.
func (d decay) isLerp(u *flow.Update) bool {
	return d.target() != nil && (!flow.Speeds.Name(u.Target) || !d.pull.Any(flow.Forces.Name))
}
