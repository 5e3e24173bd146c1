package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/cmd/steady/internal/report"
)

type reportFlags struct {
	captureFlags
	options capture.Options
	html    string
	asJSON  bool

	maxP99, maxFrame time.Duration
	minFPS, minLow   float64
	maxStalls        int
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Show why a capture of frame times stutters",
		Long: `Sum up captures of frame times, side by side. A FILE is from steady,
PresentMon, OCAT, CapFrameX, FrameView, MangoHud, FRAPS or MSI Afterburner, or
has one frame time on each line; - is standard input. The exit status is 1 if
any stream is past a threshold.

It gives percentiles, lows, stalls, the likely refresh rate, and what a tick
rate and smoothing would do on those frames. "go doc capture.Summary" defines
each figure. A stream of under 30 frames gets one line. A sampled log has no
stalls, lows, budget, refresh rate or ticks: they are 0 in JSON, and --min-fps
is the only threshold that it accepts. --process applies to the files that have
that process.

--html writes one self-contained page of up to 64 streams. It adds a chart of
each, and its 100 longest stalls with their times, their lines in the file and
the frames around them.

Given several files, it says which run is the smoothest and which the fastest:

  - A program is compared with the same program in the other files, by its
    longest stream in each. Files of one program each are compared even if the
    names all differ or are missing; --process reduces a file to one program.
  - A run is smoother if the other has a quarter more frozen time per minute,
    and 30 ms on top. Frozen time is what frames take beyond 40 ms each.
  - Failing that, it is smoother if it leads in stalls per minute (by a quarter)
    or in the 1% low (by 5%), and trails in neither.
  - A run is faster if its average is over 2% higher.

The JSON is an array with an object for each stream. Among its keys are name,
frames, avg_fps, p50_ms, p99_ms, max_ms, low_1_fps, stalls, longest_stalls,
frozen_ms, refresh_hz, sampled, generated_frames and failures.`,
		Example: `  steady report capture.csv
  steady report before.csv after.csv --html report.html
  steady report presentmon.csv --process game.exe --max-p99 20ms`,
		Args: files(1, math.MaxInt),
		RunE: f.run,
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.Float64Var(&f.options.TickRate, "tick-rate", 60, "the tick `rate` to try on the frames")
	flags.Var(millis{&f.options.Budget}, "budget", "how long a frame may take (default the display's interval, or 1/60 s)")
	flags.StringVar(&f.html, "html", "", "also write a page with charts to this `file`")
	flags.BoolVar(&f.asJSON, "json", false, "print the streams as JSON")
	flags.Var(millis{&f.maxP99}, "max-p99", "fail if the 99th percentile is longer, such as 20ms")
	flags.Var(millis{&f.maxFrame}, "max-frame", "fail if any frame is longer")
	flags.IntVar(&f.maxStalls, "max-stalls", 0, "fail if there are more stalls than this `number`")
	flags.Float64Var(&f.minFPS, "min-fps", 0, "fail if the average is under this `fps`")
	flags.Float64Var(&f.minLow, "min-low", 0, "fail if the 1% low is under this `fps`")
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, names []string) error {
	if err := cmp.Or(
		inRange("tick-rate", f.options.TickRate, 0.001, 100000), inRange("max-stalls", f.maxStalls, 0, 1e9),
		inRange("min-fps", f.minFPS, 0, 100000), inRange("min-low", f.minLow, 0, 100000), f.checkPage(names),
	); err != nil {
		return err
	}
	if !cmd.Flags().Changed("max-stalls") {
		f.maxStalls = math.MaxInt
	}
	entries, err := f.entries(cmd, names)
	if err != nil {
		return err
	}
	var verdict error
	for i := range entries {
		if err := f.judge(&entries[i]); err != nil {
			return err
		}
		if len(entries[i].Failures) > 0 {
			verdict = errFound
		}
	}
	if f.html != "" {
		var page bytes.Buffer
		if err := report.Page(&page, entries); err != nil {
			return err
		}
		if err := os.WriteFile(f.html, page.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return cmp.Or(show(cmd, f.asJSON, entries, report.Text(entries)), verdict)
}

// entries analyses the files. --process picks from those that have it, and some file must.
func (f *reportFlags) entries(cmd *cobra.Command, names []string) (entries []report.Entry, err error) {
	var noMatch error
	matched := false
	for _, name := range names {
		all, err := f.read(cmd, name)
		if err != nil {
			return nil, err
		}
		streams, err := f.pick(name, all)
		if err != nil {
			streams, noMatch = all, cmp.Or(noMatch, err)
			all[0].Notes = append(all[0].Notes, fmt.Sprintf("This file has no process %q, so all of it is shown.", f.process))
		}
		for i := range streams {
			matched = matched || isProcess(&streams[i], f.process)
			entry, err := report.NewEntry(name, cmp.Or(streams[i].Application, filepath.Base(name)), &streams[i], f.options, f.html != "")
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry)
		}
	}
	if !matched && noMatch != nil {
		return nil, noMatch
	}
	return entries, nil
}

// checkPage keeps "--html a.csv b.csv" from writing over a capture.
func (f *reportFlags) checkPage(names []string) error {
	page, err := os.Stat(f.html)
	if err != nil {
		return nil //nolint:nilerr // there is nothing to write over
	}
	isCapture := slices.Contains([]string{".csv", ".tsv", ".txt", ".log", ".hml", ".json"}, strings.ToLower(filepath.Ext(f.html)))
	for _, name := range names {
		if file, err := os.Stat(name); isCapture || err == nil && os.SameFile(file, page) {
			return fmt.Errorf("--html %s would write over a capture; name the page, such as --html report.html", f.html)
		}
	}
	return nil
}

// judge notes the thresholds that an entry is past.
func (f *reportFlags) judge(e *report.Entry) error {
	if e.Sampled && (f.maxP99 > 0 || f.maxFrame > 0 || f.maxStalls != math.MaxInt || f.minLow > 0) {
		return fmt.Errorf("%s: this log has only samples, so only --min-fps can judge it; record every frame", e.File)
	}
	fail := func(past bool, text string) {
		if past {
			e.Failures = append(e.Failures, text)
		}
	}
	fail(f.maxP99 > 0 && e.P99 > report.Millis(f.maxP99), fmt.Sprintf("the 99th percentile, %v ms, is over --max-p99 %v", e.P99, f.maxP99))
	fail(f.maxFrame > 0 && e.Max > report.Millis(f.maxFrame), fmt.Sprintf("the longest frame, %v ms, is over --max-frame %v", e.Max, f.maxFrame))
	fail(e.Stalls > f.maxStalls, fmt.Sprintf("the number of stalls, %d, is over --max-stalls %d", e.Stalls, f.maxStalls))
	fail(e.FPS < f.minFPS, fmt.Sprintf("the average, %.3f fps, is under --min-fps %v", e.FPS, f.minFPS))
	fail(e.Low1 < f.minLow, fmt.Sprintf("the 1%% low, %.3f fps, is under --min-low %v", e.Low1, f.minLow))
	return nil
}
