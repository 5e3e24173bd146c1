package report

import (
	"fmt"
	"slices"
	"strings"
)

// verdicts returns some sentences for each group of compared runs, and one for the runs
// that are in no group.
func verdicts(runs []*run) (all [][]string) {
	var alone []*run
	for _, r := range runs {
		switch {
		case len(r.comparedWith) < 2:
			alone = append(alone, r)
		case r.comparedWith[0] == r:
			all = append(all, verdict(r.comparedWith))
		}
	}
	if alone != nil && runs[0].File != runs[len(runs)-1].File {
		all = append(all, []string{
			fmt.Sprintf("Not compared: %s.", list(alone, (*run).String)),
			fmt.Sprintf("To be compared, a run needs %d frames, and must be the longest stream of a program that another file has too.", fewFrames),
		})
	}
	return all
}

// verdict says which of some runs is the smoothest, and which the fastest.
func verdict(runs []*run) []string {
	sentences := []string{fmt.Sprintf("Compared: %s.", list(runs, (*run).String))}
	whole := slices.DeleteFunc(slices.Clone(runs), frozen.lacks)
	if len(whole) > 1 {
		sentences = append(sentences, winner(whole, "smoothest", isSmoother, frozen, stallRate, low))
	}
	if len(whole) > 2 {
		isRougher := func(a, b *run) bool { return isSmoother(b, a) }
		sentences = append(sentences, winner(whole, "least smooth", isRougher, frozen, stallRate, low))
	}
	if len(whole) < len(runs) {
		sentences = append(sentences, "A sampled log does not show how smooth its run is.")
	}
	return append(sentences, winner(runs, "fastest", average.beats, average))
}

// isSmoother goes by frozen time first: no frame rate makes up for a freeze. If that
// is about equal, a must lead in stalls or in the 1% low, and trail in neither.
func isSmoother(a, b *run) bool {
	if frozen.beats(a, b) || frozen.beats(b, a) {
		return frozen.beats(a, b)
	}
	return (stallRate.beats(a, b) || low.beats(a, b)) && !stallRate.beats(b, a) && !low.beats(b, a)
}

// winner names the run that beats all others, with the figures that it was judged by.
func winner(runs []*run, title string, beats func(a, b *run) bool, reasons ...measure) string {
	for i, r := range runs {
		others := slices.Delete(slices.Clone(runs), i, i+1)
		if slices.ContainsFunc(others, func(other *run) bool { return !beats(r, other) }) {
			continue
		}
		var figures []string
		for _, m := range reasons {
			theirs := list(others, func(other *run) string { return m.text(&other.Entry) })
			figures = append(figures, fmt.Sprintf("%s %s against %s", m.Heading, m.text(&r.Entry), theirs))
		}
		return fmt.Sprintf("The %s is run %d, %s: %s.", title, r.Number, r.FileName, strings.Join(figures, "; "))
	}
	return fmt.Sprintf("None is clearly the %s.", title)
}

// list returns a text for each run, as in "a, b and c".
func list(runs []*run, text func(*run) string) string {
	var all []string
	for _, r := range runs {
		all = append(all, text(r))
	}
	last := len(all) - 1
	return strings.TrimPrefix(strings.Join(all[:last], ", ")+" and "+all[last], " and ")
}
