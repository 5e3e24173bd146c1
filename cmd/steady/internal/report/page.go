package report

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageSource string

type section struct {
	Number            int
	Name, Source      string
	Remarks           []string
	Frames, Histogram template.HTML
}

// Page writes the report as one HTML file that loads nothing and runs no script.
// The entries must have been made to be drawn.
func Page(w io.Writer, entries []Entry) error {
	var sections []section
	for i := range entries {
		e := &entries[i]
		frames, err := e.framePlot()
		if err != nil {
			return err
		}
		histogram, err := e.histogram()
		if err != nil {
			return err
		}
		// No text of a file goes into a chart, so the charts need no escaping.
		sections = append(sections, section{i + 1, e.Name, e.source(), e.remarks(), template.HTML(frames), template.HTML(histogram)})
	}
	return template.Must(template.New("page").Parse(pageSource)).Execute(w, struct {
		Sections    []section
		Grid        [][]string
		Definitions string
	}{sections, grid(entries, 0), definitions})
}
