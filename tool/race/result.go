package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/steady-go/steady/internal/table"
)

// A Result is how one snail finished.
type Result struct {
	Scene     string             `json:"scene"`
	Method    string             `json:"method"`
	Right     bool               `json:"right"`
	TargetFPS float64            `json:"target_fps"` // 0 for recorded frames
	Frames    int64              `json:"frames"`
	FPS       float64            `json:"fps"`
	GameTime  float64            `json:"game_time_s"`
	Dropped   float64            `json:"dropped_s"`
	Leap      float64            `json:"longest_leap"`
	Figures   map[string]float64 `json:"figures"`
	Caveat    string             `json:"caveat,omitempty"` // why a right method fell short
}

// Results returns the results of a race that has been run.
func (r *Race) Results() []Result {
	var results []Result
	for _, n := range r.Runners {
		result := Result{
			Scene: r.Scene.Name, Method: n.Method.Name, Right: n.Method.Right, TargetFPS: n.FPS,
			Frames: n.last.Index, FPS: n.measuredFPS(), GameTime: n.last.Time.Seconds(),
			Dropped: n.snail.Loop.Stats().Dropped.Seconds(), Leap: finite(n.snail.leap), Figures: map[string]float64{},
			Caveat: n.snail.Caveat(),
		}
		for i, heading := range r.Scene.Headings {
			result.Figures[heading] = finite(n.snail.Figures[i])
		}
		results = append(results, result)
	}
	return results
}

// finite keeps the figure of a method that blew up within what JSON can hold.
func finite(x float64) float64 {
	if math.IsNaN(x) {
		return math.MaxFloat64
	}
	return min(max(x, -math.MaxFloat64), math.MaxFloat64)
}

// Table returns the results of a race that has been run, as text.
func (r *Race) Table() string {
	rows := [][]string{append([]string{"method", "limit", "frames", "fps"}, r.Scene.Headings...)}
	if r.stalled {
		rows[0] = append(rows[0], "longest leap", "dropped")
	}
	for i, result := range r.Results() {
		row := []string{result.Method, r.Runners[i].Limit(), fmt.Sprint(result.Frames), fmt.Sprintf("%.1f", result.FPS)}
		for _, heading := range r.Scene.Headings {
			row = append(row, r.Scene.Format(result.Figures[heading]))
		}
		if r.stalled {
			row = append(row, r.Scene.Format(result.Leap), fmt.Sprintf("%.2f s", result.Dropped))
		}
		rows = append(rows, row)
	}
	if r.Scene.Strobe {
		return r.strobe() + "\n" + table.Format(1, rows)
	}
	return table.Format(1, rows)
}

// Format returns one of the scene's figures as text.
func (s *Scene) Format(x float64) string {
	switch {
	case math.Abs(x) >= 1e6:
		return fmt.Sprintf("%.2e", x)
	case s.Counts:
		return fmt.Sprintf("%.0f", x)
	}
	return strings.Replace(fmt.Sprintf("%.3f", x), "-0.000", "0.000", 1)
}

// Limit names the runner's frame rate.
func (n *Runner) Limit() string {
	if n.FPS == 0 {
		return "capture"
	}
	return fmt.Sprint(n.FPS, " fps")
}

// strobe shows where each snail was at each frame of the slowest, up to ten.
func (r *Race) strobe() string {
	slowest := slices.MinFunc(r.Runners, func(a, b *Runner) int { return cmp.Compare(len(a.trace), len(b.trace)) })
	moments := slowest.trace[:min(len(slowest.trace), 10)]
	rows := [][]string{{"place at", ""}}
	for _, moment := range moments {
		rows[0] = append(rows[0], fmt.Sprintf("%.2f s", moment.time.Seconds()))
	}
	for _, n := range r.Runners {
		row := []string{n.Method.Name, n.Limit()}
		for _, moment := range moments {
			nearest := slices.MinFunc(n.trace, func(a, b sample) int {
				return cmp.Compare((a.time - moment.time).Abs(), (b.time - moment.time).Abs())
			})
			row = append(row, r.Scene.Format(nearest.x))
		}
		rows = append(rows, row)
	}
	return table.Format(1, rows)
}
