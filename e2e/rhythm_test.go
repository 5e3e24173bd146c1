package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

// silentSpeaker starts a sound server that takes samples in real time and plays
// nothing. It becomes the default ALSA device of the programs that the test runs.
func silentSpeaker(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	socket, config := filepath.Join(folder, "socket"), filepath.Join(folder, "alsa.conf")
	server := exec.CommandContext(t.Context(), need(t, "pulseaudio"), "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink rate=48000 norewinds=1", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	server.Env = []string{"HOME=" + folder, "XDG_RUNTIME_DIR=" + folder}
	check.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	eventually(t, "the sound server listens", func() bool { _, err := os.Stat(socket); return err == nil })
	check.NoError(t, os.WriteFile(config, fmt.Appendf(nil, "pcm.default { type pulse server %q }\n", "unix:"+socket), 0o666))
	t.Setenv("ALSA_CONFIG_PATH", config)
}

func TestGameTimeIsWithAnAudioPlayerAfterAPauseAndAStall(t *testing.T) {
	rhythm := build(t, "examples/rhythm")
	silentSpeaker(t)
	w := open(t, "steady rhythm", rhythm)
	for _, key := range []string{"space", "p", "p", "x", "x"} {
		w.tap(key, 1500*ms)
	}
	time.Sleep(3 * time.Second)
	w.keep("rhythm")
	var song, game float64
	_, err := fmt.Sscanf(w.quit(), "song %f s, game %f s", &song, &game)
	check.NoError(t, err)
	check.Equal(t, "the song has played", song > 5, true)
	check.Near(t, "game time", game, song, 0.15) // the stalls alone would put it 1.5 s behind
}
