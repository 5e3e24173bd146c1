//go:build !js

package invite

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

func TestOnlyADeadGamesIdentityIsTakenOverAndOnlyOnce(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	keep := func(room, fresh string) string {
		identity, forget := network{}.keepIdentity(room, fresh)
		t.Cleanup(forget)
		return identity
	}
	check.Equal(t, "the first game", keep("room", "first"), "first")
	check.Equal(t, "a second beside it", keep("room", "second"), "second")

	dead := exec.Command(os.Args[0], "-test.run=^$")
	check.NoError(t, dead.Run())
	cache, err := os.UserCacheDir()
	check.NoError(t, err)
	check.NoError(t, os.WriteFile(filepath.Join(cache, "steady", "seats", fmt.Sprintf("room-%d-0", dead.Process.Pid)), []byte("killed"), 0o600))
	check.Equal(t, "a game in another room", keep("other", "third"), "third")
	check.Equal(t, "the game that returns", keep("room", "fourth"), "killed")
	check.Equal(t, "the next", keep("room", "fifth"), "fifth")
}
