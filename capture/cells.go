package capture

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
)

// maxRowLines limits a row whose quoted cells hold line breaks, so that a stray
// quote cannot swallow the file.
const maxRowLines = 100

var errOpenQuote = errors.New("a quote is never closed; fix the row or delete it")

// A splitter splits lines into cells with encoding/csv. It gives the csv.Reader
// one line at a time, so the caller still sees each row's line and its number.
type splitter struct {
	csv       *csv.Reader
	delimiter byte
	single    [1]string
	pending   bytes.Buffer
	more      func() ([]byte, error) // the next line, for a quoted cell that goes on
	lines     int                    // in the current row
}

func newSplitter(delimiter byte, more func() ([]byte, error)) *splitter {
	s := &splitter{delimiter: delimiter, more: more}
	s.csv = csv.NewReader(s)
	s.csv.Comma = rune(delimiter)
	s.csv.FieldsPerRecord = -1
	s.csv.ReuseRecord = true
	s.csv.LazyQuotes = true                    // as in: 27" screen
	s.csv.TrimLeadingSpace = delimiter != '\t' // it would trim empty cells away
	return s
}

// split returns the cells of the row that starts with line, without the spaces
// around them. They are valid until the next call. With errOpenQuote, the last
// cell is the unfinished one.
func (s *splitter) split(line []byte) ([]string, error) {
	if bytes.IndexByte(line, s.delimiter) < 0 && bytes.IndexByte(line, '"') < 0 { // blank, or a plain column
		s.single[0] = string(bytes.TrimSpace(line))
		return s.single[:], nil
	}
	s.lines = 0
	s.queue(line)
	row, err := s.csv.Read()
	for i, cell := range row {
		row[i] = strings.TrimSpace(cell)
	}
	return row, err
}

// encoding/csv takes a quote that is followed by a space as part of the cell.
var spaceAfterQuote = regexp.MustCompile(`" +([,;\t|]|$)`)

func (s *splitter) queue(line []byte) {
	if bytes.Contains(line, []byte(`" `)) {
		line = spaceAfterQuote.ReplaceAll(line, []byte(`"$1`))
	}
	s.pending.Write(line)
	s.pending.WriteByte('\n')
	s.lines++
}

// Read is what the csv.Reader reads from. It asks for more than the queued line
// only while it is inside quotes.
func (s *splitter) Read(p []byte) (int, error) {
	if s.pending.Len() == 0 {
		line, err := s.more()
		if errors.Is(err, io.EOF) || s.lines == maxRowLines {
			return 0, errOpenQuote
		}
		if err != nil {
			return 0, err
		}
		s.queue(line)
	}
	return s.pending.Read(p)
}

// splitLine returns the cells of one line, even if it ends inside quotes.
func splitLine(line []byte, delimiter byte) []string {
	row, _ := newSplitter(delimiter, func() ([]byte, error) { return nil, io.EOF }).split(line)
	return row
}

// filled returns the cells without the empty ones at the end.
func filled(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}
