package report

import (
	"fmt"
	"slices"
)

// A measure is a figure that runs are compared by.
type measure struct {
	Heading   string
	unit      string
	of        func(*Entry) float64
	better    float64 // 1 if more is better, −1 if less is
	ofSamples bool    // a sampled log has it too
	// A lead is clear if the larger figure is over the smaller times ratio, plus margin.
	ratio, margin float64
}

var (
	average   = measure{Heading: "average fps", of: func(e *Entry) float64 { return e.FPS }, better: 1, ofSamples: true, ratio: 1.02}
	low       = measure{Heading: "1% low fps", of: func(e *Entry) float64 { return e.Low1 }, better: 1, ratio: 1.05}
	p99       = measure{Heading: "99th percentile", unit: " ms", of: func(e *Entry) float64 { return e.P99 }, better: -1, ratio: 1.05}
	longest   = measure{Heading: "longest", unit: " ms", of: func(e *Entry) float64 { return e.Max }, better: -1, ratio: 1.05}
	stallRate = measure{Heading: "stalls per minute", of: func(e *Entry) float64 { return e.perMinute(float64(e.Stalls)) }, better: -1, ratio: 1.25}
	frozen    = measure{Heading: "frozen per minute", unit: " ms", of: func(e *Entry) float64 { return e.perMinute(e.Frozen) }, better: -1, ratio: 1.25, margin: 30}

	measures = []measure{average, low, p99, longest, stallRate, frozen}
)

func (m measure) text(e *Entry) string { return fmt.Sprintf("%.2f%s", m.of(e), m.unit) }

func (m measure) figure(e *Entry) figure { return figure{m.Heading, m.text(e)} }

// lacks reports whether a run does not have the measure.
func (m measure) lacks(r *run) bool { return r.Sampled && !m.ofSamples }

// beats reports whether a is clearly better than b.
func (m measure) beats(a, b *run) bool {
	larger, smaller := m.of(&a.Entry), m.of(&b.Entry)
	if m.better < 0 {
		larger, smaller = smaller, larger
	}
	return !m.lacks(a) && !m.lacks(b) && larger > smaller*m.ratio+m.margin
}

// A score is a cell of the page's comparison.
type score struct {
	Heading, Text string
	IsBest        bool
}

// scores returns the run's row. A figure is best if it beats another compared run's,
// and none beats it.
func (r *run) scores() (scores []score) {
	for _, m := range measures {
		wins := slices.ContainsFunc(r.comparedWith, func(rival *run) bool { return m.beats(r, rival) })
		loses := slices.ContainsFunc(r.comparedWith, func(rival *run) bool { return m.beats(rival, r) })
		s := score{m.Heading, m.text(&r.Entry), wins && !loses}
		if m.lacks(r) {
			s.Text = unknown
		}
		scores = append(scores, s)
	}
	return scores
}
