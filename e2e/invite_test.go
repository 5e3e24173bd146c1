package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

var hiddenFor = flag.Duration("hidden", 70*time.Second, "for how long tabs are hidden; a silent player's seat is kept for 61 s")

const friendFolder, meetFolder = "netplay/invite/testdata/friend", "netplay/invite/cmd/steady-meet"

// standing is what the program friend shows.
type standing struct {
	Present               [8]bool
	Joins, Absences, Hops [8]int
	Link, Status, Error   string
	Seat, Desyncs         int
	Hosting               bool
	Confirmed             int64
	PlayingAfter, Pause   time.Duration
}

// A friend is that program, on a desktop or in a page.
type friend interface{ standing() standing }

func readStanding(text string) (s standing) {
	_ = json.Unmarshal([]byte(text), &s) // it may not have begun
	return s
}

func (r *process) standing() standing { return readStanding(r.last(1)) }
func (p tab) standing() standing      { return readStanding(p.eval("window.standing")) }

func linkOf(t *testing.T, host friend) string {
	t.Helper()
	eventually(t, "the link works", func() bool { return host.standing().Status == "hosting" })
	return host.standing().Link
}

func checkStatus(t *testing.T, f friend, status string) {
	t.Helper()
	eventually(t, "a guest is "+status, func() bool { return f.standing().PlayingAfter > 0 && f.standing().Status == status })
}

// checkPlaying waits until exactly these play, under one host, and confirm a second of ticks.
func checkPlaying(t *testing.T, friends ...friend) {
	t.Helper()
	var last []standing
	defer func() {
		if t.Failed() {
			t.Logf("%+v", last)
		}
	}()
	eventually(t, "all play under one host", func() bool {
		var seats [8]bool
		hosts := 0
		last = last[:0]
		for _, f := range friends {
			s := f.standing()
			if last = append(last, s); s.Seat < 0 || s.Link == "" || seats[s.Seat] {
				return false
			}
			if seats[s.Seat] = true; s.Hosting {
				hosts++
			}
		}
		return hosts == 1 && !slices.ContainsFunc(last, func(s standing) bool { return s.Present != seats })
	})
	for i, f := range friends {
		eventually(t, "the match goes on", func() bool { return f.standing().Confirmed > last[i].Confirmed+60 })
		check.Equal(t, "errors and desyncs", fmt.Sprint(f.standing().Error, f.standing().Desyncs), "0")
	}
}

func (p place) meet(program string, args ...string) *process {
	p.t.Helper()
	server := p.start(append([]string{program}, args...)...)
	eventually(p.t, "the server runs", func() bool { return strings.Contains(server.last(5), "serving") })
	return server
}

func (p place) metric(name string) string {
	p.t.Helper()
	return regexp.MustCompile(`(?m)^steady_` + name + ` (.*)$`).FindStringSubmatch(p.run("%s -sk http://%s/metrics", need(p.t, "curl"), p.ip))[1]
}

func TestDesktopsBehindNATsPlayAndOutliveTwoHosts(t *testing.T) {
	program, n := build(t, friendFolder), newInternet(t)
	at := n.public()
	server := at.meet(build(t, meetFolder), "http://"+at.ip)
	host := n.home(cone).start(program, "-server", "http://"+at.ip)
	link, blocked := linkOf(t, host), n.home(cone)
	blocked.blockUDP()
	direct, relayed, walled := n.home(cone).start(program, link), n.home(symmetric).start(program, link), blocked.start(program, link)
	checkPlaying(t, host, direct, relayed, walled)
	checkStatus(t, direct, "direct")
	checkStatus(t, relayed, "relayed")
	checkStatus(t, walled, "relayed")

	seats := [3]int{direct.standing().Seat, relayed.standing().Seat, walled.standing().Seat}
	check.Equal(t, "the host's exit code", host.end(syscall.SIGINT), 0)
	checkPlaying(t, direct, relayed, walled)
	check.Equal(t, "the seats", [3]int{direct.standing().Seat, relayed.standing().Seat, walled.standing().Seat}, seats)
	t.Log("the pause after the host quit:", direct.standing().Pause, relayed.standing().Pause, walled.standing().Pause)

	left := []friend{n.home(cone).start(program, link)}
	checkPlaying(t, direct, relayed, walled, left[0])
	for _, p := range []*process{direct, relayed, walled} {
		if p.standing().Hosting {
			p.end(syscall.SIGKILL)
		} else {
			left = append(left, p)
		}
	}
	checkPlaying(t, left...)
	t.Log("the pause after the next was killed:", left[0].standing().Pause)
	check.Equal(t, "changes of host", at.metric("host_changes_total"), "2")
	check.Equal(t, "the server's exit code", server.end(syscall.SIGTERM), 0)
	check.Says(t, server.last(20), "a match has a new host", "stopped")
	check.Equal(t, "its log has the secret", strings.Contains(server.last(20), link[len(link)-26:]), false)
}

func TestTheRelayOrCoturnCarriesAMatchWithoutTheMeetingServer(t *testing.T) {
	program, meet := build(t, friendFolder), build(t, meetFolder)
	for _, coturn := range []bool{false, true} {
		t.Run(fmt.Sprint("coturn ", coturn), func(t *testing.T) {
			n := newInternet(t)
			at, args := n.public(), []string{}
			if coturn {
				turn := n.public()
				turn.start(need(t, "turnserver"), "-n", "--no-cli", "--no-tls", "--no-dtls", "--no-multicast-peers", "-L", turn.ip, "--realm", "steady",
					"--use-auth-secret", "--static-auth-secret", "hush", "--log-file", "stdout", "--pidfile", "", "--db", filepath.Join(t.TempDir(), "db"))
				t.Setenv("STEADY_TURN_SECRET", "hush")
				args = []string{"-turn", "turn:" + turn.ip + ":3478"}
			}
			at.meet(meet, append(args, "http://"+at.ip)...)
			host := n.home(symmetric).start(program, "-server", "http://"+at.ip)
			guest := n.home(symmetric).start(program, linkOf(t, host))
			checkPlaying(t, host, guest)
			at.run("nft 'table ip wall { chain in { type filter hook input priority 0; }; }'")
			time.Sleep(5 * time.Second)
			at.run("nft add rule wall in meta l4proto tcp drop")
			time.Sleep(2 * time.Second)
			checkPlaying(t, host, guest)
			check.Equal(t, "the route", guest.standing().Status, "relayed")
		})
	}
}

func TestMatchAndLinkOutliveOneOfTwoServers(t *testing.T) {
	program, meet, n := build(t, friendFolder), build(t, meetFolder), newInternet(t)
	const name = "203.0.113.200"
	nats, servers := n.public(), [2]place{n.public(), n.public()}
	ready := nats.start(need(t, "nats-server"), "-a", nats.ip, "-js", "-sd", t.TempDir())
	eventually(t, "NATS runs", func() bool { return strings.Contains(ready.last(20), "Server is ready") })
	var running [2]*process
	for i, at := range servers {
		running[i] = at.meet(meet, "-nats", "nats://"+nats.ip, "-relay", at.ip, "http://"+name)
	}
	var homes []place
	balance := func(home, to place) {
		home.router.run("nft flush chain home balance; nft add rule home balance ip daddr %s dnat to %s", name, to.ip)
	}
	via := func(nat string, server int) place {
		homes = append(homes, n.home(nat))
		balance(homes[len(homes)-1], servers[server])
		return homes[len(homes)-1]
	}
	host := via(cone, 0).start(program, "-server", "http://"+name)
	link := linkOf(t, host)
	direct, relayed := via(cone, 1).start(program, link), via(symmetric, 0).start(program, link)
	checkPlaying(t, host, direct, relayed)
	checkStatus(t, direct, "direct")

	running[0].end(syscall.SIGKILL)
	killed := time.Now()
	for _, home := range homes {
		balance(home, servers[1])
	}
	late := via(cone, 1).start(program, link)
	eventually(t, "the link works again", func() bool { return late.standing().PlayingAfter > 0 })
	t.Log("from the kill until a new guest plays:", time.Since(killed), "; pauses:", direct.standing().Pause, relayed.standing().Pause)
	checkPlaying(t, host, direct, relayed, late)
	check.Equal(t, "the first host hosts", host.standing().Hosting, true)
	host.end(syscall.SIGKILL)
	checkPlaying(t, direct, relayed, late)
}

func TestALANNeedsNoServer(t *testing.T) {
	program, n := build(t, friendFolder), newInternet(t)
	home := n.home(cone)
	home.run("ip link add name docker0 type bridge; ip address add 172.17.0.1/16 dev docker0; ip link set docker0 addrgenmode none up")
	host := home.start(program)
	link := linkOf(t, host)
	check.Says(t, link, "http://10.0.1.2:")
	guest := home.router.start(program, link)
	checkPlaying(t, host, guest)
	checkStatus(t, guest, "direct")
	host.end(syscall.SIGINT)
	checkPlaying(t, guest)
}

// buildSite returns a folder with the web build of a program.
func buildSite(t *testing.T, folder, program string) string {
	t.Helper()
	root, err := exec.Command("go", "env", "GOROOT").Output()
	check.NoError(t, err)
	site := t.TempDir()
	for name, from := range map[string]string{
		"main.wasm": program, "index.html": filepath.Join("..", folder, "index.html"),
		"wasm_exec.js": filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"),
	} {
		content, err := os.ReadFile(from)
		check.NoError(t, err)
		check.NoError(t, os.WriteFile(filepath.Join(site, name), content, 0o666))
	}
	return site
}

// secureSite serves friend's page by https, and returns its address.
func (n *internet) secureSite() string {
	t, at, keys := n.t, n.public(), n.t.TempDir()
	at.run("cd %s; %s req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=friend -addext subjectAltName=IP:%s", keys, need(t, "openssl"), at.ip)
	t.Setenv("SSL_CERT_FILE", filepath.Join(keys, "cert.pem"))
	site := buildSite(t, friendFolder, build(t, friendFolder, "GOOS=js", "GOARCH=wasm"))
	at.meet(build(t, meetFolder), "-site", site, "-cert", filepath.Join(keys, "cert.pem"), "-key", filepath.Join(keys, "key.pem"), "https://"+at.ip)
	return "https://" + at.ip + "/"
}

func (p tab) hop() {
	p.key(input.DispatchKeyEventTypeKeyDown, "Space")
	p.key(input.DispatchKeyEventTypeKeyUp, "Space")
}

func TestPagesKeepTheirSeatsThroughReloadsAndChangesOfNetwork(t *testing.T) {
	program, n := build(t, friendFolder), newInternet(t)
	page, homes := n.secureSite(), [2]place{n.home(cone), n.home(cone)}
	first := homes[0].visit(page)
	link := linkOf(t, first)
	first.do(chromedp.Reload())
	check.Equal(t, "the link after a reload with no guests", linkOf(t, first), link)
	second := homes[1].visit(link)
	checkStatus(t, second, "direct")
	desktop := n.home(symmetric).start(program, link)
	all := []friend{first, second, desktop}
	checkPlaying(t, all...)
	checkStatus(t, desktop, "relayed")
	t.Log("from the start to playing:", second.standing().PlayingAfter, desktop.standing().PlayingAfter)

	hops := 0
	checkSeats := func(after string) {
		t.Helper()
		checkPlaying(t, all...)
		first.hop()
		second.hop()
		hops++
		eventually(t, "both have hopped after "+after, func() bool { return desktop.standing().Hops == [8]int{hops, hops} })
		check.Equal(t, "the seats after "+after, [2]int{first.standing().Seat, second.standing().Seat}, [2]int{0, 1})
		check.Equal(t, "the joins", desktop.standing().Joins, [8]int{1, 1, 1})
	}
	checkSeats("the start")
	second.do(chromedp.Reload())
	checkSeats("a guest's reload")
	homes[1].moveTo(101)
	time.Sleep(2 * time.Second)
	checkSeats("a guest's move")
	checkStatus(t, second, "direct")
	homes[0].moveTo(102)
	time.Sleep(2 * time.Second)
	checkSeats("the host's move")
	for range 2 { // whichever hosts by now
		first.do(chromedp.Reload())
		checkSeats("the first host's reload")
		second.do(chromedp.Reload())
		checkSeats("another reload")
	}
}

// beforeEachPage runs a script ahead of those of every page that the tab opens from now on.
func (p tab) beforeEachPage(script string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	check.NoError(p.t, err)
}

func TestAPageThatIsBusyWhileItConnectsStillJoins(t *testing.T) {
	n := newInternet(t)
	host := n.home(cone).visit(n.secureSite())
	guest := n.home(cone).visit("about:blank")
	guest.beforeEachPage(`
		const Real = WebSocket;
		WebSocket = function(...args) {
			WebSocket = Real;
			const socket = new Real(...args);
			for (const end = Date.now() + 5000; Date.now() < end;);
			return socket;
		}`)
	guest.do(chromedp.Navigate(linkOf(t, host)))
	checkPlaying(t, host, guest)
}

func TestFramesDoNotPileUpInAHiddenTabThatIsBusy(t *testing.T) {
	n := newInternet(t)
	host := n.home(cone).visit("about:blank")
	host.beforeEachPage(`
		window.beats = [];
		window.Worker = class extends Worker {
			constructor(source) {
				super(source);
				this.addEventListener("message", () => beats.push(performance.now()));
			}
		}`)
	host.do(chromedp.Navigate(n.secureSite()))
	linkOf(t, host)
	host.window(browser.WindowStateMinimized)
	host.until("beats.length > 0")
	host.eval("(() => { for (const end = Date.now() + 3000; Date.now() < end;); beats = [] })()")
	host.until("beats.length > 100")
	// Those that had piled up would come at once. A slow machine only makes them later.
	check.Equal(t, "100 frames took their time", host.eval("beats[100] - beats[0] > 100 * 15"), "true")
}

func TestHiddenTabsKeepTheirSeatsAndStopNobody(t *testing.T) {
	program, n := build(t, friendFolder), newInternet(t)
	hide := func(p tab) {
		p.window(browser.WindowStateMinimized)
		p.until("document.hidden")
		p.eval("(window.framed = false, requestAnimationFrame(() => framed = true), window.timers = 0, setInterval(() => timers++, 10))")
	}
	host := n.home(cone).visit(n.secureSite())
	link := linkOf(t, host)
	hide(host) // to send the link to a friend
	time.Sleep(7 * time.Second)
	desktop := n.home(cone).start(program, link)
	checkStatus(t, desktop, "direct")
	guest := n.home(cone).visit(link)
	checkStatus(t, guest, "direct")
	hide(guest)
	time.Sleep(time.Second)

	before, began := desktop.standing(), time.Now()
	time.Sleep(*hiddenFor)
	after := desktop.standing()
	check.Near(t, "ticks a second meanwhile", float64(after.Confirmed-before.Confirmed)/time.Since(began).Seconds(), 60, 3)
	check.Equal(t, "who is present", after.Present, [8]bool{true, true, true})
	t.Log("absences:", after.Absences, "; the longest pause:", after.Pause)
	for _, p := range []tab{host, guest} {
		check.Equal(t, "a frame has come", p.eval("framed"), "false")
		check.Equal(t, "its timers were slowed", p.eval("timers < performance.now() / 100"), "true")
		p.window(browser.WindowStateNormal)
	}
	checkPlaying(t, host, desktop, guest)
	host.hop()
	guest.hop()
	eventually(t, "both have hopped", func() bool { return desktop.standing().Hops == [8]int{1, 0, 1} })
	check.Equal(t, "the first host hosts", host.standing().Hosting, true)
}
