package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

// entry returns a run of even frames, but for some stalls at their indexes.
func entry(t *testing.T, file string, frames, milliseconds int, stalls map[int]int) Entry {
	t.Helper()
	stream := &capture.Stream{Frames: slices.Repeat([]time.Duration{time.Duration(milliseconds) * time.Millisecond}, frames)}
	for i, length := range stalls {
		stream.Frames[i] = time.Duration(length) * time.Millisecond
	}
	e, err := NewEntry(file, "game.exe", stream, capture.Options{}, true)
	check.NoError(t, err)
	return e
}

func page(t *testing.T, entries ...Entry) string {
	t.Helper()
	var out strings.Builder
	check.NoError(t, Page(&out, entries))
	return out.String()
}

func TestThinningKeepsASpikeAmongAMillionFrames(t *testing.T) {
	frames := slices.Repeat([]time.Duration{10 * time.Millisecond}, 1_000_000)
	frames[123_456] = 70 * time.Millisecond
	points := thin(frames, 0)
	check.Equal(t, "the spike is kept", slices.Contains(points, point{1234560 * time.Millisecond, 70 * time.Millisecond}), true)
	check.Equal(t, "the points are few", len(points) <= 2*plotColumns, true)
}

// spaced returns n stalls of one length, so many frames apart.
func spaced(n, apart, milliseconds int) map[int]int {
	stalls := map[int]int{}
	for i := range n {
		stalls[50+i*apart] = milliseconds
	}
	return stalls
}

func named(program string, e Entry) Entry {
	e.Name = program
	return e
}

func TestEachStallHasItsOwnCloseUpAndTheWorstIsFirst(t *testing.T) {
	e := entry(t, "a.csv", 1000, 10, map[int]int{0: 90, 100: 80, 102: 70, 103: 300, 999: 60})
	var titles []string
	all := e.closeUps(newScale([]Entry{e}))
	for _, c := range all {
		titles = append(titles, c.Title)
	}
	check.Equal(t, "close-ups", strings.Join(titles, "; "), "300 ms at 1.24 s; 90 ms at 0.00 s; 80 ms at 1.08 s; 70 ms at 1.17 s; 60 ms at 10.49 s")
	check.Says(t, all[0].Caption, "15 ticks", "drops the 50 ms")
	check.Says(t, all[3].Caption, "4 ticks")
}

func TestAStallThatTheScreenDoesNotShowSaysSo(t *testing.T) {
	stream := entry(t, "a.csv", 100, 10, map[int]int{30: 90, 60: 80}).stream
	stream.Shown = slices.Clone(stream.Frames)
	stream.Shown[58], stream.Shown[60] = stream.Shown[60], stream.Shown[58]
	e, err := NewEntry("a.csv", "game.exe", stream, capture.Options{}, true)
	check.NoError(t, err)
	check.Says(t, page(t, e), "stood for 90 ms. A 60 Hz loop", "stood for 10 ms. Frames were queued")
}

func TestStallsThatAreLeftOutAreCounted(t *testing.T) {
	e := entry(t, "a.csv", 5000, 10, spaced(130, 30, 90))
	check.Says(t, page(t, e), "The 100 longest of its 130 stalls")
	check.Says(t, Text([]Entry{e}), "and 125 more.")
}

func TestTheVerdictFollowsWhatAPlayerFeels(t *testing.T) {
	even := entry(t, "a.csv", 36000, 17, nil)
	for name, c := range map[string]struct {
		entries []Entry
		says    []string
	}{
		"freezes at a high rate, though its 1% low is better": {
			[]Entry{even, entry(t, "b.csv", 86000, 7, spaced(3, 9000, 1000))}, []string{"smoothest is run 1, a.csv", "fastest is run 2, b.csv"},
		},
		"3 stalls in 15 s and 37 in 10 minutes": {
			[]Entry{entry(t, "a.csv", 1473, 10, spaced(3, 99, 100)), entry(t, "b.csv", 59667, 10, spaced(37, 999, 100))},
			[]string{"smoothest is run 2, b.csv: frozen per minute 222.00 ms against 720.00 ms; stalls per minute 3.70 against 12.00"},
		},
		"faster, and as even":   {[]Entry{even, entry(t, "b.csv", 100, 10, nil)}, []string{"smoothest is run 2", "average fps 100.00 against 58.82"}},
		"a slide show":          {[]Entry{entry(t, "a.csv", 100, 100, nil), entry(t, "b.csv", 6000, 10, spaced(3, 99, 90))}, []string{"smoothest is run 2"}},
		"small stalls, or slow": {[]Entry{even, entry(t, "b.csv", 12000, 5, spaced(3, 99, 20))}, []string{"None is clearly the smoothest"}},
		"alike":                 {[]Entry{even, entry(t, "b.csv", 100, 17, nil)}, []string{"None is clearly the smoothest", "None is clearly the fastest"}},
		"two alike, and one that freezes": {
			[]Entry{even, entry(t, "b.csv", 100, 17, nil), entry(t, "c.csv", 9000, 7, spaced(1, 0, 1000))}, []string{"least smooth is run 3"},
		},
		"two programs in each": {
			[]Entry{
				entry(t, "before/c.csv", 3000, 10, spaced(11, 99, 90)), named("dwm.exe", entry(t, "before/c.csv", 3000, 10, nil)),
				named("dwm.exe", entry(t, "after/c.csv", 3000, 10, nil)), named("GAME.EXE", entry(t, "after/c.csv", 3000, 10, nil)),
				named("chat.exe", entry(t, "after/c.csv", 3000, 2, nil)), named("dwm.exe", entry(t, "after/c.csv", 99, 2, nil)),
			},
			[]string{
				"Compared: run 1 (before/c.csv, game.exe) and run 4 (after/c.csv, GAME.EXE).", "smoothest is run 4, after/c.csv",
				"Compared: run 2 (before/c.csv, dwm.exe) and run 3 (after/c.csv, dwm.exe).", "Not compared: run 5 (after/c.csv, chat.exe) and run 6",
			},
		},
		"a renamed game": {[]Entry{even, named("new.exe", entry(t, "b.csv", 100, 10, nil))}, []string{"Compared: run 1 (a.csv, game.exe) and run 2 (b.csv, new.exe)."}},
	} {
		t.Run(name, func(t *testing.T) {
			check.Says(t, page(t, c.entries...), c.says...)
			check.Says(t, Text(c.entries), c.says...)
		})
	}
}

func TestTheProgramsOfOneFileAreNotRanked(t *testing.T) {
	html := page(t, entry(t, "a.csv", 100, 10, nil), named("dwm.exe", entry(t, "a.csv", 100, 20, nil)))
	check.Equal(t, "a verdict or a best figure", strings.Contains(html, `class="verdict"`) || strings.Contains(html, `class="best"`), false)
}

func TestAStreamOfAFewFramesIsFoldedUnlessItIsAllThatItsFileHas(t *testing.T) {
	entries := []Entry{entry(t, "a.csv", 100, 10, nil), entry(t, "a.csv", 5, 10, nil), entry(t, "b.csv", 5, 10, nil)}
	html := page(t, entries...)
	check.Equal(t, "timelines", strings.Count(html, "<polyline"), 2)
	check.Says(t, html, "1 stream with under 30 frames")
	check.Says(t, Text(entries), "2. b.csv", "With under 30 frames:\n   game.exe, from a.csv")
}
