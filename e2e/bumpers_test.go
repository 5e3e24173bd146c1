package e2e

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

var bumpersBlue = color.RGBA{80, 200, 255, 255}

const playerFolder = "examples/bumpers/testdata/player"

func (r *process) says(t *testing.T, pattern string) (found string) {
	t.Helper()
	eventually(t, "a program says "+pattern, func() bool {
		found = regexp.MustCompile(pattern).FindString(r.last(20))
		return found != ""
	})
	return found
}

func TestHeadlessAmd64AndArm64EndOnTheSameHash(t *testing.T) {
	qemu, here := need(t, "qemu-aarch64"), newPlace(t)
	host := here.start(buildPortable(t, playerFolder), "-ticks=1200")
	guest := here.start(qemu, buildPortable(t, playerFolder, "GOARCH=arm64"), "-ticks=1200", host.says(t, `http\S+`))
	result := host.says(t, `score .*, hash \w+`)
	check.Says(t, guest.says(t, `score .*`), result, "rolled back true, desyncs 0")
}

// serveBumpers runs the README's command in a LAN, with no C compiler and no display.
func serveBumpers(t *testing.T) (lan place, address string) {
	lan = newInternet(t).home(cone)
	build(t, "examples/bumpers", "GOOS=js", "GOARCH=wasm", "GOFLAGS=-trimpath") // which downloads what the LAN cannot, and takes long the first time
	build(t, meetFolder, "CGO_ENABLED=0")
	command := regexp.MustCompile(`(?m)^(go tool .*bumpers[^#]*?) *#`).FindStringSubmatch(pages(t)["../README.md"])[1]
	shell{t: t, dir: ".."}.run("go mod download -C examples/bumpers")
	server := lan.start("env", "-u", "DISPLAY", "CGO_ENABLED=0", "sh", "-c", "cd ..; exec "+command)
	return lan, server.says(t, `http://10\S+:8080`)
}

// play opens Bumpers in a small window, as the browser draws with no graphics card.
func (p place) play(address string) tab {
	page := p.visit("about:blank")
	page.do(chromedp.EmulateViewport(720, 500), chromedp.Navigate(address))
	return page
}

// reads waits until the screen has some words.
func (p tab) reads(pattern string) (found string) {
	p.t.Helper()
	words := ""
	defer func() {
		if found == "" {
			p.t.Logf("the screen has: %s", words)
		}
	}()
	eventually(p.t, "the screen has "+pattern, func() bool {
		words, _ = chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.getElementById('words')?.textContent ?? ''")) // it may be reloading
		found = regexp.MustCompile(pattern).FindString(words)
		return found != ""
	})
	return found
}

// tap holds a key for two frames, and waits until the game has seen it.
func (p tab) tap(code string) {
	p.t.Helper()
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		p.key(kind, code)
		p.frames()
	}
}

func (p tab) frames() {
	p.t.Helper()
	p.eval("(window.passed = false, requestAnimationFrame(() => requestAnimationFrame(() => passed = true)))")
	p.until("passed")
}

// choose presses a button of the panel that is shown.
func (p tab) choose(label string) {
	p.t.Helper()
	for range 6 {
		if p.reads("Chosen: .*") != "Chosen: "+label {
			p.tap("ArrowDown")
		}
	}
	time.Sleep(500 * ms)
	p.tap("Enter")
}

func (p tab) link() string {
	p.t.Helper()
	p.until("link.value != ''")
	return p.eval("link.value")
}

func (p tab) name(name string) { p.eval(fmt.Sprintf("(player.value = %q, player.onchange())", name)) }

func TestTwoPagesPlayBumpersToTheEndAndAgain(t *testing.T) {
	lan, address := serveBumpers(t)
	first := lan.play(address + "/?seconds=20")
	first.reads("You are Orange")
	first.name("Ada")
	first.reads("Orange: Ada\nBlue: Bot")
	first.tap("Escape")
	first.reads("Chosen: Play on")
	first.shows("bumpers-menu", color.RGBA{238, 243, 246, 255})
	link := first.link()

	const name = "<img src=x>"
	second := lan.play(link)
	second.reads("You are Blue")
	second.name(name)
	first.reads("Orange: Ada\nBlue: " + name)
	check.Equal(t, "images in the page", first.eval("document.images.length"), "0")
	first.choose("Save")
	first.reads("Saved")
	second.tap("KeyN")
	second.reads(`direct · round trip \d+ ms`)
	second.shows("bumpers-figures", bumpersBlue)

	// While its page reloads, a bot drives its car and scores.
	second.do(chromedp.Navigate("about:blank"))
	first.reads(name + " has left")
	first.key(input.DispatchKeyEventTypeKeyDown, "ArrowUp")
	first.reads("Goal for|Replay")
	first.reads("Replay")
	first.shows("bumpers-replay", bumpersBlue)
	first.key(input.DispatchKeyEventTypeKeyUp, "ArrowUp")
	second.do(chromedp.Navigate(link))
	second.reads(`You are Blue. Score (\d–[1-9]|[1-9]–\d)\nOrange: Ada\nBlue: ` + name)

	second.window(browser.WindowStateMinimized)
	score := first.reads(`(You win|Blue wins) \d+–\d+`)
	first.shows("bumpers-result", color.RGBA{238, 243, 246, 255})
	second.window(browser.WindowStateNormal)
	second.reads(`(You win|Orange wins)` + score[strings.LastIndex(score, " "):])
	second.choose("Play again")
	first.reads("^You are Orange")

	first.tap("Escape")
	first.choose("Load")
	first.reads("Loaded")
	first.do(chromedp.Reload())
	first.reads("You are Orange.*\nOrange: Ada\nBlue: " + name)
	first.do(chromedp.Navigate("about:blank"))
	second.reads("Orange: Bot\nBlue: " + name)
	check.Equal(t, "the link", second.link(), link)
}

func TestAPhonePlaysBumpersAndANinthWatches(t *testing.T) {
	lan, address := serveBumpers(t)
	player := build(t, playerFolder)
	phone := lan.visit("about:blank")
	phone.do(chromedp.EmulateViewport(360, 640))
	_, err := chromedp.Call(phone.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	check.NoError(t, err)
	phone.do(chromedp.Navigate(address + "/?seconds=600"))
	phone.reads("You are Orange")
	phone.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 200, Y: 400})
	phone.frames()
	phone.touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: 140, Y: 400})
	phone.frames()
	eventually(t, "the car is at the left wall", func() bool {
		return find(phone.picture(), func(c color.RGBA) bool { return c == color.RGBA{255, 140, 50, 255} }).Min.X < 70
	})
	phone.shows("bumpers-phone", bumpersBlue)
	phone.touch(input.DispatchTouchEventTypeTouchEnd)
	phone.frames()

	link := phone.link()
	for _, name := range []string{"Bea", "Cy", "Dov", "Eun-ji", "Femi", "Gus", "Hana"} {
		lan.start(player, "-name", name, link)
		phone.reads(name)
	}
	phone.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 40, Y: 28})
	phone.frames()
	phone.touch(input.DispatchTouchEventTypeTouchEnd)
	phone.frames()
	phone.reads("Chosen: Play on")
	phone.shows("bumpers-phone-menu", color.RGBA{238, 243, 246, 255})
	phone.do(chromedp.EmulateViewport(640, 320))
	phone.frames()
	phone.shows("bumpers-phone-sideways", color.RGBA{238, 243, 246, 255})
	phone.window(browser.WindowStateMinimized)

	ninth := lan.play(link)
	ninth.reads("You are watching.*\nOrange: Player 1, Cy, Eun-ji, Gus\nBlue: Bea, Dov, Femi, Hana")
	ninth.shows("bumpers-watching", bumpersBlue)

	ninth.eval("location.hash = 'join=" + strings.Repeat("A", 26) + "'")
	ninth.reads("The link is wrong, or its match is over")
	ninth.shows("bumpers-bad-link", color.RGBA{238, 243, 246, 255})
	ninth.choose("Start a new game")
	ninth.reads("You are Orange.*\nOrange: Player 1\nBlue: Bot")
	check.Equal(t, "the dead link is still in the address", ninth.eval("location.hash"), "")
}

func TestAGamepadPlaysBumpersWithSound(t *testing.T) {
	lan, address := serveBumpers(t)
	page := lan.play(address)
	page.reads("You are Orange")
	page.eval(`(window.pad = {id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
		buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))}, navigator.getGamepads = () => [pad])`)
	page.tap("ShiftLeft") // which gives a headless page the focus, and lets it make sounds
	press := func(button int) {
		for _, value := range []int{1, 0} {
			page.eval(fmt.Sprintf("pad.buttons[%d] = {pressed: %d > 0, value: %[2]d}", button, value))
			page.frames()
		}
	}
	press(9)
	page.reads("Chosen: Play on")
	press(13)
	page.reads("Chosen: Change teams")
	time.Sleep(500 * ms)
	press(0)
	page.reads("You are Blue")
	page.eval(`(window.loudest = 0, AudioBuffer.prototype.copyToChannel = samples => loudest = Math.max(loudest, ...samples))`)
	eventually(t, "a dash is heard", func() bool {
		press(0)
		return page.eval("loudest > 0.1") == "true"
	})
}

func TestAWindowHandsItsMatchToFirefoxAndThatToChromium(t *testing.T) {
	need(t, "Xvfb")
	program := buildPortable(t, "examples/bumpers")
	lan, address := serveBumpers(t)
	out, err := shell{t: t}.try("xvfb-run -a " + program + " -seconds 0")
	check.Equal(t, "a wrong flag is an error before anything else", err != nil && strings.HasPrefix(out, "bumpers: give -seconds"), true)

	w := open(t, "Bumpers", "ip", "netns", "exec", lan.name, program, "-server", address, "-name", "Window")
	var link string
	eventually(t, "the window's link", func() bool {
		link = regexp.MustCompile(`http\S+\n`).FindString(w.out.String())
		return link != ""
	})
	profile := t.TempDir()
	check.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("media.peerconnection.ice.obfuscate_host_addresses", false);
		user_pref("webgl.force-enabled", true); user_pref("browser.preonboarding.enabled", false); user_pref("datareporting.policy.dataSubmissionEnabled", false);`), 0o666))
	firefox := lan.start("env", "HOME="+profile, "DISPLAY="+newDisplay(t), need(t, "firefox-esr"), "--profile", profile, "--width", "640", "--height", "520", strings.TrimSpace(link))
	eventually(t, "Firefox takes over the bot", func() bool { return lan.connections() >= 2 })
	page := lan.play(strings.TrimSpace(link))
	page.reads(`Orange: Window, Player \d\nBlue: Player \d, Bot`)
	w.keep("bumpers-window")

	page.window(browser.WindowStateMinimized) // so that it is not the one to take over
	page.until("document.hidden")
	check.NoError(t, w.cmd.Process.Signal(syscall.SIGINT))
	w.wait()
	time.Sleep(2 * time.Second)
	page.window(browser.WindowStateNormal)
	page.reads(`Orange: (Bot, Player \d|Player \d)\nBlue: Player \d`)
	page.tap("KeyN")
	page.reads("direct · round trip")
	firefox.end(syscall.SIGKILL)
	page.reads("hosting · round trip")
	page.reads(`Orange: [Bot, ]+\n|Blue: [Bot, ]+(\n|$)`)
}

// connections returns how many machines the meeting server of a LAN has.
func (p place) connections() (count int) {
	_, _ = fmt.Sscan(place{t: p.t, name: p.name, ip: "10.0.1.2:8080"}.metric("machines"), &count) // it is a number
	return count
}
