package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

// The tutorial is followed to the letter in a new module. A Go block is the file
// that its first line names, and a diff block changes one. In a console block each command is run, and must
// print the lines below it; "…" stands for any text.
func TestTheTutorial(t *testing.T) {
	need(t, "Xvfb") // where it is, the engine's headers are too
	page, err := os.ReadFile("../docs/tutorial.md")
	check.NoError(t, err)
	clone, err := filepath.Abs("..")
	check.NoError(t, err)
	s := shell{t: t, dir: filepath.Join(t.TempDir(), "snail"), env: []string{"PATH=" + filepath.Dir(build(t, "cmd/steady")) + ":" + os.Getenv("PATH")}}
	check.NoError(t, os.Mkdir(s.dir, 0o777))
	check.NoError(t, os.Symlink(clone, filepath.Join(s.dir, "..", "steady")))

	commands := 0
	for _, block := range regexp.MustCompile("(?ms)^```(go|diff|console)\n(.*?)^```").FindAllStringSubmatch(string(page), -1) {
		name, code, _ := strings.Cut(strings.TrimPrefix(block[2], "// "), "\n")
		if block[1] == "diff" {
			code = patched(t, s.run("cat "+name)+"\n", code)
		}
		if block[1] != "console" {
			s.write(name, code)
			continue
		}
		for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			out, err := s.try(command)
			if commands++; err != nil && strings.TrimSpace(want) == "" {
				t.Fatalf("%s: %v\n%s", command, err, out)
			}
			for line := range strings.Lines(want) {
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(line), " ")), "…", ".*")
				if !regexp.MustCompile(pattern).MatchString(strings.Join(strings.Fields(out), " ")) {
					t.Fatalf("%s does not print %q:\n%s", command, line, out)
				}
			}
		}
	}
	check.Equal(t, "the tutorial has commands", commands >= 10, true)
}

// patched applies a diff, whose parts are set apart by lines of "…".
func patched(t *testing.T, source, diff string) string {
	for part := range strings.SplitSeq(diff, "…\n") {
		var before, after strings.Builder
		for line := range strings.Lines(part) {
			if line[0] != '+' {
				before.WriteString(line[1:])
			}
			if line[0] != '-' {
				after.WriteString(line[1:])
			}
		}
		check.Equal(t, "places with "+before.String(), strings.Count(source, before.String()), 1)
		source = strings.Replace(source, before.String(), after.String(), 1)
	}
	return source
}
