package capture_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

// rows returns a header and a line for each number below n.
func rows(header string, n int, row func(i int) string) string {
	lines := []string{header}
	for i := range n {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n") + "\n"
}

// clock returns the time of day, some milliseconds after five seconds to midnight.
func clock(layout string, milliseconds int) string {
	return time.Date(2025, 1, 31, 23, 59, 55, milliseconds*1e6, time.UTC).Format(layout)
}

// Each log has 11 samples, a second apart, that go from 50 to 150 fps.
func TestSamplesAreNeverTakenForFrames(t *testing.T) {
	fps := func(i int) float64 { return float64(50 + 10*i) }
	const day = "02-01-2006 15:04:05"
	afterburner := func(columns string) string {
		return "00, 31-01-2025 23:59:54, Hardware monitoring log v1.6\n01, 31-01-2025 23:59:54, A card\n02, 31-01-2025 23:59:54, " + columns +
			"\n03, 31-01-2025 23:59:54, 0, \xb0C, 0.000, 100.000, 10\n80, 31-01-2025 23:59:54, 40.000, N/A, N/A"
	}
	for name, text := range map[string]string{
		"Afterburner": rows(afterburner("Heat, Framerate, Frametime"), 11, func(i int) string {
			return fmt.Sprintf("80, %s, 40.000, %.3f, 33.000", clock(day, 1000*i), fps(i))
		}),
		"Afterburner with no Frametime": rows(afterburner("Heat, Framerate"), 11, func(i int) string {
			return fmt.Sprintf("80, %s, 40.000, %.3f", clock(day, 1000*i), fps(i))
		}),
		"Afterburner with no title": rows("02, 31-01-2025 23:59:54, Framerate", 11, func(i int) string {
			return fmt.Sprintf("80, %s, %.3f", clock(day, 1000*i), fps(i))
		}),
		"MangoHud": rows("fps,frametime,elapsed", 11, func(i int) string { return fmt.Sprintf("%v,%.4f,%d000000000", fps(i), 1000/fps(i), i+1) }),
		"a table with times of day": rows("Time,Frame Time [ms]", 11, func(i int) string {
			return fmt.Sprintf("%s,%.4f", clock("15:04:05.000", 1000*i), 1000/fps(i))
		}),
		"a table with a clock of no unit": rows("timestamp,dt_ms", 11, func(i int) string { return fmt.Sprintf("%d,%.4f", 1000*i, 1000/fps(i)) }),
	} {
		for _, saving := range []string{"as it is", "BOM", "CRLF", "semicolons", "tabs", "lower case", "blank rows", "quotes", "no last newline"} {
			s := read(t, savings[saving](text), 0)[0]
			got, what := analyze(t, &s, capture.Options{}), name+", "+saving
			check.Says(t, fmt.Sprint(s.Notes), "sampled", "invisible")
			check.Equal(t, what, fmt.Sprint(got.Frames, s.SampleEvery, got.Duration), "11 1s 10s")
			want := 89.076 // 11 frames in 1/50 + 1/60 + … + 1/150 s
			if strings.HasPrefix(name, "Afterburner") {
				want = 100 // it counts the frames of each second
			}
			check.Near(t, what+": FPS", got.FPS, want, 0.01)
			check.Equal(t, what+": what only frames tell", got.RefreshRate+got.Low1+float64(got.Stalls+got.OverBudget+got.MostTicks), 0)
		}
	}
}

func TestSampledFramesAverageByTheirTimesAndCountedRatesByThemselves(t *testing.T) {
	for header, c := range map[string]struct {
		cells [2]string
		want  float64
	}{
		"fps,frametime,elapsed":    {[2]string{"1000,1", "250,4"}, 400},
		"fps,frametime_ms,time_ns": {[2]string{"1000,1", "250,4"}, 400},
		"framerate,dt_ms,time_ns":  {[2]string{"500,1", "400,4"}, 450},
	} {
		s := read(t, rows(header, 100, func(i int) string { return fmt.Sprintf("%s,%d00000000", c.cells[i%2], i+1) }), 0)[0]
		check.Equal(t, header, s.SampleEvery, 100*ms)
		check.Near(t, header, analyze(t, &s, capture.Options{}).FPS, c.want, 1e-9)
	}
}

func TestALogOfEveryFrameIsNotSampled(t *testing.T) {
	for name, text := range map[string]string{
		"whole seconds": rows("time,dt_ms", 70, func(i int) string { return clock("15:04:05", 990+16*i) + ",16" }),
		"with a pause":  rows("fps,frametime,elapsed", 100, func(i int) string { return fmt.Sprintf("62.5,16,%d000000", 16*i+i/50*9000) }),
		"microseconds":  rows("time,dt_ms", 100, func(i int) string { return fmt.Sprintf("%d,16", 16000*i) }),
		"no moments":    rows("time,dt_ms", 100, func(int) string { return "night,16" }),
	} {
		check.Equal(t, name, read(t, text, 0)[0].SampleEvery, 0)
	}
	check.Says(t, read(t, "fps,frametime\n60,16.6\n60,16.6\n", 0)[0].Notes[0], "no clock")
}
