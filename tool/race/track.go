package race

import (
	"fmt"
	"strings"

	"github.com/steady-go/steady/internal/table"
)

const snailArt = `_@_/"`

// Tracks returns one line for each snail or player as it is now, at most width columns
// wide. It is safe to call during Run.
func (r *Race) Tracks(width int, color bool) []string {
	var rows [][]string
	players := []string{""}
	if r.Scene.Picture == Players {
		players = []string{", you", ", the other"}
	}
	for _, n := range r.Runners {
		for _, player := range players {
			rows = append(rows, []string{n.Method.Name + player, n.Limit()})
		}
	}
	lines := strings.Split(table.Format(1, rows), "\n")[:len(rows)]
	for i := range lines {
		n := r.Runners[i/len(players)]
		label := []rune(lines[i] + " ")
		columns := width - len(label) - len(snailArt) - 1
		if columns < 10 {
			label, columns = nil, max(width-len(snailArt)-1, 0)
		}
		track := r.track(n.place(i%len(players)), columns)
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
		return int(r.Scene.Along(x) * float64(columns))
	}
	line := []byte(strings.Repeat(".", column(x)) + snailArt + strings.Repeat(" ", columns-column(x)+1))
	if at := column(r.Scene.Mark) + len(snailArt); r.Scene.Mark != 0 && (line[at] == ' ' || line[at] == '.') {
		line[at] = '|'
	}
	switch r.Scene.Beyond(x) {
	case 1:
		line[len(line)-1] = '>'
	case -1:
		line[0] = '<'
	}
	return string(line)
}

// Along returns how far along the track a place is drawn, from 0 to 1.
func (s *Scene) Along(x float64) float64 { return min(max((finite(x)-s.Low)/(s.High-s.Low), 0), 1) }

// Beyond returns 1 for a place past the end of the track, −1 for one before its start,
// and otherwise 0.
func (s *Scene) Beyond(x float64) int {
	slack := (s.High - s.Low) / 1000
	switch {
	case finite(x) > s.High+slack:
		return 1
	case x < s.Low-slack:
		return -1
	}
	return 0
}
