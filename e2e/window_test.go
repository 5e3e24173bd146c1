package e2e

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/steady-go/steady/tool/check"
)

func init() { xgb.Logger.SetOutput(io.Discard) } // it remarks on every connection

// A window is an example that runs on a display of its own.
type window struct {
	t         *testing.T
	cmd       *exec.Cmd
	out, errs bytes.Buffer
	env       []string
	display   *xgb.Conn
	id        string
}

func newDisplay(t *testing.T) string {
	t.Helper()
	return ":" + serve(t, need(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset")
}

// open starts a program, and returns when its window has the focus and has drawn.
func open(t *testing.T, title, program string, args ...string) *window {
	t.Helper()
	need(t, "xdotool")
	display := newDisplay(t)
	w := &window{t: t, env: append(os.Environ(), "DISPLAY="+display, "SDL_VIDEODRIVER=x11")}
	var err error
	w.display, err = xgb.NewConnDisplay(display)
	check.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	w.cmd = exec.CommandContext(ctx, program, args...)
	w.cmd.Env, w.cmd.Stdout, w.cmd.Stderr = w.env, &w.out, &w.errs
	check.NoError(t, w.cmd.Start())
	t.Cleanup(func() {
		cancel()
		if _ = w.cmd.Wait(); t.Failed() {
			t.Log(w.errs.String())
		}
	})
	w.id = strings.Fields(w.do("search", "--sync", "--onlyvisible", "--name", title))[0]
	w.do("windowfocus", "--sync", w.id)
	eventually(t, "the window has drawn", func() bool { return find(w.picture(), isOrange).Dx() > 0 })
	time.Sleep(500 * time.Millisecond) // a frame at 5 fps, to take in the focus
	return w
}

// do runs xdotool, whose events come from the X server as a keyboard's do.
func (w *window) do(args ...string) string {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Env = w.env
	out, err := cmd.Output()
	check.NoError(w.t, err)
	return string(out)
}

// tap presses a key for a few milliseconds, and then waits.
func (w *window) tap(key string, wait time.Duration) {
	w.t.Helper()
	w.do("key", "--delay", "4", key)
	time.Sleep(wait)
}

// quit returns all that the program printed.
func (w *window) quit() string {
	w.t.Helper()
	w.tap("Escape", 0)
	return w.wait()
}

func (w *window) wait() string {
	w.t.Helper()
	check.NoError(w.t, w.cmd.Wait())
	w.t.Log(strings.TrimSpace(w.out.String()))
	return w.out.String()
}

// neighbour opens another window on the display, and returns its ID.
func (w *window) neighbour() string {
	w.t.Helper()
	id, err := xproto.NewWindowId(w.display)
	check.NoError(w.t, err)
	root := xproto.Setup(w.display).DefaultScreen(w.display).Root
	check.NoError(w.t, xproto.CreateWindowChecked(w.display, 0, id, root, 1000, 750, 10, 10, 0, 0, 0, 0, nil).Check())
	check.NoError(w.t, xproto.MapWindowChecked(w.display, id).Check())
	return strconv.Itoa(int(id))
}

func (w *window) picture() *image.RGBA {
	w.t.Helper()
	id, err := strconv.ParseUint(w.id, 10, 32)
	check.NoError(w.t, err)
	size, err := xproto.GetGeometry(w.display, xproto.Drawable(id)).Reply()
	check.NoError(w.t, err)
	reply, err := xproto.GetImage(w.display, xproto.ImageFormatZPixmap, xproto.Drawable(id), 0, 0, size.Width, size.Height, ^uint32(0)).Reply()
	check.NoError(w.t, err)
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{reply.Data[i+2], reply.Data[i+1], reply.Data[i], 255})
	}
	return picture
}

func (w *window) keep(name string) {
	w.t.Helper()
	var file bytes.Buffer
	check.NoError(w.t, png.Encode(&file, w.picture()))
	keep(w.t, name, file.Bytes())
}

// isOrange knows the snail's shell, the pillars and the square.
func isOrange(c color.RGBA) bool { return c.R > 220 && c.G > 90 && c.G < 145 && c.B < 62 }

// find returns the box around the pixels of a kind.
func find(picture image.Image, is func(color.RGBA) bool) (box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if c, ok := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA); ok && is(c) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
