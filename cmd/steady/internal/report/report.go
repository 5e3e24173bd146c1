// Package report presents the summaries of captures as a table, as JSON and as
// a page.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/internal/table"
)

// An Entry is one stream in a report. It marshals to the report's JSON.
type Entry struct {
	Name      string   `json:"name"`
	File      string   `json:"file"`
	Format    string   `json:"format"`
	ProcessID string   `json:"process_id,omitempty"`
	SwapChain string   `json:"swap_chain,omitempty"`
	Sampled   bool     `json:"sampled"`
	Notes     []string `json:"notes"`

	Frames  int     `json:"frames"`
	Seconds float64 `json:"duration_s"`
	FPS     float64 `json:"avg_fps"`
	P50     float64 `json:"p50_ms"`
	P95     float64 `json:"p95_ms"`
	P99     float64 `json:"p99_ms"`
	P999    float64 `json:"p99_9_ms"`
	Max     float64 `json:"max_ms"`
	Low1    float64 `json:"low_1_fps"`
	Low01   float64 `json:"low_0_1_fps"`

	Stalls        int     `json:"stalls"`
	LongestStalls []stall `json:"longest_stalls"`
	RefreshRate   float64 `json:"refresh_hz"`
	Budget        float64 `json:"budget_ms"`
	OverBudget    int     `json:"over_budget"`
	FarOver       int     `json:"far_over_budget"`

	TickRate      float64  `json:"tick_rate"`
	TicksPerFrame [4]int   `json:"frames_by_ticks"`
	MostTicks     int      `json:"most_ticks"`
	Dropped       float64  `json:"dropped_ms"`
	Raw           evenness `json:"raw"`
	Smoothed      evenness `json:"smoothed"`

	// Failures are the thresholds that the stream is past.
	Failures []string `json:"failures"`

	charts *charts
}

type stall struct {
	At     float64 `json:"at_s"`
	Length float64 `json:"ms"`
}

type evenness struct {
	Wobble float64 `json:"wobble_ms"`
	OddPct float64 `json:"odd_frames_pct"`
}

// Millis returns d in milliseconds.
func Millis(d time.Duration) float64 { return float64(d) / 1e6 }

// NewEntry analyses a stream. With drawn set, it also keeps what [Page] needs,
// which is far less than the frames.
func NewEntry(file, name string, stream *capture.Stream, o capture.Options, drawn bool) (Entry, error) {
	s, err := capture.Analyze(stream, o)
	if err != nil {
		return Entry{}, err
	}
	e := Entry{
		Name: name, File: file, Format: string(stream.Format), ProcessID: stream.ProcessID, SwapChain: stream.SwapChain,
		Sampled: stream.SampleEvery > 0, Notes: append([]string{}, stream.Notes...),
		Frames: s.Frames, Seconds: s.Duration.Seconds(), FPS: s.FPS, Low1: s.Low1, Low01: s.Low01,
		P50: Millis(s.P50), P95: Millis(s.P95), P99: Millis(s.P99), P999: Millis(s.P999), Max: Millis(s.Max),
		Stalls: s.Stalls, LongestStalls: []stall{}, RefreshRate: s.RefreshRate,
		Budget: Millis(s.Budget), OverBudget: s.OverBudget, FarOver: s.FarOver,
		TickRate: s.TickRate, TicksPerFrame: s.TicksPerFrame, MostTicks: s.MostTicks, Dropped: Millis(s.Dropped),
		Raw:      evenness{Millis(s.Raw.Wobble), 100 * s.Raw.OddFrames},
		Smoothed: evenness{Millis(s.Smoothed.Wobble), 100 * s.Smoothed.OddFrames},
		Failures: []string{},
	}
	for _, st := range s.LongestStalls {
		e.LongestStalls = append(e.LongestStalls, stall{st.At.Seconds(), Millis(st.Length)})
	}
	if drawn {
		e.charts = newCharts(stream.Frames, &s)
	}
	return e, nil
}

// definitions says what the figures mean.
const definitions = `Average fps is frames over their total time. A 1% low is the same over the longest
1% of frames. A stall is over 2.5 times as long as the frames before it, and
10 ms longer. Wobble is the median change of delta from frame to frame.
Odd frames run other than the commonest number of ticks.`

// figures returns the entry's figures, each as a label and a value.
func (e *Entry) figures() [][2]string {
	ms := func(x float64) string { return fmt.Sprintf("%.2f ms", x) }
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(e.Frames)) }
	refresh, frames := "none found", fmt.Sprint(e.Frames)
	if e.RefreshRate > 0 {
		refresh = fmt.Sprintf("%.2f Hz", e.RefreshRate)
	}
	if e.Sampled {
		frames += " samples"
	}
	return [][2]string{
		{"frames", frames}, {"duration", fmt.Sprintf("%.2f s", e.Seconds)},
		{"average fps", fmt.Sprintf("%.2f", e.FPS)},
		{"1% low fps", fmt.Sprintf("%.2f", e.Low1)}, {"0.1% low fps", fmt.Sprintf("%.2f", e.Low01)},
		{"median", ms(e.P50)}, {"95th percentile", ms(e.P95)}, {"99th percentile", ms(e.P99)},
		{"99.9th percentile", ms(e.P999)}, {"longest", ms(e.Max)}, {"stalls", fmt.Sprint(e.Stalls)},
		{"likely refresh rate", refresh}, {"budget", ms(e.Budget)},
		{"over budget", share(e.OverBudget)}, {"over by half", share(e.FarOver)},
		{"tick rate", fmt.Sprint(e.TickRate, " Hz")},
		{"frames with 0 ticks", share(e.TicksPerFrame[0])}, {"with 1", share(e.TicksPerFrame[1])},
		{"with 2", share(e.TicksPerFrame[2])}, {"with more", share(e.TicksPerFrame[3])},
		{"most in a frame", fmt.Sprint(e.MostTicks)}, {"time dropped", ms(e.Dropped)},
		{"wobble, then smoothed", fmt.Sprintf("%.3f → %.3f ms", e.Raw.Wobble, e.Smoothed.Wobble)},
		{"odd frames, then smoothed", fmt.Sprintf("%.1f → %.1f%%", e.Raw.OddPct, e.Smoothed.OddPct)},
	}
}

// remarks returns the sentences that go with the entry's figures.
func (e *Entry) remarks() []string {
	remarks := slices.Clone(e.Notes)
	if e.Stalls > 0 {
		longest := slices.SortedStableFunc(slices.Values(e.LongestStalls), func(a, b stall) int { return cmp.Compare(b.Length, a.Length) })
		var list []string
		for _, s := range longest[:min(len(longest), 5)] {
			list = append(list, fmt.Sprintf("%.0f ms at %.2f s", s.Length, s.At))
		}
		remarks = append(remarks, "Longest stalls: "+strings.Join(list, ", ")+".")
	}
	for _, failure := range e.Failures {
		remarks = append(remarks, "FAILED: "+failure+".")
	}
	return remarks
}

// grid returns the entries side by side, below a row of their numbers and names.
func grid(entries []Entry, first int) [][]string {
	rows := [][]string{{""}}
	for i := range entries {
		rows[0] = append(rows[0], fmt.Sprintf("%d. %.24s", first+i+1, entries[i].Name))
		for j, figure := range entries[i].figures() {
			if i == 0 {
				rows = append(rows, []string{figure[0]})
			}
			rows[j+1] = append(rows[j+1], figure[1])
		}
	}
	return rows
}

// source says where the entry's frames came from.
func (e *Entry) source() string {
	source := fmt.Sprintf("%s (%s)", e.File, e.Format)
	if e.ProcessID != "" {
		source += ", process " + e.ProcessID
	}
	if e.SwapChain != "" {
		source += ", swap chain " + e.SwapChain
	}
	return source
}

// Text returns the report for a terminal.
func Text(entries []Entry) string {
	const across = 4
	var out strings.Builder
	for first := 0; first < len(entries); first += across {
		some := entries[first:min(first+across, len(entries))]
		out.WriteString(table.Format(1, grid(some, first)))
		for i := range some {
			fmt.Fprintf(&out, "\n%d. %s\n", first+i+1, table.Plain(some[i].Name+", from "+some[i].source()))
			for _, remark := range some[i].remarks() {
				fmt.Fprintf(&out, "   %s\n", table.Plain(remark))
			}
		}
		out.WriteString("\n")
	}
	return out.String() + definitions + "\n"
}
