package main

import (
	"errors"
	"time"
)

// millis is a flag for a frame time, in which a bare number is milliseconds.
type millis struct{ value *time.Duration }

func (m millis) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "ms")
	}
	if err != nil || d <= 0 || d > time.Hour {
		return errors.New("give a time over 0 and up to an hour, such as 16.7ms")
	}
	*m.value = d
	return nil
}

func (m millis) String() string {
	if *m.value == 0 {
		return ""
	}
	return m.value.String()
}

func (millis) Type() string { return "time" }
