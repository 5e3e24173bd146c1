//go:build !js

package meeting_test

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
	"github.com/steady-go/steady/netplay/invite/meeting"
	"github.com/steady-go/steady/tool/check"
)

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func eventually(t testing.TB, what string, isSo func() bool) {
	t.Helper()
	for began := time.Now(); !isSo(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// startProgram returns once a program listens at an address.
func startProgram(t testing.TB, address, program string, args ...string) (kill func()) {
	cmd := exec.Command(program, args...)
	check.NoError(t, cmd.Start())
	kill = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(kill)
	eventually(t, program, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return kill
}

func startNATS(t *testing.T, address string, jetStream bool) (kill func()) {
	if _, err := exec.LookPath("nats-server"); err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs nats-server")
	}
	host, port, _ := net.SplitHostPort(address)
	args := []string{"-a", host, "-p", port}
	if jetStream {
		args = append(args, "-js", "-sd", t.TempDir())
	}
	return startProgram(t, address, "nats-server", args...)
}

func TestServersThatShareALinkAgreeOnOneHost(t *testing.T) {
	address := freeAddress(t)
	startNATS(t, address, true)
	var urls [3]string
	for i := range urls {
		_, urls[i] = start(t, meeting.Config{NATS: "nats://" + address})
	}
	var links sync.WaitGroup
	for room := range 10 {
		host, named := enter(t, urls[0], room, true)
		var guests [3]*machine
		for i := range guests {
			var answer signaling.Message
			guests[i], answer = enter(t, urls[i], room, false)
			check.Equal(t, "the record", answer.HostRecord, named.HostRecord)
			guests[i].send(host.id, []byte("hello"))
			from, _ := host.receive()
			check.Equal(t, "the sender", from, guests[i].id)
		}
		check.NoError(t, host.CloseNow())
		for i, guest := range guests { // each asks its own server at once, and all three hold an election
			links.Go(func() {
				record := guest.follow(named.HostRecord, signaling.Claim{Epoch: 1, FinalTicks: int64((i + room) % 3), Priority: i})
				check.Equal(t, "the new record", record, signaling.HostRecord{Term: 3, Host: guests[(12+2-room)%3].id})
			})
		}
	}
	links.Wait()
}

func TestServerSaysWhenNATSIsGoneAndRecoversWhenItIsBackEmpty(t *testing.T) {
	address := freeAddress(t)
	kill := startNATS(t, address, true)
	_, url := start(t, meeting.Config{NATS: "nats://" + address, Limits: meeting.Limits{PerAddress: 10000}})
	host, named := enter(t, url, 1, true)
	guest, _ := enter(t, url, 1, false)
	kill()
	eventually(t, "ill health", func() bool {
		status, _ := get(t, url+"/healthz")
		return status == 503
	})
	_, answer := enter(t, url, 2, true)
	checkRefusal(t, answer, netplay.ServerBusy, "cannot reach its links")
	guest.send(host.id, []byte("hello"))
	from, _ := host.receive()
	check.Equal(t, "the sender", from, guest.id)

	startNATS(t, address, true)
	eventually(t, "the old link", func() bool {
		m, answer := enter(t, url, 1, false)
		defer m.CloseNow()
		return answer.HostRecord == named.HostRecord
	})
}

func TestNATSWithoutJetStreamIsRefusedWithTheFix(t *testing.T) {
	address := freeAddress(t)
	startNATS(t, address, false)
	_, err := meeting.New(meeting.Config{Relay: "127.0.0.1:0", NATS: "nats://" + address})
	check.Equal(t, "the error names the flag", err != nil && strings.Contains(err.Error(), "-js"), true)
}
