package capture_test

import (
	"fmt"
	"testing"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

// The game makes 50 frames in a second, and a driver adds one before each.
func TestGeneratedFramesAddNoTime(t *testing.T) {
	const start = "Application,ProcessID,"
	for name, c := range map[string][3]string{
		"repeating the interval": {"FrameType,MsBetweenPresents,MsBetweenDisplayChange", "AMD AFMF,20,10", "Application,20,10"},
		"with no time on screen": {"FrameType,MsBetweenPresents", "AMD AFMF,20", "Application,20"},
		"repeating it, unmarked": {"MsBetweenPresents,MsBetweenDisplayChange", "20,10", "20,10"},
		"of length 0":            {"FrameType,FrameTime,DisplayedTime", "AMD AFMF,0,10", "Application,20,10"},
		"of length 0, unmarked":  {"MsBetweenPresents", "0", "20"},
		"with their own share":   {"FrameType,MsBetweenPresents,MsBetweenDisplayChange", "Intel XeSS-FG,10,10", "Application,10,10"},
	} {
		s := read(t, rows(start+c[0], 100, func(i int) string { return "a.exe,1," + c[1+i%2] }), 0)[0]
		got := analyze(t, &s, capture.Options{})
		check.Equal(t, name, fmt.Sprint(got.Frames, s.Generated, got.Duration, got.Max, got.OverBudget), "50 50 1s 20ms 0")
		check.Near(t, name+": the refresh rate", got.RefreshRate, 100, 0.01)
		check.Equal(t, name+": lines", fmt.Sprint(len(s.Lines), s.Lines[49]/2), "50 50")
		check.Says(t, s.Notes[0], "Of 100 frames shown, 50 were generated")
	}
}

func TestFramesThatComeInBurstsAreJudgedOnTheScreen(t *testing.T) {
	s := read(t, rows("Application,ProcessID,MsBetweenPresents,MsBetweenDisplayChange", 100, func(i int) string {
		if i == 51 {
			return "a.exe,1,49.5,40"
		}
		return []string{"a.exe,1,0.5,10", "a.exe,1,19.5,10"}[i%2]
	}), 0)[0]
	check.Equal(t, "stalls", fmt.Sprint(analyze(t, &s, capture.Options{}).LongestStalls), "[{510ms 40ms 51 40ms}]")
	check.Says(t, s.Notes[0], "bursts of about 2")
}
