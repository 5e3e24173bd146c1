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
	"unicode/utf8"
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
		seen++
		if seen == 1 && isArchive(line) {
			return layout{}, nil, fmt.Errorf("%w: this is an archive or a workbook; unpack it, or save it as CSV", ErrNotCapture)
		}
		if isComment(bare) && !bytes.ContainsAny(bare, ",;\t|") {
			title = string(bare)
			continue
		}
		for _, delimiter := range []byte(",;\t|") {
			if l, ok := headerLayout(splitLine(line, delimiter), delimiter); ok {
				return l, nil, checkText(l.headings[l.frame])
			}
		}
		if isNumber(string(bare)) && !inTable {
			l, err := plainLayout(title, line)
			return l, line, err
		}
		title, inTable = string(bare), inTable || severalNumbers.Match(bare)
	}
	return layout{}, nil, fmt.Errorf("%w: give a CSV of steady, PresentMon, OCAT, CapFrameX, FrameView or MangoHud, "+
		"one with a column named frametime, or one number on each line; in UTF-8, or in UTF-16 with a BOM", ErrNotCapture)
}

// isArchive knows the start of a zip file, a gzip file and an old Excel workbook.
func isArchive(line []byte) bool {
	return slices.ContainsFunc([]string{"PK\x03\x04", "\x1f\x8b", "\xd0\xcf\x11\xe0"}, func(start string) bool {
		return bytes.HasPrefix(line, []byte(start))
	})
}

// checkText refuses text that may name a unit and is not UTF-8. "µs" in another
// encoding would otherwise be read as "s".
func checkText(heading string) error {
	if utf8.ValidString(heading) && !strings.Contains(heading, "\x00") {
		return nil
	}
	return fmt.Errorf("%w: %.40q is not UTF-8; save the file as UTF-8, or as UTF-16 with a BOM", ErrUnit, heading)
}

var (
	comment    = regexp.MustCompile("^(#|//|```)")
	sheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)
)

func isComment(line []byte) bool {
	return len(line) > 0 && (line[0] < '0' || line[0] == '`') && comment.Match(line) && !sheetError.Match(line)
}

// isTotal knows the first cell of a row that a spreadsheet's user has added.
func isTotal(cell string) bool {
	if n := len(cell); n < 3 || n > 12 || cell[0] <= '9' || strings.Contains(cell, ".") {
		return false
	}
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "avg", "mean"}, strings.ToLower(strings.TrimSuffix(cell, ":")))
}

// words splits a heading at all but letters and digits, in lower case.
func words(heading string) []string {
	return strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// keyOf returns a heading as it is looked up: its words, run together.
func keyOf(cell string) string { return strings.Join(words(cell), "") }

func headerLayout(row []string, delimiter byte) (layout, bool) {
	l := layout{format: Plain, delimiter: delimiter, headings: row, frame: -1}
	var keys []string
	for _, cell := range row {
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
	row := splitLine(first, l.delimiter)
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
	case l.unit == time.Second:
		return l, checkText(title)
	}
	return l, nil
}
