package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/steady-go/steady/internal/table"
)

// Text returns the report for a terminal.
func Text(entries []Entry) string {
	const across = 4
	var out strings.Builder
	main, brief := splitShortStreams(entries)
	files := shortNames(entries)
	for first := 0; first < len(main); first += across {
		some := main[first:min(first+across, len(main))]
		out.WriteString(table.Format(1, grid(some, first, files)))
		for i := range some {
			fmt.Fprintf(&out, "\n%d. %s\n", first+i+1, table.Plain(some[i].Name+", from "+some[i].source()))
			for _, remark := range slices.Concat(some[i].stallList(), some[i].remarks()) {
				fmt.Fprintf(&out, "   %s\n", table.Plain(remark))
			}
		}
		out.WriteString("\n")
	}
	if brief != nil {
		fmt.Fprintf(&out, "With under %d frames:\n", fewFrames)
		for i := range brief {
			fmt.Fprintf(&out, "   %s\n", table.Plain(brief[i].oneLine()))
		}
		out.WriteString("\n")
	}
	for _, verdict := range verdicts(groupRuns(main, files)) {
		for _, sentence := range verdict {
			out.WriteString(table.Plain(sentence) + "\n")
		}
		out.WriteString("\n")
	}
	return out.String() + definitions + "\n"
}

// grid returns the entries side by side, below their numbers, files and programs.
func grid(entries []Entry, first int, files map[string]string) [][]string {
	const width = 24
	rows := [][]string{{""}, {""}}
	for i := range entries {
		file := []rune(files[entries[i].File])
		if len(file) > width { // both ends tell files apart
			file = slices.Concat(file[:width/2], []rune("…"), file[len(file)-width/2+1:])
		}
		rows[0] = append(rows[0], fmt.Sprintf("%d. %s", first+i+1, string(file)))
		rows[1] = append(rows[1], fmt.Sprintf("%.*s", width, entries[i].program()))
		for j, f := range entries[i].figures() {
			if i == 0 {
				rows = append(rows, []string{f.Label})
			}
			rows[j+2] = append(rows[j+2], f.Value)
		}
	}
	return slices.DeleteFunc(rows, func(row []string) bool {
		return !slices.ContainsFunc(row[1:], func(cell string) bool { return cell != "" && cell != unknown })
	})
}

// stallList returns a sentence that names the longest stalls, if there are any.
func (e *Entry) stallList() []string {
	var list []string
	for _, s := range e.worstStalls()[:min(len(e.LongestStalls), 5)] {
		list = append(list, s.String())
	}
	if list == nil {
		return nil
	}
	if more := e.Stalls - len(list); more > 0 {
		list = append(list, fmt.Sprintf("and %d more", more))
	}
	return []string{"Longest stalls: " + strings.Join(list, ", ") + "."}
}
