package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

// without returns the lines of a that b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) })
}

var apiName = regexp.MustCompile(`, (?:method \(\*?(\w+)\) |type (\w+) (?:struct|interface), |\w+ )(\w+)`)

// isMentioned reports whether a text has the name in a line of the API, or else that of its type.
func isMentioned(line, text string, orItsType bool) bool {
	names := apiName.FindStringSubmatch(line)
	has := func(name string) bool {
		return name != "" && regexp.MustCompile(`[.`+"`"+`]`+name+`\b`).MatchString(text)
	}
	return has(names[3]) || orItsType && has(names[1]+names[2])
}

// unexplained returns the lines that have gone, that a manual showed, and that a changelog does not name.
func unexplained(gone []string, manual, changelog string) []string {
	return slices.DeleteFunc(slices.Clone(gone), func(line string) bool {
		return !isMentioned(line, manual, false) || isMentioned(line, changelog, true)
	})
}

func TestTheAPIBreaksOnlyWhereTheChangelogGivesTheStep(t *testing.T) {
	changelog, err := os.ReadFile("../CHANGELOG.md")
	check.NoError(t, err)
	release := regexp.MustCompile(`(?m)^## ([0-9a-f]{7})$`).FindSubmatchIndex(changelog)
	commit := string(changelog[release[2]:release[3]])
	repository, checkout := shell{t: t, dir: ".."}, t.TempDir()
	if out, err := repository.try("git cat-file -e " + commit); err != nil && os.Getenv("CI") == "" {
		t.Skipf("this copy lacks the history: %s", out)
	}
	repository.run("git archive " + commit + " | tar -xf - -C " + checkout)
	manual := repository.run("cat " + filepath.Join(checkout, "README.md") + " " + filepath.Join(checkout, "docs") + "/*.md")

	released := listAPI(t, checkout)
	check.Equal(t, "the release has an API", len(released) > 500, true)
	gone := without(released, listAPI(t, ".."))
	t.Logf("changed or gone since %s:\n%s", commit, strings.Join(gone, "\n"))
	for _, line := range unexplained(gone, manual, string(changelog[:release[0]])) {
		t.Errorf("the manual showed it, and CHANGELOG.md has no step: %s", line)
	}
}

func TestOnlyWhatTheManualShowsNeedsAStep(t *testing.T) {
	gone := []string{"pkg p, func Shown()", "pkg p, func Hidden()", "pkg p, method (*Old) Run()", "pkg p, type Config struct, Rate int"}
	got := unexplained(gone, "Call p.Shown, `Run` and c.Rate.", "`Old` is gone.")
	check.Equal(t, "the lines", strings.Join(got, "; "), gone[0]+"; "+gone[3])
}

func TestEachKindOfBreakRemovesALineOfTheAPI(t *testing.T) {
	list := func(source string) []string {
		s := shell{t: t, dir: t.TempDir()}
		s.write("go.mod", "module "+root+"\ngo 1.26\n")
		s.write("p.go", "package steady\n"+source)
		return listAPI(t, s.dir)
	}
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F() {}", "", true},
		{"func F(int) {}", "func F(int, ...int) {}", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const C = 1", "const C = 2", true},
		{"var V error", "var V any", true},
		{"type T struct{ A int }", "type T struct{ A int64 }", true},
		{"type T struct{ A int `json:\"a\"` }", "type T struct{ A int `json:\"b\"` }", true},
		{"type T struct{ A int }", "type T struct{ A int; b []int }", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type u struct{ A int }; type T struct{ u }", "type u struct{}; type T struct{ u }", true},
		{"func F(a int) (b func(c int)) { return }", "func F(x int) func(int) { return nil }", false},
		{"type T struct{ A int }", "type T struct{ A, B, c int }; func (T) M() {}", false},
	} {
		check.Equal(t, c.before+" → "+c.after+" breaks", len(without(list(c.before), list(c.after))) > 0, c.breaks)
	}
}
