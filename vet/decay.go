package vet

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/steady-go/steady/vet/internal/code"
	"github.com/steady-go/steady/vet/internal/flow"
)

// A decay is an update that takes a share of its target away in each frame: a
// lerp, or friction.
type decay struct {
	*flow.Update
	site  *flow.Site
	share flow.Sum // 1 − Keep
	timed bool     // the share is k·dt, and not a constant
}

func decayOf(trace *flow.Trace, u *flow.Update) (decay, bool) {
	if !u.InEachFrame() || u.Change != flow.Steps || u.Adds() || u.Keep.Has(unsteady&^(flow.Timed|flow.Clock|flow.Blended)|flow.Random|flow.Direction) {
		return decay{}, false
	}
	d := decay{Update: u, share: flow.Constant(1).Minus(u.Keep), site: siteOf(u, u.Keep)}
	if d.timed = len(d.share.OfPower(1)) == len(d.share); d.timed {
		return d, d.share[0].Coef > 0 && !slices.ContainsFunc(d.share.Places(), u.Target.Is)
	}
	isAverage := u.Step.Lone() != nil && u.Step.Lone().IsDt || len(u.Step.OfPower(-1)) > 0 || u.Step.Traits().Meter.Node != nil || u.Step.OfPower(0).Has(flow.Clock)
	return d, !u.Keep.Has(unsteady) && !isAverage && isFactor(trace, u.Keep) && !isSetAnew(u)
}

// isFactor reports whether a number shrinks or grows what it multiplies, and is no
// switch or sign.
func isFactor(trace *flow.Trace, keep flow.Sum) bool {
	if r := keep.Range(); r.IsKnown() {
		return r.Low >= 0 && r.High > 0 && r.High < 1 || r.Low > 0 && (r.Low != 1 || r.High != 1)
	}
	return !slices.ContainsFunc(keep, func(t flow.Term) bool {
		return slices.ContainsFunc(t.Atoms, func(a *flow.Atom) bool {
			return !a.IsKnown() && (a.Place == nil || a.Place.Kind != code.Float || trace.Facts(a.Place).Stepped)
		})
	}) && (len(keep) > 1 || keep[0].Coef > 0)
}

// hasTarget reports whether the value is drawn toward something other than zero.
func (d decay) hasTarget() bool {
	if d.timed {
		return slices.ContainsFunc(d.Step, func(t flow.Term) bool { return t.Site == d.site })
	}
	return len(d.Step.OfPower(0)) > 0
}

func (d decay) mistake(symptom, advice string) mistake {
	m := mistake{frame: d.Frame, node: d.site.Node, symptom: nameOf(d.Update, d.site) + symptom, advice: advice, code: d.exact()}
	if m.code != "" && !d.timed {
		m.advice += keepsTuning
	}
	return m
}

// exact returns the statement with a factor that is right for any dt.
func (d decay) exact() string {
	keeps, shares := floatsIn(d.site, d.Keep), floatsIn(d.site, d.share)
	var swaps []Edit
	if len(keeps) == 1 && (!d.timed || len(shares) > 0) {
		rest := powerAt(d.site, asFloat64(keeps[0]))
		if d.timed {
			rest = d.rest(asFloat64(shares[0]))
		}
		swaps = append(swaps, swapOf(keeps[0], converted(rest, float64Type, keeps[0].Type())))
		shares = slices.DeleteFunc(shares, keeps[0].Holds)
	}
	switch {
	case len(keeps) > len(swaps) || len(shares) > 1 || d.Keep.Equal(d.share) && len(d.Step) > 0:
		return ""
	case len(shares) == 1:
		swaps = append(swaps, swapOf(shares[0], d.taken(asFloat64(shares[0]), shares[0].Type())))
	case len(swaps) == 0:
		return d.exactProduct()
	case len(d.Step.OfPower(0)) > 0 || d.timed && len(d.Step) > 0:
		return "" // a new factor alone would change where it settles
	}
	return rewrite(d.site.Node, swaps...)
}

// rest returns code for the share that is left after a frame.
func (d decay) rest(share string) string {
	group := grouped(share)
	if d.timed {
		return "math.Exp(-" + group + ")"
	}
	return powerAt(d.site, "1-"+group)
}

// taken returns code for the share that a frame takes.
func (d decay) taken(share string, t types.Type) string {
	rest := d.rest(share)
	switch {
	case rest == "":
		return ""
	case isSingle(t):
		return converted("1-"+rest, float64Type, t)
	}
	return "(1 - " + rest + ")"
}

// exactProduct fixes "gap * k * dt", in which no one part is the share.
func (d decay) exactProduct() string {
	for _, product := range d.site.Node.Parts() {
		whole, _ := d.site.SumOf(product)
		for gap, operator, first := product.Operation(); operator == token.MUL && isPlainFloat(product.Type()); gap, operator, first = gap.Operation() {
			if sum, _ := d.site.SumOf(gap); slices.ContainsFunc(sum.Places(), d.Target.Is) && sum.Times(d.share).Equal(whole) {
				start, _ := first.Span()
				_, end := product.Span()
				share := converted(product.File.Source[start:end], product.Type(), float64Type)
				return rewrite(d.site.Node, Edit{start, end, d.taken(share, product.Type())})
			}
		}
	}
	return ""
}
