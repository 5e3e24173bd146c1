package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lines reads a file line by line, as UTF-8.
type lines struct {
	scanner *bufio.Scanner
	number  int
	ended   bool // the latest line had a line ending
}

func newLines(r io.Reader) *lines {
	text := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	l := &lines{scanner: bufio.NewScanner(text)}
	l.scanner.Buffer(make([]byte, maxLine), maxLine)
	l.scanner.Split(l.split)
	return l
}

// split is [bufio.ScanLines], except that a CR alone also ends a line.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, b := range data {
		if b != '\n' && b != '\r' {
			continue
		}
		l.ended = true
		switch {
		case b == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil // an LF may follow
		case b == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		}
		return i + 1, data[:i], nil
	}
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	l.ended = false
	return len(data), data, nil
}

// next returns the next line, which is valid until the one after, or io.EOF.
func (l *lines) next() ([]byte, error) {
	l.number++
	if !l.scanner.Scan() {
		err := l.scanner.Err()
		switch {
		case err == nil:
			return nil, io.EOF
		case errors.Is(err, bufio.ErrTooLong):
			return nil, &LineError{l.number, 1, "the line is over 64 kB long; a capture is text with a frame on each line"}
		}
		return nil, fmt.Errorf("capture: reading: %w", err)
	}
	line := bytes.TrimPrefix(l.scanner.Bytes(), []byte("\ufeff")) // joined files have a BOM in the middle too
	if !l.ended {
		line = bytes.TrimRight(line, "\x00\x1a") // a power cut leaves zeros, and old editors a Ctrl-Z
	}
	return line, nil
}
