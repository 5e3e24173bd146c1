package e2e

import (
	"bufio"
	"context"
	"image/color"
	"io"
	"net"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/internal/tool/check"
)

var bumpersResult = regexp.MustCompile(`score \d+:\d+, dashes \[[1-9]\d* [1-9]\d*\], hash [0-9a-f]{16}`)

func TestHeadlessAmd64AndArm64EndOnTheSameHash(t *testing.T) {
	qemu := need(t, "qemu-aarch64")
	native, arm := buildPortable(t, "examples/bumpers/bot"), buildPortable(t, "examples/bumpers/bot", "GOARCH=arm64")
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	host := exec.CommandContext(ctx, native, "-listen", "127.0.0.1:0", "-seconds", "8", "-lag", "100ms", "-loss", "0.1")
	pipe, err := host.StdoutPipe()
	check.NoError(t, err)
	check.NoError(t, host.Start())
	lines := bufio.NewReader(pipe)
	first, err := lines.ReadString('\n')
	check.NoError(t, err)

	guest, err := exec.CommandContext(ctx, qemu, arm, "-join", strings.Fields(first)[3]).CombinedOutput()
	t.Logf("%s", guest)
	check.NoError(t, err)
	rest, _ := io.ReadAll(lines)
	t.Logf("%s", rest)
	check.NoError(t, host.Wait())
	check.Equal(t, "both have played", bumpersResult.Match(rest), true)
	check.Says(t, string(guest), bumpersResult.FindString(string(rest)), "on arm64")
	check.Equal(t, "it never rolled back", strings.Contains(string(guest), "\n0 rollbacks"), false)
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func TestAWindowAndABrowserPlayEachOther(t *testing.T) {
	need(t, "chromium")
	need(t, "Xvfb")
	address := freeAddress(t)
	w := open(t, "Bumpers", buildPortable(t, "examples/bumpers"), "-listen", address, "-seconds", "15", "-lag", "80ms", "-loss", "0.05")
	p := visit(t, "about:blank")
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.out = ""; console.log = line => out += line + "\n"`,
	})
	check.NoError(t, err)
	p.do(chromedp.EmulateViewport(400, 240), chromedp.Navigate("http://"+address+"/"))
	isBlue := func(c color.RGBA) bool { return c == color.RGBA{80, 200, 255, 255} }
	eventually(t, "the match starts", func() bool { return find(w.picture(), isBlue).Dx() > 0 })

	turn := 0
	eventually(t, "the match ends", func() bool {
		turn++
		keys := [][2]string{{"Right", "ArrowLeft"}, {"Up", "ArrowDown"}, {"Down", "ArrowUp"}}[turn%3]
		w.do("keydown", keys[0], "keydown", "space")
		p.key(input.DispatchKeyEventTypeKeyDown, keys[1])
		p.key(input.DispatchKeyEventTypeKeyDown, "Space")
		time.Sleep(200 * ms)
		if turn == 8 {
			w.keep("bumpers")
		}
		w.do("keyup", keys[0], "keyup", "space")
		p.key(input.DispatchKeyEventTypeKeyUp, keys[1])
		p.key(input.DispatchKeyEventTypeKeyUp, "Space")
		time.Sleep(200 * ms)
		return strings.Contains(p.eval("out"), "hash")
	})
	time.Sleep(2 * time.Second)
	p.shows("bumpers-browser", color.RGBA{80, 200, 255, 255})
	result := bumpersResult.FindString(p.eval("out"))
	check.Equal(t, "both have dashed, in "+p.eval("out"), result != "", true)
	check.Says(t, w.quit(), result)
}
