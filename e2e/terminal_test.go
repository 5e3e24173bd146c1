package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

func TestTenTapsMakeTenFlapsInARealTerminal(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	program := build(t, "examples/terminal")
	for _, fps := range []string{"5", "60"} {
		socket := filepath.Join(t.TempDir(), "tmux")
		tmux := func(args ...string) string {
			out, err := exec.Command(need(t, "tmux"), slices.Concat([]string{"-S", socket, "-f", "/dev/null"}, args)...).Output()
			check.NoError(t, err)
			return string(out)
		}
		shows := func(text string) {
			eventually(t, "the terminal shows "+text, func() bool { return strings.Contains(tmux("capture-pane", "-p"), text) })
		}
		tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", `"$0" -fps "$1"; sleep 60`, program, fps)
		t.Cleanup(func() { tmux("kill-server") })
		shows("_@/")
		for range 10 {
			tmux("send-keys", "Space", ";", "run-shell", "sleep 0.05")
		}
		shows("flaps 10.")
		t.Log("\n" + tmux("capture-pane", "-p"))
		tmux("send-keys", "Escape")
		shows("flaps 10, best 0")
	}
}
