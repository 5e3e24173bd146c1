package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// lines splits text of any usual encoding and line ending into lines of UTF-8.
type lines struct {
	scanner *bufio.Scanner
	number  int
	ended   bool // the latest line had a line ending
}

func newLines(r io.Reader) (*lines, error) {
	in := bufio.NewReader(r)
	start, err := in.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("capture: reading: %w", err)
	}
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	zeroAt := func(i int) bool { return len(start) == 4 && start[i] == 0 && start[i+2] == 0 && start[1-i] != 0 }
	var text io.Reader = in
	switch {
	case has("PK\x03\x04"), has("\x1f\x8b"), has("\xd0\xcf\x11\xe0"):
		return nil, fmt.Errorf("%w: this is an archive or a workbook; unpack it, or save it as CSV", ErrNotCapture)
	case has("\xff\xfe"), zeroAt(1):
		text = &fromUTF16{in: in, order: binary.LittleEndian}
	case has("\xfe\xff"), zeroAt(0):
		text = &fromUTF16{in: in, order: binary.BigEndian}
	}
	l := &lines{scanner: bufio.NewScanner(text)}
	l.scanner.Buffer(make([]byte, maxLine), maxLine)
	l.scanner.Split(l.split)
	return l, nil
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	// The lines of a plain column are too short to be worth two searches.
	for i, b := range data[:min(len(data), 12)] {
		if b == '\n' {
			l.ended = true
			return i + 1, data[:i], nil
		}
		if b < '.' {
			break
		}
	}
	end := bytes.IndexByte(data[:min(len(data), 1024)], '\n') // a file with only CR must not be searched to its end
	if end < 0 {
		end = bytes.IndexAny(data, "\r\n")
	} else if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		end = cr
	}
	switch l.ended = end >= 0; {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEOF:
		return 0, nil, nil
	case data[end] == '\r' && end+1 < len(data) && data[end+1] == '\n':
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// next returns the next line, which is valid until the one after, or io.EOF.
func (l *lines) next() ([]byte, error) {
	l.number++
	if !l.scanner.Scan() {
		switch err := l.scanner.Err(); {
		case err == nil:
			return nil, io.EOF
		case errors.Is(err, bufio.ErrTooLong):
			return nil, &LineError{l.number, 1, "the line is over 64 kB long; a capture is text with a frame on each line"}
		default:
			return nil, fmt.Errorf("capture: reading: %w", err)
		}
	}
	line := l.scanner.Bytes()
	if len(line) > 0 && line[0] == 0xef { // joined files have marks in the middle too
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
	}
	if !l.ended { // a power cut leaves zeros, and old editors a Ctrl-Z
		line = bytes.TrimRight(line, "\x00\x1a")
	}
	return line, nil
}

type fromUTF16 struct {
	in    *bufio.Reader
	order binary.ByteOrder
	out   bytes.Buffer
}

func (u *fromUTF16) Read(p []byte) (int, error) {
	if u.out.Len() == 0 {
		raw, err := u.in.Peek(u.in.Size())
		if len(raw) < 2 {
			return 0, err
		}
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = u.order.Uint16(raw[2*i:])
		}
		if last := len(units) - 1; last > 0 && units[last]&0xfc00 == 0xd800 { // keep a pair together
			units = units[:last]
		}
		u.out.WriteString(string(utf16.Decode(units)))
		_, _ = u.in.Discard(2 * len(units)) // they were peeked at
	}
	return u.out.Read(p)
}

// name returns a cell as text. What is not UTF-8 is taken as Latin-1.
func name(cell []byte) string {
	if utf8.Valid(cell) {
		return string(cell)
	}
	runes := make([]rune, len(cell))
	for i, c := range cell {
		runes[i] = rune(c)
	}
	return string(runes)
}

// cells splits a line, and reports whether it ends inside quotes. A doubled
// quote stays doubled, as it is never part of a number.
func cells(out [][]byte, line []byte, delimiter byte) (_ [][]byte, open bool) {
	for {
		for len(line) > 0 && line[0] == ' ' {
			line = line[1:]
		}
		end := 0
		if len(line) > 0 && line[0] == '"' {
			for open = true; end+1 < len(line) && (open || line[end+1] != delimiter); end++ {
				open = open != (line[end+1] == '"')
			}
			end++
			out = append(out, trim(bytes.TrimSuffix(trim(line[1:end]), []byte{'"'})))
		} else {
			for end < len(line) && line[end] != delimiter {
				end++
			}
			out = append(out, trim(line[:end]))
		}
		if end == len(line) {
			return out, open
		}
		line = line[end+1:]
	}
}

func trim(cell []byte) []byte {
	if n := len(cell); n == 0 || cell[0]-'!' < 0x5e && cell[n-1]-'!' < 0x5e {
		return cell
	}
	return bytes.TrimSpace(cell)
}

// filled returns the cells without the empty ones at the end.
func filled(row [][]byte) [][]byte {
	for len(row) > 0 && len(row[len(row)-1]) == 0 {
		row = row[:len(row)-1]
	}
	return row
}
