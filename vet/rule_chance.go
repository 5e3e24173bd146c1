package vet

import (
	"go/token"
	"math"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

// A roll that comes up more often than this in each frame picks or flickers, and
// triggers nothing.
const mostOdds = 0.2

func checkChance(trace *flow.Trace, report func(mistake)) {
	for _, test := range trace.Tests {
		i := slices.IndexFunc(test.Holds, func(g *flow.Guard) bool { return g.Odds != 0 && g.Odds != 1 })
		if i < 0 || !test.InEachFrame() || !slices.Delete(slices.Clone(test.Holds), i, i+1).Repeat() {
			continue
		}
		roll := test.Holds[i]
		sides := slices.Concat(roll.Compare.Left, roll.Compare.Right)
		_, written, _ := roll.Compare.Node.Operation() // "for range roll" has no comparison of its own
		if test.IsLoop || written == token.ILLEGAL || !roll.Acts || roll.Odds > mostOdds || sides.Has(unsteady) {
			continue
		}
		m := mistake{
			frame: test.Frame, node: test.Site.Node, advice: "roll a float against 1 - pow(1-chance, 60*dt)" + keepsTuning, code: byFrames(test.Site, roll),
			symptom: "this chance is rolled in each frame, so it comes up more often at a higher frame rate",
		}
		if !math.IsNaN(roll.Odds) {
			m.advice = "roll a float against 1 - pow(" + decimal(1-roll.Odds) + ", 60*dt)" + keepsTuning
		}
		report(m)
	}
}

// byFrames fixes "rand.Float64() < chance".
func byFrames(site *flow.Site, guard *flow.Guard) string {
	left, operator, chance := guard.Compare.Node.Operation()
	if operator == token.ILLEGAL || !site.Node.Holds(chance) || !isPlainFloat(chance.Type()) || !guard.Compare.IsBelow() {
		return ""
	}
	roll, _ := site.SumOf(left)
	power := powerAt(site, "1-"+grouped(asFloat64(chance)))
	if power == "" || !roll.Has(flow.Random) || roll.Range() != (flow.Range{High: 1}) {
		return ""
	}
	return rewrite(site.Node, swapOf(chance, converted("1-"+power, float64Type, chance.Type())))
}
