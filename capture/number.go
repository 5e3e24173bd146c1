package capture

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	errMissing   = errors.New("has no value")
	errNotNumber = errors.New("is not a number")
	errAmbiguous = errors.New("may have a decimal mark or a thousands separator; save the file without separators")
)

// A column reads numbers, and learns from them which decimal mark they use.
type column struct {
	mark   byte // '.' or ',', once a number has shown which
	wholes int  // numbers that had no mark

	decimals int           // in the latest number
	unit     time.Duration // written after the latest number, or 0
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// parse reads a cell. It is quick for digits with a point, as nearly all are.
func (c *column) parse(cell []byte) (float64, error) {
	var digits int64
	point := -1
	for i, b := range cell {
		switch {
		case b-'0' <= 9 && i < 19-1:
			digits = digits*10 + int64(b-'0')
		case b == '.' && point < 0 && i > 0 && c.mark == '.':
			point = i
		default:
			return c.parseAny(string(cell))
		}
	}
	c.decimals, c.unit = 0, 0
	switch {
	case len(cell) == 0:
		return 0, errMissing
	case point < 0:
		c.wholes++
	default:
		c.decimals = len(cell) - point - 1
	}
	return float64(digits) / powersOfTen[c.decimals], nil
}

var (
	spacing   = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\xa0", "", "'", "", "’", "", "−", "-")
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}([.,]\d{3})+$`)
)

func (c *column) parseAny(cell string) (float64, error) {
	text := strings.ToLower(spacing.Replace(cell))
	if slices.Contains([]string{"na", "n/a", "#n/a", "-", "null"}, text) {
		return 0, errMissing
	}
	number := strings.TrimRightFunc(text, func(r rune) bool { return r > '9' })
	if c.unit = units[text[len(number):]]; c.unit == 0 && number != text {
		return 0, errNotNumber
	}
	whole, fraction, err := c.cut(number)
	if err != nil {
		return 0, err
	}
	if c.decimals = len(fraction); fraction != "" {
		whole += "." + fraction
	}
	value, err := strconv.ParseFloat(whole, 64)
	if err != nil || math.IsInf(value, 0) || strings.ContainsAny(whole, "x_") {
		return 0, errNotNumber
	}
	return value, nil
}

// cut splits a number at its decimal mark, and takes out thousands separators.
func (c *column) cut(number string) (whole, fraction string, err error) {
	whole = number
	at := strings.LastIndexAny(number, ".,")
	if at < 0 {
		return whole, "", nil
	}
	mark, once := number[at], !strings.ContainsAny(number[:at], ".,")
	switch either := len(number)-at == 4 && once && thousands.MatchString(number); {
	case either && c.mark == 0 && c.wholes >= 10:
		return "", "", errAmbiguous
	case either && c.mark != 0 && c.mark != mark:
	case either || strings.IndexByte(number, mark) == at:
		c.mark, whole, fraction = mark, number[:at], number[at+1:]
	}
	if strings.ContainsAny(whole, ".,") {
		if !thousands.MatchString(whole) {
			return "", "", errNotNumber
		}
		whole = strings.NewReplacer(".", "", ",", "").Replace(whole)
	}
	return whole, fraction, nil
}

var units = map[string]time.Duration{
	"s": time.Second, "sec": time.Second, "secs": time.Second, "seconds": time.Second,
	"ms": time.Millisecond, "msec": time.Millisecond, "millis": time.Millisecond, "milliseconds": time.Millisecond,
	"us": time.Microsecond, "µs": time.Microsecond, "μs": time.Microsecond, "micros": time.Microsecond, "microseconds": time.Microsecond,
	"ns": time.Nanosecond, "nanos": time.Nanosecond, "nanoseconds": time.Nanosecond,
}

func isNumber(cell []byte) bool {
	_, err := new(column).parse(bytes.TrimSpace(cell))
	return err == nil
}
