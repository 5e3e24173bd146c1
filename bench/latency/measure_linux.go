package main

import (
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/steady-go/steady/bench/latency/setup"
)

const (
	presses  = 40
	spaceKey = 65
)

// measure returns the mean time from a press until the game's window changes. The
// presses are spread evenly over a frame.
func measure(frame time.Duration) (mean time.Duration) {
	time.Sleep(500 * time.Millisecond) // for the last game's window to close
	var found []byte
	var err error
	for range 5 { // a search fails if a window closes under it
		found, err = exec.Command("timeout", "30", "xdotool", "search", "--sync", "--onlyvisible", "--name", "^latency$").Output()
		if err == nil {
			break
		}
	}
	id := strings.Fields(string(must(found, err)))[0]
	setup.Check(exec.Command("xdotool", "windowfocus", "--sync", id).Run())
	time.Sleep(time.Second)
	xgb.Logger.SetOutput(io.Discard)
	display := must(xgb.NewConn())
	defer display.Close()
	setup.Check(xtest.Init(display))
	window := xproto.Drawable(must(strconv.Atoi(id)))
	isWhite := func() bool {
		return must(xproto.GetImage(display, xproto.ImageFormatZPixmap, window, 64, 100, 1, 1, ^uint32(0)).Reply()).Data[0] > 127
	}
	key := func(kind byte) { setup.Check(xtest.FakeInputChecked(display, kind, spaceKey, 0, 0, 0, 0, 0).Check()) }

	// The first press is at any moment of a frame, so it does not count. Nor does one that
	// Ebitengine 2.8 takes for a part of the last, when the machine has stalled between them.
	for i, tries := time.Duration(0), 0; i <= presses; tries++ {
		if tries > 2*presses {
			setup.Check(errors.New("latency: the game does not show the presses"))
		}
		time.Sleep(3*frame + frame*i/presses)
		was, pressed := isWhite(), time.Now()
		key(xproto.KeyPress)
		for isWhite() == was && time.Since(pressed) < time.Second {
			nap()
		}
		if took := time.Since(pressed); took < time.Second {
			mean += min(i, 1) * took / presses
			i++
		}
		key(xproto.KeyRelease)
	}
	return mean
}

// nap sleeps for 0.4 ms, which time.Sleep would round up to 1.
func nap() { _ = syscall.Nanosleep(&syscall.Timespec{Nsec: 400_000}, nil) }
