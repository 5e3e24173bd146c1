package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
)

//go:embed page.html
var pageSource string

const maxDrawn = 64

// A section is a run as the page shows it.
type section struct {
	*run
	Source       string
	Remarks      []string
	Scores       []score
	Figures      []figure
	Line, Spread string
	Across       []mark
	BudgetAt     float64
	CloseUps     []closeUp
}

// Page writes the report as one HTML file that loads nothing and runs no script.
// The entries must have been made to be drawn.
func Page(w io.Writer, entries []Entry) error {
	main, brief := splitShortStreams(entries)
	if len(main) > maxDrawn {
		return fmt.Errorf("--html draws up to %d streams; pick some with --process", maxDrawn)
	}
	runs, s := groupRuns(main, shortNames(entries)), newScale(main)
	page := struct {
		Runs                    []section
		Measures                []measure
		Scale                   *scale
		Verdicts                [][]string
		Brief                   []string
		Definitions, BriefTitle string
		HasFailedBrief          bool
	}{
		Measures: measures, Scale: s, Verdicts: verdicts(runs), Definitions: definitions,
		BriefTitle: fmt.Sprintf("%s with under %d frames", count(len(brief), "stream"), fewFrames),
	}
	for _, r := range runs {
		page.Runs = append(page.Runs, section{
			run: r, Source: r.source(), Remarks: r.remarks(), Scores: r.scores(),
			Figures: slices.DeleteFunc(r.figures(), func(f figure) bool { return f.Value == unknown }),
			Line:    s.line(&r.Entry), Spread: s.spread(r.stream.Frames), Across: r.timeAxis(), BudgetAt: s.up(r.Budget), CloseUps: r.closeUps(s),
		})
	}
	for _, e := range brief {
		page.Brief, page.HasFailedBrief = append(page.Brief, e.oneLine()), page.HasFailedBrief || len(e.Failures) > 0
	}
	return template.Must(template.New("page").Parse(pageSource)).Execute(w, page)
}
