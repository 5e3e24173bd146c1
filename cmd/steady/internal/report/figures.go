package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// definitions says what the figures mean.
const definitions = `Average fps is frames over their total time. A 1% low is the same over the longest
1% of frames. A stall is over 2.5 times as long as the frames before it, and
10 ms longer. Frozen time is what frames take beyond 40 ms each. A frame is over
budget if a player could notice it: it is half as long again, or the frames
around it are too long as well. Wobble is the median change of delta from frame
to frame. Odd frames run other than the commonest number of ticks.`

// unknown stands for a figure that samples cannot give.
const unknown = "-"

// A figure is a row of the table.
type figure struct{ Label, Value string }

func ms(x float64) string { return fmt.Sprintf("%.2f ms", x) }

func (e *Entry) percent(frames int) float64 { return 100 * float64(frames) / float64(e.Frames) }

func (e *Entry) perMinute(x float64) float64 { return 60 * x / max(e.Seconds, 1e-9) }

func (e *Entry) figures() []figure {
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, e.percent(n)) }
	refresh := "none found"
	if e.RefreshRate > 0 {
		refresh = fmt.Sprintf("%.2f Hz", e.RefreshRate)
	}
	figures := []figure{
		{"frames", fmt.Sprint(e.Frames)}, {"duration", fmt.Sprintf("%.2f s", e.Seconds)},
		average.figure(e), low.figure(e), {"0.1% low fps", fmt.Sprintf("%.2f", e.Low01)},
		{"median", ms(e.P50)}, {"95th percentile", ms(e.P95)}, p99.figure(e),
		{"99.9th percentile", ms(e.P999)}, longest.figure(e),
		{"stalls", fmt.Sprint(e.Stalls)}, stallRate.figure(e), frozen.figure(e),
		{"likely refresh rate", refresh}, {"budget", ms(e.Budget)},
		{"over budget", share(e.OverBudget)}, {"over by half", share(e.FarOver)},
		{"tick rate", fmt.Sprint(e.TickRate, " Hz")},
		{"frames with 0 ticks", share(e.TicksPerFrame[0])}, {"with 1", share(e.TicksPerFrame[1])},
		{"with 2", share(e.TicksPerFrame[2])}, {"with more", share(e.TicksPerFrame[3])},
		{"most in a frame", fmt.Sprint(e.MostTicks)}, {"time dropped", ms(e.Dropped)},
		{"wobble, then smoothed", fmt.Sprintf("%.3f → %.3f ms", e.Raw.Wobble, e.Smoothed.Wobble)},
		{"odd frames, then smoothed", fmt.Sprintf("%.1f → %.1f%%", e.Raw.OddPct, e.Smoothed.OddPct)},
	}
	if !e.Sampled {
		return figures
	}
	for i, f := range figures {
		switch f.Label {
		case "duration", "average fps":
		case "frames":
			figures[i].Value += " samples"
		case "median", "longest":
			figures[i].Value += " sample"
		default:
			figures[i].Value = unknown
		}
	}
	return figures
}

// remarks returns the sentences that go with the entry's figures.
func (e *Entry) remarks() []string {
	remarks := slices.Clone(e.Notes)
	for _, failure := range e.Failures {
		remarks = append(remarks, "FAILED: "+failure+".")
	}
	return remarks
}

// worstStalls returns the entry's longest stalls, the longest first.
func (e *Entry) worstStalls() []stall {
	return slices.SortedStableFunc(slices.Values(e.LongestStalls), func(a, b stall) int { return cmp.Compare(b.Length, a.Length) })
}

// oneLine sums up a stream that is too short to compare.
func (e *Entry) oneLine() string {
	sum := fmt.Sprintf("%s, from %s: %s in %.2f s, the longest %s.", e.Name, e.source(), count(e.Frames, "frame"), e.Seconds, ms(e.Max))
	return strings.Join(append([]string{sum}, e.remarks()...), " ")
}

// count returns a number of things, such as "1 frame" or "2 frames".
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprint(n, " ", thing, "s")
}
