package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/cmd/steady/internal/report"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/race"
)

const twoPrograms = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n" +
	"game.exe,1,0x1,10\n<b>\x1b[2J,2,0x2,5\ngame.exe,1,0x1,10\ngame.exe,1,0x1,100\n"

func TestAReportHasAnObjectForEachStream(t *testing.T) {
	file, plain := write(t, "c.csv", []byte(twoPrograms)), write(t, "c.csv", []byte("20\n"))
	entries := decode[[]report.Entry](t, command(t, 0, "report", "--json", file, plain))
	check.Equal(t, "streams", len(entries), 3)
	e := entries[0]
	check.Equal(t, "names", e.Name+" "+entries[2].Name, "game.exe "+filepath.Base(plain))
	check.Equal(t, "figures", [...]float64{float64(e.Frames), e.FPS, e.P50, e.P99, e.Max}, [...]float64{3, 25, 10, 100, 100})
	out := command(t, 0, "report", "--json", "--process", "GAME", file)
	check.Says(t, out, `"name"`, `"frames"`, `"avg_fps"`, `"p50_ms"`, `"p99_ms"`, `"max_ms"`)
	check.Equal(t, "streams chosen", len(decode[[]report.Entry](t, out)), 1)
}

func TestNamesStayTextInTheTerminalAndThePage(t *testing.T) {
	page := filepath.Join(t.TempDir(), "r.html")
	out := command(t, 0, "report", "--html", page, write(t, "c.csv", []byte(twoPrograms)), write(t, "c.csv", []byte("0ms\n")))
	check.Says(t, out, `<b>\x1b[2J`, "100 ms at 0.02 s")
	html, err := os.ReadFile(page)
	check.NoError(t, err)
	check.Equal(t, "raw names", strings.Contains(out, "\x1b") || strings.Contains(string(html), "<b>"), false)
	check.Equal(t, "charts", strings.Count(string(html), "<svg"), 6)
}

// generatedCapture returns a capture with stalls, and its figures and stalls as worked out from its rows.
func generatedCapture(random *rand.Rand) (text []byte, figures map[string]string, stalls []string) {
	text = []byte("Application,ProcessID,MsBetweenPresents\n")
	var frames []float64
	var total, frozen, slowest float64
	usual, n := float64(4+random.IntN(14)), 100*(3+random.IntN(20))
	for i := range n {
		frame := usual + float64(random.IntN(8))/8
		if i > 20 && i%100 < 12 && i%3 == 0 && random.IntN(3) == 0 {
			frame = float64(200 + random.IntN(900))
			stalls = append(stalls, fmt.Sprintf("%.0f ms at %.2f s (line %d)", frame, total/1000, i+2))
		}
		text = fmt.Appendf(text, "game.exe,1,%.4f\n", frame)
		frames, total, frozen = append(frames, frame), total+frame, frozen+max(frame-40, 0)
	}
	slices.Sort(frames)
	for _, frame := range frames[n-n/100:] {
		slowest += frame
	}
	return text, map[string]string{
		"frames": fmt.Sprint(n), "duration": fmt.Sprintf("%.2f s", total/1000), "stalls": fmt.Sprint(len(stalls)),
		"average fps": fmt.Sprintf("%.2f", 1000*float64(n)/total), "1% low fps": fmt.Sprintf("%.2f", 10*float64(n)/slowest),
		"median": fmt.Sprintf("%.2f ms", frames[n/2-1]), "99th percentile": fmt.Sprintf("%.2f ms", frames[n-n/100-1]),
		"longest":           fmt.Sprintf("%.2f ms", frames[n-1]),
		"stalls per minute": fmt.Sprintf("%.2f", 60000*float64(len(stalls))/total), "frozen per minute": fmt.Sprintf("%.2f ms", 60000*frozen/total),
	}, stalls
}

func TestThePageTheTerminalAndTheFileAgree(t *testing.T) {
	random, page := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "r.html")
	other := write(t, "other.csv", []byte(strings.Repeat("33.3\n", 200))) // with another budget
	for range 20 {
		text, figures, stalls := generatedCapture(random)
		terminal := command(t, 0, "report", write(t, "c.csv", text), other, "--html", page)
		html, err := os.ReadFile(page)
		check.NoError(t, err)
		first, _, _ := strings.Cut(string(html), "</section>")
		terminal = regexp.MustCompile(`  +`).ReplaceAllString(terminal, "|")
		rows := regexp.MustCompile(`<th scope="row">([^<]+)</th><td>([^<]+)`).FindAllStringSubmatch(first, -1)
		cells := regexp.MustCompile(`data-heading="([^"]+)"[^>]*>([^<]+)`).FindAllStringSubmatch(first, 6)
		check.Equal(t, "figures on the page", len(rows)+len(cells), 26+6)
		for _, row := range append(rows, cells...) {
			check.Says(t, terminal, "\n"+row[1]+"|"+row[2]+"|")
		}
		for label, value := range figures {
			check.Says(t, terminal, "\n"+label+"|"+value+"|")
		}
		check.Says(t, first, stalls...)
		check.Equal(t, "stalls on the page", strings.Count(first, `class="closeup"`), len(stalls))
		if worst := regexp.MustCompile(`<summary>(.*), <strong>the worst`).FindStringSubmatch(first); len(stalls) > 0 {
			check.Says(t, terminal, "Longest stalls: "+worst[1])
			check.Says(t, worst[1], strings.Replace(figures["longest"], ".00", "", 1))
		}
	}
}

func TestThresholdsSetTheExitStatus(t *testing.T) {
	file := write(t, "c.csv", []byte(twoPrograms))
	for flag, values := range map[string][2]string{
		"--max-p99": {"100", "99ms"}, "--max-frame": {"0.1s", "99"}, "--max-stalls": {"1", "0"}, "--min-fps": {"25", "26"}, "--min-low": {"10", "11"},
	} {
		command(t, 0, "report", file, flag, values[0])
		check.Says(t, command(t, 1, "report", file, flag, values[1]), "FAILED", flag)
	}
}

func TestAReportThatCannotBeMadeSaysWhatSettlesIt(t *testing.T) {
	file, unclear, bad := write(t, "c.csv", []byte(twoPrograms)), write(t, "c.csv", []byte("0.5\n")), write(t, "c.csv", []byte("16\nx\n"))
	check.Says(t, command(t, 2, "report", unclear), "--unit")
	command(t, 0, "report", unclear, "--unit", "ms")
	check.Says(t, command(t, 2, "report", bad), bad+": line 2, column 1")
	check.Says(t, command(t, 2, "report", file, "--process", "x"), "choose from game.exe")
	check.Says(t, command(t, 2, "report", file, "--html", file), "write over a capture")
	check.Says(t, command(t, 2, "report", file, "--max-p99", "-1"), "--max-p99")
	check.Says(t, command(t, 2, "race", "--capture", file), "--process")
}

func TestProcessPicksFromTheFilesThatHaveIt(t *testing.T) {
	file, other := write(t, "c.csv", []byte(twoPrograms)), write(t, "c.csv", []byte("Application,ProcessID,MsBetweenPresents\nother.exe,3,10\n"))
	entries := decode[[]report.Entry](t, command(t, 0, "report", "--json", "--process", "game", other, file))
	check.Equal(t, "streams", len(entries), 2)
	check.Says(t, entries[0].Notes[0], `no process "game"`)
	check.Says(t, command(t, 2, "report", "--process", "third", other, file), "matches nothing")
}

func TestSamplesAreNeitherJudgedNorRacedAsFrames(t *testing.T) {
	file := write(t, "c.csv", []byte("fps,frametime,elapsed\n100,10,100000000\n100,10,200000000\n100,10,300000000\n"))
	out := command(t, 0, "report", file, "--min-fps", "99")
	check.Says(t, out, "3 samples", "0.20 s")
	check.Equal(t, "it has figures of frames", strings.Contains(out, "tick rate") || strings.Contains(out, "refresh rate"), false)
	check.Says(t, command(t, 2, "report", file, "--max-stalls", "0"), "only samples")
	check.Says(t, command(t, 2, "race", "--virtual", "--capture", file), "only samples")
}

// An idlePipe is interrupted while it is read, and gives nothing until the test ends.
type idlePipe struct {
	interrupt func()
	ended     <-chan struct{}
}

func (p idlePipe) Read([]byte) (int, error) {
	p.interrupt()
	<-p.ended
	return 0, io.EOF
}

func TestAnInterruptEndsAReadFromAnIdlePipe(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	cmd := reportCommand()
	cmd.SetArgs([]string{"-"})
	cmd.SetIn(idlePipe{interrupt, t.Context().Done()})
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	check.Equal(t, "the error", cmd.ExecuteContext(ctx), context.Canceled)
}

func TestARaceRunsOnACapture(t *testing.T) {
	out := command(t, 0, "race", "--virtual", "--json", "--fps", "60", "--duration", "1.2s", "--capture", write(t, "c.csv", []byte(twoPrograms)), "--process", "game")
	results := decode[[]race.Result](t, out)
	check.Equal(t, "frames", results[1].Frames, 30)
	check.Near(t, "per frame", results[1].Figures["distance"], 0.3, 1e-9)
	check.Near(t, "steady", results[3].Figures["distance"], 2.4, 1e-9)
}
