package capture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A layout says where a file keeps what. A column that it lacks is at −1.
type layout struct {
	format    Format
	delimiter byte
	headings  []string      // as written; nil if there is no header
	unit      time.Duration // of the frame times; 0 if the numbers must tell

	frame, shown                      int
	application, processID, swapChain int
	fps, elapsed                      int
}

// timeHeadings are the names that a column of frame times goes by, best first.
// A unit may follow.
var timeHeadings = []string{"msbetweenpresents", "frametime", "frametimes", "delta", "deltatime", "dt"}

var severalNumbers = regexp.MustCompile(`^[\d.]+[,;\t|][\d.,;\t| ]+$`)

// findLayout reads up to the header or, in a plain column, to the first number,
// which it returns.
func findLayout(in *lines) (layout, []byte, error) {
	var title string
	inTable := false // a row of several numbers has been passed
	for seen := 0; seen < maxPreamble; {
		line, err := in.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return layout{}, nil, err
		}
		bare := bytes.Trim(line, ",;\t|\" ")
		if len(bare) == 0 {
			continue
		}
		if seen++; isComment(bare) && !bytes.ContainsAny(bare, ",;\t|") {
			title = string(bare)
			continue
		}
		for _, delimiter := range []byte(",;\t|") {
			row, _ := cells(nil, line, delimiter)
			if l, ok := headerLayout(row, delimiter); ok {
				return l, nil, nil
			}
		}
		if isNumber(bare) && !inTable {
			l, err := plainLayout(title, line)
			return l, line, err
		}
		title, inTable = string(bare), inTable || severalNumbers.Match(bare)
	}
	return layout{}, nil, fmt.Errorf("%w: give a CSV of steady, PresentMon, OCAT, CapFrameX, FrameView or MangoHud, "+
		"one with a column named frametime, or one number on each line", ErrNotCapture)
}

var (
	comment    = regexp.MustCompile("^(#|//|```)")
	sheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)
)

func isComment(line []byte) bool {
	return len(line) > 0 && (line[0] < '0' || line[0] == '`') && comment.Match(line) && !sheetError.Match(line)
}

// isTotal knows the first cell of a row that a spreadsheet's user has added.
func isTotal(cell []byte) bool {
	if n := len(cell); n < 3 || n > 12 || cell[0] <= '9' || bytes.IndexByte(cell, '.') >= 0 {
		return false
	}
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "avg", "mean"}, strings.ToLower(strings.TrimSuffix(string(cell), ":")))
}

// words splits a heading at all but letters and digits, in lower case.
func words(heading string) []string {
	return strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// keyOf returns a heading as it is looked up: its words, run together.
func keyOf(cell []byte) string { return strings.Join(words(name(cell)), "") }

func headerLayout(row [][]byte, delimiter byte) (layout, bool) {
	l := layout{format: Plain, delimiter: delimiter, frame: -1}
	var keys []string
	for _, cell := range row {
		l.headings = append(l.headings, name(cell))
		keys = append(keys, keyOf(cell))
	}
	for _, heading := range timeHeadings {
		for i, key := range keys {
			if unit, ok := strings.CutPrefix(key, heading); ok && l.frame < 0 && (unit == "" || units[unit] != 0) {
				l.frame, l.unit = i, units[unit]
			}
		}
	}
	if l.frame < 0 {
		return l, false
	}
	find := func(names ...string) int {
		return slices.IndexFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	l.application, l.processID, l.swapChain = find("application"), find("processid"), find("swapchainaddress")
	l.shown, l.fps, l.elapsed = -1, -1, -1
	switch {
	case keys[l.frame] == "msbetweenpresents":
		l.format, l.unit, l.shown = PresentMon, time.Millisecond, find("msbetweendisplaychange")
	case l.unit == 0 && l.application >= 0 && l.processID >= 0:
		l.format, l.unit, l.shown = PresentMon, time.Millisecond, find("displayedtime")
	case keys[l.frame] == "deltams" && find("waitms") >= 0:
		l.format = Steady
	case keys[l.frame] == "frametime" && find("fps") >= 0:
		l.format, l.fps, l.elapsed = MangoHud, find("fps"), find("elapsed")
	case delimiter == ',' && len(row) == 1:
		l.delimiter = ';' // alone, a comma is a decimal one
	}
	return l, true
}

// plainLayout is that of one column, under a title that may name its unit.
func plainLayout(title string, first []byte) (layout, error) {
	l := layout{format: Plain, delimiter: ';', shown: -1, application: -1, processID: -1, swapChain: -1, fps: -1, elapsed: -1}
	for _, delimiter := range []byte(",\t|") { // a spreadsheet may have added empty columns
		if line := bytes.Trim(first, " "); line[0] == delimiter || line[len(line)-1] == delimiter {
			l.delimiter = delimiter
		}
	}
	row, _ := cells(nil, first, l.delimiter)
	l.frame = max(len(filled(row))-1, 0)
	all := words(title)
	for _, word := range all {
		if units[word] != 0 && (word != "s" || len(all) <= 3) {
			l.unit = units[word]
		}
	}
	switch {
	case len(all) == 1 && all[0] == "fps":
		return l, fmt.Errorf("%w: the column holds frame rates; give the time of each frame", ErrNotCapture)
	case len(filled(row)) > 1 && len(row[0]) > 0, bytes.Count(first, []byte(",")) == 1 && l.delimiter == ';' && strings.Count(title, ",") == 1 && !strings.Contains(title, ", "):
		return l, fmt.Errorf("%w: there are several columns; name the one that has them frametime", ErrNotCapture)
	}
	return l, nil
}
