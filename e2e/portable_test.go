package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/targets"
)

// prove returns the outcome of the compat module's replays on each target. The
// first target records them.
func prove(t *testing.T, flags string) (outcomes string) {
	t.Helper()
	for _, tool := range []string{"qemu-aarch64", "node", "x86_64-w64-mingw32-gcc"} {
		need(t, tool)
	}
	out := shell{t: t, dir: "../compat"}.run(fmt.Sprintf("%s prove --json %s . -- -run TestReplay -replays %s || [ $? = 1 ]", build(t, "cmd/steady"), flags, t.TempDir()))
	var results []struct {
		Target, Outcome, Detail string
		Passed, Failed          int
	}
	check.NoError(t, json.Unmarshal([]byte(out), &results))
	for _, r := range results {
		outcomes += fmt.Sprintf("%s %d/%d, ", r.Target, r.Passed, r.Passed+r.Failed)
		if r.Outcome == "failed" {
			check.Says(t, r.Detail, "arithmetic differs", "steady go")
		}
		t.Log(r)
	}
	return outcomes
}

func TestOrdinaryGamesVerifyEverywhereUnderSteadyGo(t *testing.T) {
	check.Equal(t, "replays verified", prove(t, ""), "amd64 2/2, amd64-nofma 2/2, amd64-v3 2/2, 386 2/2, arm64 2/2, wasm 2/2, windows 2/2, ")
}

func TestOrdinaryGamesPartWithoutIt(t *testing.T) {
	check.Says(t, prove(t, "--plain"), "amd64 2/2", "amd64-v3 0/2", "arm64 0/2")
}

func TestSnapshotsAndHashesAreRightOnEveryTarget(t *testing.T) {
	need(t, "qemu-aarch64")
	shell{t: t, dir: ".."}.run(build(t, "cmd/steady") + " prove --plain --no-skip --target 386,arm64,wasm ./state ./internal/saved ./replay")
}

func TestTheNextGoGivesTheSameArithmetic(t *testing.T) {
	s := newGame(t)
	s.env = append(s.env, "GOTOOLCHAIN=go1.27.3")
	s.run("go test " + root + "/state") // it knows the layout of a channel
	check.Says(t, s.run(`steady go run . && GOAMD64=v1 steady go run .`), "amd64/v3, go1.27.3, portable", "amd64/v1, go1.27.3, portable")
}

func TestAMissingRunnerIsNamed(t *testing.T) {
	s := newGame(t)
	s.write("a_test.go", "package main\n\nimport \"testing\"\n\nfunc Test(*testing.T) {}\n")
	const bare = `steady=$(command -v steady); PATH=$(go env GOROOT)/bin CGO_ENABLED=0 "$steady" prove --target amd64-v3,arm64,wasm`
	check.Says(t, s.run(bare), "Passed on 1 of 3 targets", "install qemu-user", "install Node.js")
	check.Says(t, s.run(bare+" --no-skip; echo status $?"), "status 1")
	check.Says(t, s.run(bare+" -- -run Nothing; echo status $?"), "nothing was proved", "status 2")
}

const arithmeticGame = `package main

import (
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/steady-go/steady"
)

func main() {
	fmt.Println(greeting, steady.ThisArithmetic())
	if len(os.Args) > 1 {
		io.Copy(os.Stdout, os.Stdin)
		status, _ := strconv.Atoi(os.Args[1])
		os.Exit(status)
	}
}
`

// newGame returns a shell in a module that prints its arithmetic. It builds for a
// processor that fuses, and its paths have spaces.
func newGame(t *testing.T) shell {
	t.Helper()
	dir, bin := filepath.Join(t.TempDir(), "my game"), filepath.Join(t.TempDir(), "it's a bin")
	s := shell{t: t, dir: dir, env: []string{"GOAMD64=v3", "PATH=" + bin + ":" + os.Getenv("PATH")}}
	check.NoError(t, os.Mkdir(bin, 0o777))
	check.NoError(t, os.Rename(build(t, "cmd/steady"), bin+"/steady"))
	clone, err := filepath.Abs("..")
	check.NoError(t, err)
	s.write("main.go", arithmeticGame)
	s.write("greeting.go", "package main\n\nconst greeting = \"hello\"\n")
	s.run(fmt.Sprintf("go mod init game && go mod edit -replace %s=%q && go get %[1]s@%[3]s", root, clone, version))
	return s
}

func TestSteadyGoKeepsTheUsersOwnSettings(t *testing.T) {
	s := newGame(t)
	s.write("other/greeting.txt", "package main\n\nconst greeting = \"overlaid\"\n")
	s.write("overlay.json", `{"Replace": {"greeting.go": "other/greeting.txt"}}`)
	s.write("log it", "#!/bin/sh\nbasename \"$1\" >> '"+s.dir+"/log'\nexec \"$@\"\n")
	s.run("chmod +x 'log it'")
	for command, want := range map[string]string{
		`steady go run .`: "hello",
		`steady go run -gcflags=all=-d=checkptr -race .`:                                                 "hello",
		`steady go run -overlay overlay.json .`:                                                          "overlaid",
		`cd .. && steady go -C 'my game' run .`:                                                          "hello",
		`GOFLAGS=-gcflags=-l steady go run .`:                                                            "hello",
		`GOFLAGS="'-toolexec=steady toolexec'" go run .`:                                                 "hello",
		`steady go run -toolexec "'$PWD/log it'" . && cat log`:                                           "link",
		`go mod edit -tool ` + root + `/cmd/steady && go mod tidy && GOAMD64=v1 go tool steady go run .`: "hello",
	} {
		check.Says(t, s.run(command), want, "portable arithmetic")
	}
	check.Equal(t, "a plain build is portable", strings.Contains(s.run("go run ."), "portable"), false)
	check.Says(t, s.run("steady go build && echo typed | ./game 7; echo status $?; echo typed | steady go run . 0"), "typed\nstatus 7", "portable arithmetic\ntyped")
	check.Says(t, s.run("steady go build ./missing; echo status $?"), "status 1")
	check.Says(t, s.run("mkfifo idle; steady go run . 0 <> idle > out & until [ -s out ]; do sleep 0.1; done; "+
		"game=$(pgrep -P $!); kill $!; wait $!; echo status $?; kill $game"), "status 143")
}

func TestSettingsThatDoNotTakeStopTheBuild(t *testing.T) {
	s := newGame(t)
	s.write("drop", "#!/bin/bash\nfor a; do [[ $a = *fmahash* ]] || kept+=(\"$a\"); done\nexec \"${kept[@]}\"\n")
	for command, phrase := range map[string]string{
		`chmod +x drop && steady go build -toolexec "'$PWD/drop'" math`: "cannot build portable arithmetic",
		`steady go build -gcflags=-d=fmahash=y`:                         "would undo portable arithmetic",
	} {
		check.Says(t, s.run(command+"; echo status $?"), phrase, "status 1")
	}
}

func TestTheCommandRunsOnWindows(t *testing.T) {
	need(t, "x86_64-w64-mingw32-gcc")
	all := targets.All()
	windows, err := all[len(all)-1].Prepare(t.Context(), t.TempDir())
	check.NoError(t, err)
	steady := func(args ...string) string {
		cmd := exec.Command("go", append([]string{"run", windows.Flags[0], "./cmd/steady"}, args...)...)
		cmd.Dir, cmd.Env = "..", append(os.Environ(), windows.Env...)
		out, err := cmd.Output()
		check.NoError(t, err)
		return string(out)
	}
	check.Says(t, steady("race", "--duration", "300ms"), "0.01 per frame", "0.600")
	table := steady("pace", "--fps", "144", "--duration", "1s")
	check.Says(t, table, "steady, NoSpin", "time.Ticker")
	t.Log("\n" + table)
}
