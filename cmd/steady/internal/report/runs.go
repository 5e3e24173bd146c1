package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A stream with fewer frames than this is a splash screen or a tooltip.
const fewFrames = 30

// splitShortStreams separates the streams that are worth comparing from the short ones
// in files that also have longer ones.
func splitShortStreams(entries []Entry) (main, brief []Entry) {
	hasLong := map[string]bool{}
	for _, e := range entries {
		hasLong[e.File] = hasLong[e.File] || e.Frames >= fewFrames
	}
	for _, e := range entries {
		if e.Frames < fewFrames && hasLong[e.File] {
			brief = append(brief, e)
		} else {
			main = append(main, e)
		}
	}
	return main, brief
}

// shortNames gives each file the shortest end of its path that no other has.
func shortNames(entries []Entry) map[string]string {
	ends, sharing := map[string][]string{}, map[string]int{}
	for _, e := range entries {
		if ends[e.File] != nil {
			continue
		}
		parts := strings.Split(filepath.ToSlash(e.File), "/")
		for i := range slices.Backward(parts) {
			end := strings.Join(parts[i:], "/")
			ends[e.File] = append(ends[e.File], end)
			sharing[end]++
		}
	}
	names := map[string]string{}
	for file, all := range ends {
		names[file] = file
		if i := slices.IndexFunc(all, func(end string) bool { return sharing[end] == 1 }); i >= 0 {
			names[file] = all[i]
		}
	}
	return names
}

// program returns the name of the entry's program, or "" if the file has none.
func (e *Entry) program() string {
	if e.Name == filepath.Base(e.File) {
		return ""
	}
	return e.Name
}

// A run is an entry among those that it is shown with.
type run struct {
	Entry
	Number            int
	FileName, Program string
	comparedWith      []*run // includes this run; nil if it does not represent a program
}

// String names the run by its number, its file and its program.
func (r *run) String() string {
	return fmt.Sprintf("run %d (%s)", r.Number, strings.TrimSuffix(r.FileName+", "+r.Program, ", "))
}

// groupRuns numbers the entries and finds what each is compared with: the same program
// in the other files. A program is represented by its longest stream in each file.
func groupRuns(entries []Entry, files map[string]string) (runs []*run) {
	var leads []*run
	byProgram, hasOthers, seen := map[string][]*run{}, false, map[[2]string]bool{}
	for i, e := range entries {
		r := &run{Entry: e, Number: i + 1, FileName: files[e.File], Program: e.program()}
		runs = append(runs, r)
		program := strings.ToLower(r.Program)
		if seen[[2]string{r.File, program}] || r.Frames < fewFrames && !r.Sampled {
			continue
		}
		seen[[2]string{r.File, program}] = true
		hasOthers = hasOthers || len(leads) > 0 && leads[len(leads)-1].File == r.File
		leads, byProgram[program] = append(leads, r), append(byProgram[program], r)
	}
	// Files of one program each are of one game, if it was renamed or some name none.
	_, hasUnnamed := byProgram[""]
	isOneGame := !hasOthers && (len(byProgram) == len(leads) || len(byProgram) == 2 && hasUnnamed)
	for _, r := range leads {
		r.comparedWith = byProgram[strings.ToLower(r.Program)]
		if isOneGame {
			r.comparedWith = leads
		}
	}
	return runs
}
