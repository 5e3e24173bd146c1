package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/steady-go/steady/cmd/steady/internal/vetrun"
	"github.com/steady-go/steady/tool/check"
)

// go vet runs steady as its tool, and here that is the test's executable.
func TestMain(m *testing.M) {
	if vetrun.IsToolCall(os.Args[1:]) {
		vetrun.Serve()
	}
	os.Exit(m.Run())
}

const wrongGame = `package game

type Gun struct{ X, Timer float64 }

func (g *Gun) Update(dt float64) {
	g.X += 2
	g.Timer += dt
	if g.Timer >= 0.5 {
		g.Timer = 0
	}
}
`

// inModule makes a module of the given files the working directory.
func inModule(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	files["go.mod"] = "module game\n\ngo 1.26\n"
	for name, content := range files {
		check.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		check.NoError(t, os.WriteFile(name, []byte(content), 0o666))
	}
}

func TestVetFindsFixesAndIsSwitchedOff(t *testing.T) {
	inModule(t, map[string]string{"game.go": strings.ReplaceAll(wrongGame, "\n", "\r\n"), "game_test.go": "package game\n"})
	check.Says(t, command(t, 1, "vet"), "game.go:6:2: g.X changes by a fixed amount", "(perframe)\n", "\twrite: g.X += 2 * 60 * dt")
	findings := decode[[]vetFinding](t, command(t, 1, "vet", "--json", "./..."))
	check.Equal(t, "findings", len(findings), 2)
	check.Equal(t, "the second", findings[1].Rule+": "+findings[1].Code, "remainder: g.Timer -= 0.5")

	self, err := os.Executable()
	check.NoError(t, err)
	out, _ := exec.Command("go", "vet", "-vettool="+self, "-remainder=false", ".").CombinedOutput()
	check.Equal(t, "findings of go vet", strings.Count(string(out), "; write: "), 1)

	check.Says(t, command(t, 0, "vet", "--fix", "--disable", "perframe"), "Fixed 1 of 1")
	fixed, err := os.ReadFile("game.go")
	check.NoError(t, err)
	check.Says(t, string(fixed), "\t\tg.Timer -= 0.5\r\n")
	check.Equal(t, "a clean game", command(t, 0, "vet", "--json", "--disable", "perframe"), "[]\n")
}

func TestVetExplainsARule(t *testing.T) {
	check.Says(t, command(t, 0, "vet", "--explain", "lerp"), "lerp: a lerp toward a target", "overshoots in a stall", "// wrong", "motion.Damp")
	check.Says(t, command(t, 2, "vet", "--explain", "lurp"), `no rule "lurp"`)
}

func TestVetKnowsWhenAnotherPackageGivesAFixedStep(t *testing.T) {
	inModule(t, map[string]string{
		"game.go":      wrongGame,
		"main/main.go": "package main\n\nimport \"game\"\n\nfunc main() {\n\tfor g := new(game.Gun); ; {\n\t\tg.Update(1.0 / 60)\n\t}\n}\n",
	})
	command(t, 0, "vet")
	command(t, 1, "vet", ".")
}

func TestVetGoesOnWithoutAnEnginesHeaders(t *testing.T) {
	inModule(t, map[string]string{
		"glfw/glfw.go": "package glfw\n\n// #include <no/such/header.h>\nimport \"C\"\n\nfunc SwapBuffers() { C.swap() }\n",
		"game.go":      "package game\n\nimport \"game/glfw\"\n\nfunc Run(x *float64) {\n\tfor {\n\t\t*x += 2\n\t\tglfw.SwapBuffers()\n\t}\n}\n",
	})
	for _, cgo := range []string{"1", "0"} {
		t.Setenv("CGO_ENABLED", cgo)
		check.Says(t, command(t, 1, "vet", "."), "the C code of game/glfw did not compile", "game.go:7:3", "(perframe)")
	}
}

func TestVetThatCannotRunSaysWhy(t *testing.T) {
	inModule(t, map[string]string{"syntax/a.go": "package a\nfunc {", "types/a.go": "package a\nvar x int = y\n", "empty/notes.txt": ""})
	for args, phrase := range map[string]string{
		"./syntax": "a.go:2:6", "./types": "undefined: y", "./empty/...": "matches no packages", "./nowhere": "nowhere", "--disable lurp": `no rule "lurp"`,
	} {
		check.Says(t, command(t, 2, append([]string{"vet"}, strings.Fields(args)...)...), phrase)
	}
}

func TestVetNamesABrokenPackageAndChecksTheOthers(t *testing.T) {
	inModule(t, map[string]string{"game.go": wrongGame, "old/old.go": "package old\nvar x int = y\n", "clean/clean.go": "package clean\n"})
	check.Says(t, command(t, 1, "vet"), "game/old does not compile", "undefined: y", "game.go:6:2")
	check.Says(t, command(t, 2, "vet", "./old", "./clean"), "not all packages could be checked")
}

func TestVetNamesTheModuleThatAnOldProjectNeeds(t *testing.T) {
	inModule(t, map[string]string{
		"guns/gun.go": wrongGame,
		"main.go":     "package main\n\nimport game \"github.com/ada/shooter/guns\"\n\nvar Gun game.Gun\n\nfunc main() {}\n",
	})
	check.NoError(t, os.Remove("go.mod"))
	check.Says(t, command(t, 2, "vet"), "no go.mod", `"go mod init github.com/ada/shooter"`)
	check.NoError(t, exec.Command("go", "mod", "init", "github.com/ada/shooter").Run())
	check.Says(t, command(t, 1, "vet"), "gun.go:6:2")
}

func TestVetGivesTheTrueCauseOfAMissingDependency(t *testing.T) {
	inModule(t, map[string]string{
		"game.go":  wrongGame,
		"old/a.go": "package old\n\nimport (\n\t\"example.com/one/engine/v2\"\n\t\"example.com/two/sound/v2\"\n)\n\nvar _, _ = engine.Run, sound.Play\n",
	})
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	out := command(t, 1, "vet")
	check.Says(t, out, "game/old was not checked", "go get example.com/one/engine/v2", "game.go:6:2")
	check.Equal(t, "a word of redeclaring", strings.Contains(out, "redeclared"), false)
}

func TestVetChecksAPackageThatImportsABrokenOne(t *testing.T) {
	inModule(t, map[string]string{
		"game.go":    strings.Replace(wrongGame, "\n", "\n\nimport \"game/old\"\n\nvar _ = old.X\n", 1),
		"old/old.go": "package old\nvar X int = y\n",
	})
	check.Says(t, command(t, 1, "vet"), "game/old does not compile", "game.go:10:2")
}

func TestVetSaysWhatABuildTagLeftOut(t *testing.T) {
	inModule(t, map[string]string{"clean.go": "package game\n", "demo/gun.go": "//go:build example\n\n" + wrongGame})
	check.Says(t, command(t, 0, "vet"), "left out 1 of the files", "gun.go", "--tags")
	check.Says(t, command(t, 1, "vet", "--tags", "example"), "gun.go:8:2")
}

func TestVetReportsOnlyInThePackagesThatAreNamed(t *testing.T) {
	inModule(t, map[string]string{
		"game.go":        wrongGame,
		"level/level.go": "package level\n\nimport \"game\"\n\nfunc Update(g *game.Gun, dt float64) { g.Update(dt) }\n",
	})
	command(t, 0, "vet", "./level")
	check.Says(t, command(t, 1, "vet", "./level", "."), "game.go:6:2")
}
