package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

// An internet is network namespaces around one bridge, 203.0.113.0/24. None has a way to any other network.
type internet struct {
	t      *testing.T
	bridge place
	count  int
}

// A place is a namespace.
type place struct {
	t    *testing.T
	name string
	ip   string // on the bridge; for a home, its router's

	router *place // of a home
}

var namespaces atomic.Int64

func newPlace(t *testing.T) place {
	t.Helper()
	need(t, "ip")
	need(t, "nft")
	p := place{t: t, name: fmt.Sprintf("steady-%d-%d", os.Getpid(), namespaces.Add(1))}
	if out, err := exec.Command("ip", "netns", "add", p.name).CombinedOutput(); err != nil && os.Getenv("CI") == "" {
		t.Skipf("it needs network namespaces: %s", out)
	}
	t.Cleanup(func() { check.NoError(t, exec.Command("ip", "netns", "delete", p.name).Run()) })
	p.run("ip link set lo up")
	return p
}

func (p place) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "ip", append([]string{"netns", "exec", p.name}, args...)...)
}

// run runs a shell's script there.
func (p place) run(format string, args ...any) string {
	p.t.Helper()
	out, err := p.command(p.t.Context(), "sh", "-ec", fmt.Sprintf(format, args...)).CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v: %s", format, err, out)
	}
	return string(out)
}

func newInternet(t *testing.T) *internet {
	n := &internet{t: t, bridge: newPlace(t)}
	n.bridge.run("ip link add name net0 type bridge mcast_snooping 0; ip link set net0 up")
	return n
}

// public returns a machine with an address of its own.
func (n *internet) public() place {
	n.count++
	p := newPlace(n.t)
	p.ip = fmt.Sprint("203.0.113.", n.count)
	n.bridge.run("ip link add name port%d type veth peer name wan netns %s; ip link set port%[1]d master net0 addrgenmode none up", n.count, p.name)
	p.run("ip link set wan addrgenmode none up; ip address add %s/24 dev wan; ip route add default dev wan", p.ip)
	return p
}

// The kinds of home. Linux keeps a port if it can and lets in only replies, which is a port-restricted cone.
const (
	cone      = "masquerade"
	symmetric = "masquerade fully-random"
)

// home returns a machine behind a NAT.
func (n *internet) home(nat string) place {
	router, p := n.public(), newPlace(n.t)
	p.ip, p.router = router.ip, &router
	router.run(`ip link add name lan type veth peer name eth0 netns %s
		ip link set lan addrgenmode none up; ip address add 10.0.%d.1/24 dev lan; echo 1 >/proc/sys/net/ipv4/ip_forward
		nft 'table ip home {
			chain balance { type nat hook prerouting priority -100; }
			chain out { type nat hook postrouting priority 100; oifname wan %s; }
			chain in { type filter hook input priority 0; iifname wan drop; }
			chain through { type filter hook forward priority 0; iifname wan ct state new drop; }
		}'`, p.name, n.count, nat)
	p.run("ip link set eth0 addrgenmode none up; ip address add 10.0.%d.2/24 dev eth0; ip route add default via 10.0.%[1]d.1", n.count)
	return p
}

func (p place) blockUDP() { p.router.run("nft add rule home through meta l4proto udp drop") }

// moveTo puts a home's machine on another network, with other addresses inside and out.
func (p place) moveTo(number int) {
	p.router.run("ip address flush dev wan; ip address add 203.0.113.%d/24 dev wan; ip address add 10.0.%[1]d.1/24 dev lan", number)
	p.run("ip address flush dev eth0; ip address add 10.0.%d.2/24 dev eth0; ip route add default via 10.0.%[1]d.1", number)
}

// A process runs in a place until the test ends.
type process struct {
	cmd  *exec.Cmd
	done chan struct{}

	mu    sync.Mutex
	lines []string // the latest
}

func (p place) start(args ...string) *process {
	p.t.Helper()
	r := &process{cmd: p.command(p.t.Context(), args...), done: make(chan struct{})}
	r.cmd.Cancel, r.cmd.WaitDelay = func() error { return r.cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second // so that it ends its children
	out, err := r.cmd.StdoutPipe()
	r.cmd.Stderr = r.cmd.Stdout
	check.NoError(p.t, err)
	check.NoError(p.t, r.cmd.Start())
	go func() {
		defer close(r.done)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			r.mu.Lock()
			r.lines = append(r.lines[max(len(r.lines)-20, 0):], lines.Text())
			r.mu.Unlock()
		}
		_ = r.cmd.Wait() // its state is kept
	}()
	p.t.Cleanup(func() {
		if <-r.done; p.t.Failed() {
			p.t.Logf("%s: %s", filepath.Base(args[0]), r.last(3))
		}
	})
	return r
}

func (r *process) last(count int) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.lines[max(len(r.lines)-count, 0):], "\n")
}

// end sends a signal, and returns the exit code.
func (r *process) end(signal syscall.Signal) int {
	_ = r.cmd.Process.Signal(signal) // it may have ended
	select {
	case <-r.done:
		return r.cmd.ProcessState.ExitCode()
	case <-time.After(patience):
		return -2
	}
}

// wrapper returns a script that runs a program there.
func (p place) wrapper(program string) string {
	script := filepath.Join(p.t.TempDir(), program)
	check.NoError(p.t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\nexec ip netns exec %s %s \"$@\"\n", p.name, need(p.t, program)), 0o777))
	return script
}

// visit opens a page in a Chromium there, which uses no multicast. A hidden tab's timers slow down after 5 s as they would after 5 minutes.
// Its process keeps its priority, since all the players share this machine's cores, and one that draws would starve it.
func (p place) visit(url string) tab {
	p.t.Helper()
	return visit(p.t, url, chromedp.ExecPath(p.wrapper("chromium")), chromedp.IgnoreCertErrors, chromedp.Flag("disable-renderer-backgrounding", true),
		chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider"),
		chromedp.Flag("enable-features", "IntensiveWakeUpThrottling:grace_period_seconds/5"))
}
