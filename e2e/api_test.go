package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/internal/tool/check"
)

var record = flag.Bool("record", false, "write the API's additions to api/next.txt")

// api/ has a file for each release, named for its commit, with the lines that
// the release added. next.txt has those added since the last.
const nextRecord = "../api/next.txt"

func readRecord(t *testing.T, file string) []string {
	t.Helper()
	text, err := os.ReadFile(file)
	check.NoError(t, err)
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

// releases returns the lines of each release's record, by commit.
func releases(t *testing.T) map[string][]string {
	t.Helper()
	files, err := filepath.Glob("../api/*.txt")
	check.NoError(t, err)
	all := map[string][]string{}
	for _, file := range files {
		if file != nextRecord {
			all[strings.TrimSuffix(filepath.Base(file), ".txt")] = readRecord(t, file)
		}
	}
	check.Equal(t, "the first release has a record", len(all["e9e2c94"]) > 0, true)
	return all
}

func releasedAPI(t *testing.T) (lines []string) {
	t.Helper()
	for _, release := range releases(t) {
		lines = append(lines, release...)
	}
	return lines
}

// without returns the lines of a that b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) })
}

// Recording writes only next.txt, so it cannot hide a break.
func TestTheAPIKeepsAllThatWasReleasedAndRecordsTheRest(t *testing.T) {
	current, released := listAPI(t, ".."), releasedAPI(t)
	for _, line := range without(released, current) {
		t.Errorf("released, but changed or gone: %s", line)
	}
	added := without(current, released)
	if *record {
		check.NoError(t, os.WriteFile(nextRecord, []byte(strings.Join(append(added, ""), "\n")), 0o666))
	}
	recorded := readRecord(t, nextRecord)
	for _, line := range append(without(added, recorded), without(recorded, added)...) {
		t.Errorf("api/next.txt is out of date; run scripts/api record: %s", line)
	}
}

// Editing a record by hand cannot hide a break either.
func TestTheRecordsHoldAllThatTheirCommitsExport(t *testing.T) {
	released := releasedAPI(t)
	for commit := range releases(t) {
		repository, checkout := shell{t: t, dir: ".."}, t.TempDir()
		if out, err := repository.try("git cat-file -e " + commit); err != nil && os.Getenv("CI") == "" {
			t.Skipf("this copy lacks the history: %s", out)
		}
		repository.run("git archive " + commit + " | tar -xf - -C " + checkout)
		for _, line := range without(listAPI(t, checkout), released) {
			t.Errorf("api/%s.txt lacks: %s", commit, line)
		}
	}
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
