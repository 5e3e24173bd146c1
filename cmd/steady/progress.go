package main

import (
	"fmt"
	"io"

	"github.com/steady-go/steady/internal/table"
)

// A progress is a line on a terminal that is rewritten in place. Anywhere else
// it prints nothing.
type progress struct{ terminal io.Writer }

func newProgress(w io.Writer) progress {
	if file, ok := terminal(w); ok {
		return progress{file}
	}
	return progress{io.Discard}
}

func (p progress) show(text string) { fmt.Fprint(p.terminal, "\r\x1b[K", table.Plain(text)) }

func (p progress) clear() { p.show("") }
