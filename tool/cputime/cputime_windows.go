package cputime

import (
	"time"

	"golang.org/x/sys/windows"
)

func used() time.Duration {
	var created, exited, kernel, user windows.Filetime
	if windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) != nil {
		return 0
	}
	return span(kernel) + span(user)
}

func span(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
