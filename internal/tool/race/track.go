package race

import (
	"fmt"
	"strings"

	"github.com/steady-go/steady/internal/table"
)

const snailArt = `_@_/"`

// Tracks returns one line for each snail as it is now, at most width columns
// wide. It is safe to call during Run.
func (r *Race) Tracks(width int, color bool) []string {
	var rows [][]string
	for _, n := range r.Runners {
		rows = append(rows, []string{n.Method.Name, n.Limit()})
	}
	lines := strings.Split(table.Format(1, rows), "\n")[:len(rows)]
	for i, n := range r.Runners {
		label := []rune(lines[i] + " ")
		columns := width - len(label) - len(snailArt) - 1
		if columns < 10 {
			label, columns = nil, max(width-len(snailArt)-1, 0)
		}
		track := r.track(n.X(), columns)
		if color {
			track = fmt.Sprintf("\x1b[%dm%s\x1b[0m", map[bool]int{true: 32, false: 33}[n.Method.Right], track)
		}
		lines[i] = string(label) + track
	}
	return lines
}

// track draws a snail at x, with its trail and the scene's mark.
func (r *Race) track(x float64, columns int) string {
	column := func(x float64) int {
		return int(min(max((finite(x)-r.Scene.Low)/(r.Scene.High-r.Scene.Low), 0), 1) * float64(columns))
	}
	line := []byte(strings.Repeat(".", column(x)) + snailArt + strings.Repeat(" ", columns-column(x)+1))
	if at := column(r.Scene.Mark) + len(snailArt); r.Scene.Mark != 0 && (line[at] == ' ' || line[at] == '.') {
		line[at] = '|'
	}
	if x > r.Scene.High*1.001 {
		line[len(line)-1] = '>'
	}
	return string(line)
}
