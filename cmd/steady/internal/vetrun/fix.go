package vetrun

import (
	"bytes"
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"
)

// An edit replaces some bytes of a file.
type edit struct {
	File  string `json:"filename"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	New   string `json:"new"`
}

// Fix applies the safe fixes, and returns the findings that are left. A file is
// written only if it still parses.
func Fix(findings []Finding) (left []Finding, err error) {
	byFile := map[string][]edit{}
	for _, f := range findings {
		// In a file that uses cgo, the offsets are of the copy that cgo wrote.
		if !f.Fixable || slices.ContainsFunc(f.edits, func(e edit) bool { return e.File != f.File || overlaps(byFile[e.File], e) }) {
			left = append(left, f)
		} else {
			byFile[f.File] = append(byFile[f.File], f.edits...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		if err := apply(name, byFile[name]); err != nil {
			return nil, err
		}
	}
	return left, nil
}

func overlaps(edits []edit, e edit) bool {
	return slices.ContainsFunc(edits, func(other edit) bool { return other.Start <= e.End && e.Start <= other.End })
}

func apply(name string, edits []edit) error {
	source, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(b.Start, a.Start) })
	crlf := bytes.Contains(source, []byte("\r\n"))
	for _, e := range edits {
		if e.End > len(source) {
			return fmt.Errorf("%s changed while it was analysed; run again", name)
		}
		if crlf {
			e.New = strings.ReplaceAll(e.New, "\n", "\r\n")
		}
		source = slices.Replace(source, e.Start, e.End, []byte(e.New)...)
	}
	if _, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution); err != nil {
		return fmt.Errorf("%s was left as it is, because it would not parse; fix it by hand: %w", name, err)
	}
	return os.WriteFile(name, source, 0o666)
}
