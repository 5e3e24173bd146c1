package e2e

import (
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

func TestTheReportsComparisonComesFirstAndFitsAPhone(t *testing.T) {
	dir := t.TempDir()
	for folder, stall := range map[string]int{"before": 300, "after": 0} {
		text := []byte("Application,ProcessID,MsBetweenPresents\ntooltip.exe,2,16\n")
		for i := range 3000 {
			text = fmt.Appendf(text, "AGameWithALongName-Win64-Shipping.exe,1,%.2f\n", 16+float64(i*i%13)/10+float64(i%700/697*stall/(1+i%3)))
		}
		check.NoError(t, os.Mkdir(filepath.Join(dir, folder), 0o777))
		check.NoError(t, os.WriteFile(filepath.Join(dir, folder, "cap.csv"), text, 0o666))
	}
	cmd := exec.Command(build(t, "cmd/steady"), "report", "before/cap.csv", "after/cap.csv", "--html", "r.html")
	cmd.Dir = dir
	check.NoError(t, cmd.Run())

	p := visit(t, "file://"+dir+"/r.html")
	p.do(chromedp.EmulateViewport(320, 844))
	check.Says(t, p.texts(".verdict"), "The smoothest is run 2, after/cap.csv")
	check.Says(t, p.texts("#comparison th"), "before/cap.csv", "after/cap.csv")
	check.Equal(t, "the table is on the first screen", p.eval("document.querySelector('#comparison').getBoundingClientRect().bottom < innerHeight"), "true")
	check.Equal(t, "it scrolls sideways", p.eval("document.documentElement.scrollWidth > innerWidth"), "false")
	check.Equal(t, "the brief streams are open", p.eval("document.querySelector('#brief').open"), "false")
	p.shows("report-phone", color.RGBA{240, 253, 244, 255})

	p.eval("document.querySelector('.to-worst').click()")
	p.until("document.querySelector(':target') != null")
	check.Says(t, p.texts(":target + details[open] summary"), "the worst")
	p.shows("report-stall", color.RGBA{194, 65, 12, 255})
}

func TestEveryStallOfALongCaptureIsReachedByTabAndDrawnInForcedColours(t *testing.T) {
	dir := t.TempDir()
	for name, c := range map[string]struct{ frames, stalls int }{"long.csv": {36000, 37}, "short.csv": {900, 3}} {
		frames := slices.Repeat([]string{"16.7"}, c.frames)
		for i := range c.stalls {
			frames[100+30*i] = fmt.Sprint(200 - i)
		}
		check.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("dt_ms\n"+strings.Join(frames, "\n")+"\n"), 0o666))
	}
	cmd := exec.Command(build(t, "cmd/steady"), "report", "long.csv", "short.csv", "--html", "r.html")
	cmd.Dir = dir
	check.NoError(t, cmd.Run())

	p := visit(t, "file://"+dir+"/r.html")
	check.Equal(t, "each chart fills its width", p.eval("[...document.querySelectorAll('polyline')].map(e => e.getBBox().width > 95)"), "true,true")
	p.shows("report-long", color.RGBA{37, 99, 235, 255})
	p.do(chromedp.EmulateViewport(320, 640))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "forced-colors", Value: "active"}},
	})
	check.NoError(t, err)
	p.eval("[...document.querySelectorAll('.to-worst')].at(-1).focus()")
	for i := range 37 {
		p.do(chromedp.KeyEvent("\t"))
		check.Says(t, p.texts(":focus-visible"), fmt.Sprintf("%d ms at", 200-i), fmt.Sprintf("(line %d)", 102+30*i))
		check.Equal(t, "the focus ring", p.eval("getComputedStyle(document.activeElement).outlineStyle"), "solid")
	}
	p.do(chromedp.KeyEvent("\r"))
	p.until("document.activeElement.parentNode.open")
	p.eval("document.activeElement.scrollIntoView({block: 'center'})")
	check.Equal(t, "it scrolls sideways", p.eval("document.documentElement.scrollWidth > innerWidth"), "false")
	p.shows("report-forced", color.RGBA{0, 0, 0, 255})
	picture := p.picture()
	var x, y int
	_, err = fmt.Sscanf(p.eval("(r => [r.x + r.width/2 | 0, r.y + r.height/2 | 0])(document.activeElement.parentNode.querySelector('.stall').getBoundingClientRect())"), "%d,%d", &x, &y)
	check.NoError(t, err)
	check.Equal(t, "the stall's bar has the colour of the background", picture.At(x, y) == picture.At(1, y), false)
}
