// Package table lays out text in columns.
package table

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format returns rows as lines of aligned columns. The first left columns are
// aligned left and the rest, which hold figures, right. Cells go through Plain.
func Format(left int, rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(Plain(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = Plain(cell)
			pad := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
			if i < left {
				cells[i] = cell + pad
			} else {
				cells[i] = pad + cell
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}

// Plain returns s with all that a terminal would act on, and not show, written
// as a Go escape.
func Plain(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
