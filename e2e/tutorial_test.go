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
// that its first line names. In a console block each command is run, and must
// print the lines below it; "…" stands for any text.
func TestTheTutorial(t *testing.T) {
	page, err := os.ReadFile("../docs/tutorial.md")
	check.NoError(t, err)
	online, err := os.ReadFile("../docs/tutorial-online.md")
	check.NoError(t, err)
	page = append(page, online...)
	clone, err := filepath.Abs("..")
	check.NoError(t, err)
	s := shell{t: t, dir: filepath.Join(t.TempDir(), "hop"), env: []string{"PATH=" + filepath.Dir(build(t, "cmd/steady")) + ":" + os.Getenv("PATH")}}
	check.NoError(t, os.Mkdir(s.dir, 0o777))
	check.NoError(t, os.Symlink(clone, filepath.Join(s.dir, "..", "steady")))

	commands := 0
	for _, block := range regexp.MustCompile("(?ms)^```(go|console)\n(.*?)^```").FindAllStringSubmatch(string(page), -1) {
		if name, code, _ := strings.Cut(strings.TrimPrefix(block[2], "// "), "\n"); block[1] == "go" {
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
	check.Equal(t, "the tutorial has commands", commands > 10, true)
}
