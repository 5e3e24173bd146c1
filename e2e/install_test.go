package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/steady-go/steady/tool/check"
)

const (
	root    = "github.com/steady-go/steady"
	version = "v0.1.0" // the one that the adapters require
)

// A shell runs commands in a folder outside the checkout.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) try(command string) (string, error) {
	cmd := exec.CommandContext(s.t.Context(), "bash", "-c", command)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (s shell) run(command string) string {
	s.t.Helper()
	out, err := s.try(command)
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(out)
}

func (s shell) write(name, content string) {
	s.t.Helper()
	check.NoError(s.t, os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o777))
	check.NoError(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o666))
}

// publish makes a git repository of the checkout as it is now, with a release's
// tags, and a module proxy of the same.
func publish(t *testing.T) (repository, proxy string) {
	repository, proxy = t.TempDir(), t.TempDir()
	shell{t: t, dir: ".."}.run("git ls-files -co --exclude-standard | tar -cf - -T - | tar -xf - -C " + repository)
	for _, folder := range []string{"", "/engine/ebitenloop", "/netplay/invite"} {
		var archive bytes.Buffer
		check.NoError(t, zip.CreateFromDir(&archive, module.Version{Path: root + folder, Version: version}, repository+folder))
		mod, err := os.ReadFile(repository + folder + "/go.mod")
		check.NoError(t, err)
		versions := shell{t: t, dir: filepath.Join(proxy, root+folder, "@v")}
		versions.write("list", version+"\n")
		versions.write(version+".info", fmt.Sprintf(`{"Version":%q}`, version))
		versions.write(version+".mod", string(mod))
		versions.write(version+".zip", archive.String())
	}
	shell{t: t, dir: repository}.run("git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm Release && " +
		"git tag " + version + " && git tag engine/ebitenloop/" + version + " && git tag netplay/invite/" + version)
	return repository, proxy
}

// player uses each package that needs nothing but x/sys. It saves a game and verifies it.
const player = `package main

import (
	"bytes"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	_ "github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
	_ "github.com/steady-go/steady/interp"
	_ "github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/netplay"
	_ "github.com/steady-go/steady/netplay/netplaytest"
	"github.com/steady-go/steady/replay"
	_ "github.com/steady-go/steady/state"
	_ "github.com/steady-go/steady/steadytest"
	_ "github.com/steady-go/steady/timer"
)

func main() {
	game := netplay.Game[int, string]{
		TickRate: 50,
		Start:    func(uint64) *int { return new(int) },
		Tick:     func(ticks *int, _ steady.Tick, _ []netplay.Player[string]) { *ticks++ },
	}
	loop, _ := steady.New(steady.Config{})
	match, _ := netplay.Play(loop, game, netplay.Config{})
	var file bytes.Buffer
	match.Record(&file, replay.Header{})
	match.Update(loop.Advance(time.Second/10), input.NewBuffer[string]())
	match.Close()
	ticks, err := game.Replay(bytes.NewReader(file.Bytes()))
	fmt.Println(*ticks, err, steady.ThisArithmetic().Portable)
}
`

// friendSource hosts or joins, and says when it has a friend, and when it has the match to itself again.
const friendSource = `package main

import (
	"context"
	"fmt"
	"log"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
)

func main() {
	game := netplay.Game[int, string]{Start: func(uint64) *int { return new(int) }, Tick: func(*int, steady.Tick, []netplay.Player[string]) {}}
	loop, _ := steady.New(steady.Config{FrameRate: 60})
	session, invitation, err := invite.Start(loop, game, netplay.Config{Seats: 2}, invite.Options{Server: "http://127.0.0.1:8080"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(invitation.Link())
	keys, last := input.NewBuffer[string](), ""
	for frame := range loop.Frames(context.Background()) {
		if err := session.Update(frame, keys); err != nil {
			log.Fatal(err)
		}
		if now := fmt.Sprint("seat ", session.Seat(), " of ", session.Stats().Present, ", hosting ", session.Stats().Hosting); now != last {
			last = now
			fmt.Println(now)
		}
	}
}
`

// playByALink installs invite and the meeting server. A guest joins, the host is killed, and it returns to its seat.
func playByALink(s shell) {
	s.write("main.go", friendSource)
	s.run("go install " + root + "/netplay/invite/cmd/steady-meet@" + version)
	s.run("go mod init friend && go get " + root + "/netplay/invite@" + version + " && go build -mod=mod .")
	newPlace(s.t).run(`cd %s; export XDG_CACHE_HOME=$PWD
		trap 'kill $started || true; tail ./*.log' EXIT
		await() { timeout 60 bash -c "until grep -q '$1' $2; do sleep 0.1; done" || exit 1; }
		../steady-meet http://127.0.0.1:8080 2>meet.log & started=$!
		await . meet.log
		./friend >host.log 2>&1 & host=$! started="$started $!"
		await 'seat 0 of 1' host.log
		./friend "$(head -1 host.log)" >guest.log 2>&1 & started="$started $!"
		await 'seat 1 of 2, hosting false' guest.log
		kill -KILL $host
		await 'seat 1 of 1, hosting true' guest.log
		./friend "$(head -1 host.log)" >back.log 2>&1 & started="$started $!"
		await 'seat 0 of 2, hosting false' back.log`, s.dir)
}

func TestTheCommandAndTheLibraryInstall(t *testing.T) {
	need(t, "Xvfb") // where it is, the engine's headers are too
	repository, proxy := publish(t)
	here := shell{t: t}
	others := "file://" + here.run("go env GOMODCACHE") + "/cache/download," + here.run("go env GOPROXY")
	for source, env := range map[string][]string{
		"zip": {"GOPROXY=file://" + proxy + "," + others},
		"git": {
			"GOPROXY=" + others, "GONOPROXY=" + root, "GIT_CONFIG_COUNT=2",
			"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + root,
			"GIT_CONFIG_KEY_1=protocol.file.allow", "GIT_CONFIG_VALUE_1=always",
		},
	} {
		t.Run(source, func(t *testing.T) {
			s, cache := shell{t: t, dir: t.TempDir()}, t.TempDir()
			// With -trimpath, what was built from one module cache serves for the next.
			s.env = append([]string{"GOMODCACHE=" + cache, "GOBIN=" + s.dir, "GOSUMDB=off", "GOFLAGS=-modcacherw -trimpath -buildvcs=false"}, env...)

			s.write("main.go", player)
			check.Equal(t, "ticks, the error, and whether it is portable", s.run("go mod init game 2>/dev/null && go get "+root+"@"+version+" 2>/dev/null && go build -mod=mod . 2>/dev/null && ./game"), "5 <nil> false")
			check.Equal(t, "what the library alone downloads", s.run("cd "+cache+" && find . -name '*.zip' | cut -d@ -f1 | sort | xargs"),
				"./cache/download/github.com/flynn/noise/ ./cache/download/"+root+"/ ./cache/download/golang.org/x/crypto/ ./cache/download/golang.org/x/sys/")
			check.Equal(t, "x/image is among its modules", strings.Contains(s.run("go mod graph 2>/dev/null"), "x/image"), false)

			s.run("go install " + root + "/cmd/steady@" + version)
			check.Equal(t, "under steady go", s.run("./steady go run ."), "5 <nil> true")
			s.run("./steady vet")

			s.write("capture.go", "package main\n\nimport _ \""+root+"/capture\"\n") // which needs x/text too
			s.write("engine.go", "package main\n\nimport \""+root+"/engine/ebitenloop\"\n\nvar _ ebitenloop.Overlay\n")
			s.run("go get " + root + "/engine/ebitenloop@" + version + " && go build -mod=mod .")

			playByALink(shell{t, filepath.Join(s.dir, "friends"), s.env})

			check.Says(t, s.run("./steady --version"), version)
			check.Says(t, s.run("./steady race --duration 300ms"), "0.01 per frame", "0.600")
			for _, name := range []string{"zsh", "fish", "powershell"} {
				check.Says(t, s.run("./steady completion "+name), "__complete")
			}
			check.Equal(t, "what bash offers", s.run(`source /usr/share/bash-completion/bash_completion; PATH=$PWD:$PATH; source <(steady completion bash)
				COMP_WORDS=(steady race ju) COMP_CWORD=2 COMP_LINE='steady race ju' COMP_POINT=14; __start_steady 2>/dev/null; echo "${COMPREPLY[@]}"`), "jump")
		})
	}
}
