package capture_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

const us = time.Microsecond

// Every sample holds these frames.
var want = []time.Duration{16250 * us, 17500 * us, 1250125 * us, 16125 * us}

var samples = map[string]struct {
	format capture.Format
	text   string
}{
	"steady": {capture.Steady, `frame,delta_ms,work_ms,wait_ms,ticks,dropped_ms
1,16.250000,4.000000,12.250000,,0.000000
2,17.500000,4.000000,13.500000,2,0.000000
3,1250.125000,1250.125000,0.000000,15,1000.125000
4,16.125000,4.000000,12.125000,1,0.000000
`},
	"PresentMon": {capture.PresentMon, `Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange,MsFlipDelay
snäil🐌.exe,7,0xA,16.2500,16.6000,NA
other.exe,8,0xB,5.0000,NA,NA
snäil🐌.exe,7,0xA,17.5000,NA,NA
snäil🐌.exe,7,0xC,9.0000,9.0000,NA
snäil🐌.exe,7,0xA,NA,NA,NA
snäil🐌.exe,7,0xA,1250.1250,1250.0000,NA
snäil🐌.exe,7,0xA,16.1250,16.6000,NA
`},
	"PresentMon 2": {capture.PresentMon, `Application,ProcessID,SwapChainAddress,FrameTime,DisplayedTime,AnimationError
a.exe,7,0xA,16.25,16.6,NA
a.exe,7,0xA,17.5,NA,NA
a.exe,7,0xA,1250.125,1250,NA
a.exe,7,0xA,16.125,16.6,NA
`},
	"CapFrameX and OCAT": {capture.PresentMon, `//GameName=Snail
//Comment=frametime, at last
Application,ProcessID,SwapChainAddress,Dropped,msBetweenPresents,msBetweenDisplayChange,MsUntilDisplayed,Motherboard,Processor
a.exe,7,0xA,0,16.25,16.6,3,"Maker, Inc","An ""8"" core
chip"
a.exe,7,0xA,1,17.5,0,3
a.exe,7,0xA,0,1250.125,1250,3
a.exe,7,0xA,0,16.125,16.6,3
`},
	"MangoHud": {capture.MangoHud, `v1
0.8.1
---------------------SYSTEM INFO---------------------
os,cpu,gpu,ram
Linux,A chip,A card,16000
--------------------FRAME METRICS--------------------
fps,frametime,cpu_load,elapsed
61.5,16.25,10,16250000
57.1,17.5,10,33750000
0.8,1250.125,10,1283875000
62,16.125,10,1300000000
`},
	"old MangoHud": {capture.MangoHud, `os,cpu,gpu,ram
Linux,A chip,A card,16000
fps,frametime,cpu_load,elapsed
61.5,16250,10,16250000
57.1,17500,10,33750000
0.8,1250125,10,1283875000
62,16125,10,1300000000
`},
	"OCAT with two GPUs": {capture.PresentMon, `Application,ProcessID,MsBetweenPresents,Width,GPU #,GPU,GPU Core Clock (MHz),GPU Memory Clock (MHz),GPU Memory (MB)
a.exe,7,16.25,800,2,A card,900,1500,4096,Another,900,1500,4096
a.exe,7,17.5,800
a.exe,7,1250.125,800
a.exe,7,16.125,800
`},
	"Unreal": {capture.Plain, `EVENTS,FrameTime,GameThreadTime
,16.25,4
[Loaded],17.5,4
,1250.125,4,7
,16.125,4,7
EVENTS,FrameTime,GameThreadTime,Late
[HasHeaderRowAtEnd],1,[platform],Windows,[commandline]," -map="a b""
`},
	"Unreal, other columns first": {capture.Plain, "EVENTS,A,FrameTime\n,1,16.25\n,1,17.5\n,1,1250.125\n,1,16.125\n[Platform],Windows,[Config],Test\n"},
	"FRAPS":                       {capture.FRAPS, "Frame, Time (ms)\n 1,   0.000\n 2,  16.250\n 3,  33.750\n 4,1283.875\n 5,1300.000\n"},
	"with a clock":                {capture.Plain, "time,frametime_ms\n10:00:00.016,16.25\n10:00:00.034,17.5\n10:00:01.284,1250.125\n10:00:01.300,16.125\n"},
	"plain":                       {capture.Plain, "16.25\n17.5\n1250.125\n16.125\n"},
	"plain seconds":               {capture.Plain, "0.01625\n1.75e-2\n1.250125\n0.016125\n"},
	"plain headed":                {capture.Plain, "Frame time (µs)\n16250\n17500\n1250125\n16125\n"},
	"plain durations":             {capture.Plain, "16.25ms\n17500us\n1.250125s\n16.125 ms\n"},
	"spreadsheet":                 {capture.Plain, "n,dt\n,(ns)\n1,16250000\n2,17500000\n3,1250125000\n4,16125000\nTotal,1300000000\n"},
	"named column":                {capture.Plain, "n,dt,level\n1,0.01625,a\n2,0.0175,a\n3,1.250125,b\n4,0.016125,b\n"},
}

func inUTF16(order binary.AppendByteOrder, mark string) func(string) string {
	return func(s string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(mark + s)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
}

var savings = map[string]func(string) string{
	"as it is":        strings.Clone,
	"BOM":             func(s string) string { return "\ufeff" + s },
	"UTF-16":          inUTF16(binary.LittleEndian, "\ufeff"),
	"UTF-16 BE":       inUTF16(binary.BigEndian, "\ufeff"),
	"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
	"CR":              strings.NewReplacer("\n", "\r").Replace,
	"semicolons":      strings.NewReplacer(",", ";", ".", ",").Replace,
	"tabs":            strings.NewReplacer(",", "\t").Replace,
	"spaces":          strings.NewReplacer(",", " , ").Replace,
	"lower case":      strings.ToLower,
	"blank rows":      strings.NewReplacer("\n", "\n\n").Replace,
	"empty columns":   strings.NewReplacer("\n", ",,\n").Replace,
	"thousands":       strings.NewReplacer("1250.125,", `"1,250.125",`, "1250125,", `"1,250,125",`).Replace,
	"title":           func(s string) string { return "Level 3, after the patch\n\n" + s },
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"zeros after":     func(s string) string { return s + "\x00\x00\x00" },
	"quotes": func(s string) string {
		if strings.Contains(s, `"`) {
			return s
		}
		return `"` + strings.TrimSuffix(strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(s), `"`)
	},
}

func read(t *testing.T, text string, unit time.Duration) []capture.Stream {
	t.Helper()
	streams, err := capture.Read(strings.NewReader(text), unit)
	check.NoError(t, err)
	return streams
}

func TestEveryFormatReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, sample := range samples {
		for saving, save := range savings {
			text := save(sample.text)
			for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				streams, err := capture.Read(r, 0)
				if err != nil || streams[0].Format != sample.format || !slices.Equal(streams[0].Frames, want) || streams[0].SampleEvery != 0 {
					t.Errorf("%s, %s: %v, %+v", name, saving, err, streams)
				}
			}
		}
	}
}

func TestQuotesAndEmptyCellsKeepTheirColumns(t *testing.T) {
	for _, text := range []string{
		"note,dt\n\"a, b\"  , \"16\" \n27\" screen,17\n",
		"a\tb\tdt\n\t\t16\n1\t\t17\n",
		"note,dt\ncaf\xe9,16\n,17\n",
	} {
		check.Equal(t, text, fmt.Sprint(read(t, text, 0)[0].Frames), "[16ms 17ms]")
	}
}

func TestStreamsAreKeptApart(t *testing.T) {
	streams := read(t, savings["UTF-16"](samples["PresentMon"].text), 0)
	check.Equal(t, "streams", len(streams), 3)
	s := streams[0]
	check.Equal(t, "Shown", fmt.Sprint(s.Shown), "[16.6ms 0s 1.25s 16.6ms]")
	check.Equal(t, "names", strings.ToLower(s.Application+" "+s.ProcessID+" "+s.SwapChain), "snäil🐌.exe 7 0xa")
	check.Says(t, strings.Join(s.Notes, " "), "not frames were left out: 1")
}

func TestACaptureCutAnywhereGivesOnlyWholeFrames(t *testing.T) {
	for _, text := range []string{samples["steady"].text, samples["MangoHud"].text, "16.250\n17.500\n1250.125\n16.125\n"} {
		third := strings.LastIndex(text[:len(text)-1], "\n")
		for cut := third; cut <= len(text); cut++ {
			if frames := read(t, text[:cut], time.Millisecond)[0].Frames; len(frames) < 3 || !slices.Equal(frames, want[:len(frames)]) {
				t.Errorf("%q gives %v", text[:cut], frames)
			}
		}
	}
	check.Says(t, read(t, samples["steady"].text+"5,1", 0)[0].Notes[0], "cut short")
}

func TestCapFrameXsJSONIsRead(t *testing.T) {
	for _, saving := range []string{"as it is", "BOM", "UTF-16", "CRLF", "lower case"} {
		text := `{
			"Info": {"ProcessName": "a.exe"},
			"Runs": [
				{"CaptureData": {"MsBetweenPresents": [16.25, null, 17.5], "MsBetweenDisplayChange": [16.6, 1, null]}},
				{"CaptureData": {"MsBetweenPresents": [1250.125, 16.125], "MsBetweenDisplayChange": [1250, 16.6], "PcLatency": ["NaN"]}}]}`
		s := read(t, savings[saving](text), 0)[0]
		check.Equal(t, saving, fmt.Sprint(s.Application, s.Frames, s.Shown), fmt.Sprint("a.exe", want, " [16.6ms 0s 1.25s 16.6ms]"))
		check.Says(t, s.Notes[0], "2 runs")
	}
}

func TestAMarkBeforeThreeDigitsIsSettledByTheRestOrByTheUnit(t *testing.T) {
	for text, want := range map[string]string{
		"frametime_us\n\"16,667\"\n\"17,000\"\n950\n":       "[16.667ms 17ms 950µs]",
		"n;frametime_us\n1;16.667\n2;17.000\n":              "[16.667ms 17ms]",
		"frametime_us\n950.125\n1002.500\n":                 "[950.125µs 1.0025ms]",
		"frametime_us\n16.667\n16.5\n":                      "[16.667µs 16.5µs]",
		"frametime_us\n\"250,000\"\n\"1,250,000\"\n":        "[250ms 1.25s]",
		"frametime_ms\n\"16,667\"\n\"17,000\"\n":            "[16.667ms 17ms]",
		"frametime_ms\n16.667\n\"1,250\"\n":                 "[16.667ms 1.25s]",
		"fps,frametime\n60,\"16,667\"\n0.8,\"1,250,000\"\n": "[16.667ms 1.25s]",
	} {
		check.Equal(t, text, fmt.Sprint(read(t, text, 0)[0].Frames), want)
	}
	check.Says(t, read(t, "frametime_us\n\"16,667\"\n", 0)[0].Notes[0], "thousands")
}

func TestAnUnclearUnitIsAskedFor(t *testing.T) {
	_, err := capture.Read(strings.NewReader("0.5\n0.4\n0.5\n"), 0)
	check.Equal(t, "ErrUnit", errors.Is(err, capture.ErrUnit), true)
	check.Equal(t, "frame", read(t, "0.5\n", time.Millisecond)[0].Frames[0], 500*us)
}

func TestABadFileGetsAnErrorThatNamesThePlace(t *testing.T) {
	var moments, streams strings.Builder
	for i := range 5000 {
		fmt.Fprintln(&moments, 16*i)
		fmt.Fprintf(&streams, "a,%d,16\n", i)
	}
	for _, c := range [][2]string{
		{"", "found no frame times"},
		{"PK\x03\x04", "archive"},
		{inUTF16(binary.LittleEndian, "")("dt\n16\n"), "UTF-16 with a BOM"},
		{"Frame time (\xb5s)\n16250\n", "save the file as UTF-8"},
		{"Run 1, \xb5s\n16250\n", "save the file as UTF-8"},
		{"n,dt\n,\xb5s\n1,16250\n", "save the file as UTF-8"},
		{"fps,frametime\n", "below the header"},
		{"a,b,c\n1,2,3\n", "one with a column named frametime"},
		{"a,b\n1,16\n2,17\n", "several columns"},
		{"FPS\n60\n", "frame rates"},
		{"Framerate\n60\n", "frame rates"},
		{"FPS (avg)\n60\n", "frame rates"},
		{"frames per sec\n60\n", "frame rates"},
		{"Level 3 at 60 fps\n60\n", "may be frame rates"},
		{"Date,Time,Framerate [FPS]\n1.2.2025,10:00:00,60\n", "only frame rates"},
		{"Frames, Time (ms), Min, Max, Avg\n600, 10000, 55, 62, 60.000\n", "a summary"},
		{"Frame, Time (ms)\n1,16\n2,16\n", "line 3, column 2: \"16\" under \"Time (ms)\" does not rise"},
		{"00, 1-2-2025 10:00:00, Hardware monitoring log v1.6\n02, 1-2-2025 10:00:00, Power\n80, 1-2-2025 10:00:00, 50\n", "tick Framerate"},
		{`{"frames": [16, 17]}`, "the only JSON that is read is CapFrameX's"},
		{`{"Runs": [{"CaptureData": {"MsBetweenPresents": [16, 1`, "damaged"},
		{`{"Runs": [{"CaptureData": {"MsBetweenPresents": [16, -1]}}]}`, "-1 is not a frame time"},
		{moments.String(), "always increase"},
		{"n,dt\n1,16\n\n2,fast\n", `line 4, column 2: "fast" under "dt" is not a number; fix the row, or delete it if it is a comment`},
		{"16\n-1\n", `line 2, column 1: "-1" is negative`},
		{"16\n#DIV/0!\n", "line 2, column 1"},
		{"16\nNaN\n", "line 2, column 1"},
		{"16\n1e999\n", "line 2, column 1"},
		{"16\n16\n1e30\n", "line 3, column 1: 1e+30 times 1ms is over a day"},
		{"16ms\n16\n", "write them all alike"},
		{"n,dt\n1,16\n2\n3,16\n", "line 3, column 2: the frame time under \"dt\" is not there"},
		{"n,dt\n1,16,5\n", "decimal commas"},
		{"n,dt\n\"1,16\n2,16\n", "line 2, column 1: a quote is never closed"},
		{strings.Repeat("16\n", 20) + "1,250\n", "thousands separator"},
		{strings.Repeat("x", 1<<20), "over 64 kB"},
		{"Application,ProcessID,MsBetweenPresents\n" + streams.String(), "limit of 4,096 streams"},
	} {
		_, err := capture.Read(strings.NewReader(c[0]), 0)
		check.Says(t, fmt.Sprint(err), c[1])
	}
	_, err := capture.Read(io.MultiReader(strings.NewReader("16\n16\n"), iotest.ErrReader(io.ErrClosedPipe)), 0)
	check.Equal(t, "the reader's error is kept", errors.Is(err, io.ErrClosedPipe), true)
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
		f.Add(savings["UTF-16"](savings["semicolons"](sample.text)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		streams, err := capture.Read(strings.NewReader(text), 0)
		check.Equal(t, "has streams", len(streams) > 0, err == nil)
		for _, s := range streams {
			summary, err := capture.Analyze(&s, capture.Options{})
			check.NoError(t, err)
			if slices.Min(s.Frames) < 0 || summary.Max != slices.Max(s.Frames) || s.Shown != nil && len(s.Shown) != len(s.Frames) {
				t.Errorf("%+v", s)
			}
		}
	})
}
