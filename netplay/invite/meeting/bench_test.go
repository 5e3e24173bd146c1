//go:build linux

package meeting_test

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
	"github.com/steady-go/steady/tool/check"
)

func metric(b *testing.B, url, name string) float64 {
	_, metrics := get(b, url+"/metrics")
	value, err := strconv.ParseFloat(regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindStringSubmatch(metrics)[1], 64)
	check.NoError(b, err)
	return value
}

// wait does what a host does while it has no guests.
func (m *machine) wait(first time.Duration) {
	for time.Sleep(first); wsjson.Write(context.Background(), m.Conn, signaling.Message{Kind: signaling.Ping}) == nil; time.Sleep(signaling.PingAloneEvery) {
		_, _, _ = m.Read(context.Background()) // the next write fails too
	}
}

// BenchmarkWaitingHosts fills a steady-meet with hosts. A join is from the guest's first packet until the host has its first message.
func BenchmarkWaitingHosts(b *testing.B) {
	command := filepath.Join(b.TempDir(), "steady-meet")
	check.NoError(b, exec.Command("go", "build", "-o", command, "../cmd/steady-meet").Run())
	for _, hosts := range []int{1, 500, 2500, 5000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			address := freeAddress(b)
			url := "http://" + address
			startProgram(b, address, command, "-relay", "127.0.0.1:0", "-per-address", "1000000", url)
			for room := 1; room < hosts; room++ {
				m, _ := enter(b, url, room, true)
				go m.wait(time.Duration(room) * signaling.PingAloneEvery / time.Duration(hosts))
			}
			const idle = 2 * signaling.PingAloneEvery
			before := metric(b, url, "process_cpu_seconds_total")
			time.Sleep(idle)
			busy, memory := metric(b, url, "process_cpu_seconds_total")-before, metric(b, url, "process_resident_memory_bytes")

			host, _ := enter(b, url, 0, true)
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				guest, _ := enter(b, url, 0, false)
				guest.send(host.id, []byte("hello"))
				host.receive()
				times = append(times, time.Since(began))
				check.NoError(b, guest.CloseNow())
			}
			slices.Sort(times)
			b.ReportMetric(memory/1e6, "MB")
			b.ReportMetric(100*busy/idle.Seconds(), "%core")
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "µs/join")
			b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "µs/join-p99")
		})
	}
}
