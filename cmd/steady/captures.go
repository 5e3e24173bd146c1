package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/capture"
)

var timeUnits = map[string]time.Duration{"s": time.Second, "ms": time.Millisecond, "us": time.Microsecond, "ns": time.Nanosecond}

// captureFlags are those of every command that reads captures.
type captureFlags struct{ process, unit string }

func (f *captureFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.process, "process", "", "the application's `name`, process ID or swap chain, in a capture of several")
	cmd.Flags().StringVar(&f.unit, "unit", "", "the `unit` of a capture that names none: s, ms, us or ns")
	_ = cmd.RegisterFlagCompletionFunc("unit", cobra.FixedCompletions(slices.Sorted(maps.Keys(timeUnits)), cobra.ShellCompDirectiveNoFileComp))
}

// read returns the streams of a file, or of standard input for "-".
func (f *captureFlags) read(cmd *cobra.Command, name string) ([]capture.Stream, error) {
	unit, ok := timeUnits[strings.ReplaceAll(strings.ToLower(f.unit), "µ", "u")]
	if !ok && f.unit != "" {
		return nil, fmt.Errorf("--unit is %q; it must be s, ms, us or ns", f.unit)
	}
	in := &watchedReader{Reader: cmd.InOrStdin(), ctx: cmd.Context(), name: name, line: newProgress(cmd.ErrOrStderr())}
	defer in.line.clear()

	// Nothing interrupts a wait for an idle pipe, so Ctrl-C leaves it behind.
	var streams []capture.Stream
	done := make(chan error, 1)
	go func() {
		var err error
		streams, err = in.streams(unit)
		done <- err
	}()
	select {
	case err := <-done:
		return streams, err
	case <-in.ctx.Done():
		return nil, in.ctx.Err()
	}
}

// pick returns the streams of a file that --process names.
func (f *captureFlags) pick(name string, streams []capture.Stream) ([]capture.Stream, error) {
	// A file that names no process is of the one that is meant.
	if f.process == "" || streams[0].Application == "" && len(streams) == 1 {
		return streams, nil
	}
	chosen := slices.DeleteFunc(slices.Clone(streams), func(s capture.Stream) bool { return !isProcess(&s, f.process) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%s: --process %q matches nothing; choose from %s", name, f.process, choices(streams))
	}
	return chosen, nil
}

// isProcess reports whether process is the stream's application, with or without
// ".exe", its process ID or its swap chain, in any letter case.
func isProcess(s *capture.Stream, process string) bool {
	for _, name := range []string{s.Application, strings.TrimSuffix(strings.ToLower(s.Application), ".exe"), s.ProcessID, s.SwapChain} {
		if name != "" && strings.EqualFold(name, process) {
			return true
		}
	}
	return false
}

// readOne is for a command that needs every frame of exactly one stream.
func (f *captureFlags) readOne(cmd *cobra.Command, name string) (*capture.Stream, error) {
	streams, err := f.read(cmd, name)
	if err == nil {
		streams, err = f.pick(name, streams)
	}
	switch {
	case err != nil:
		return nil, err
	case len(streams) > 1:
		return nil, fmt.Errorf("%s has %d streams; pick one with --process: %s", name, len(streams), choices(streams))
	case streams[0].SampleEvery > 0:
		return nil, fmt.Errorf("%s has only samples, and not every frame; record every frame", name)
	}
	return &streams[0], nil
}

func choices(streams []capture.Stream) string {
	var list []string
	for _, s := range streams[:min(len(streams), 12)] {
		list = append(list, fmt.Sprintf("%s (process %s, swap chain %s)", s.Application, s.ProcessID, s.SwapChain))
	}
	return strings.Join(list, ", ")
}

// A watchedReader shows how far a long read has got, and ends it with its context.
type watchedReader struct {
	io.Reader
	ctx        context.Context
	name       string
	line       progress
	read, size int64
}

// streams opens the file, unless it is standard input, and reads it.
func (w *watchedReader) streams(unit time.Duration) ([]capture.Stream, error) {
	if w.name != "-" {
		file, err := os.Open(w.name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			w.size = info.Size()
		}
		w.Reader = file
	}
	streams, err := capture.Read(w, unit)
	if err != nil {
		problem := strings.TrimPrefix(err.Error(), "capture: ")
		if errors.Is(err, capture.ErrUnit) {
			problem += "; give it with --unit s, ms, us or ns"
		}
		return nil, fmt.Errorf("%s: %s", w.name, problem)
	}
	return streams, nil
}

func (w *watchedReader) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.Reader.Read(p)
	const step = 16 << 20
	if w.read += int64(n); w.read%step < int64(n) {
		text := fmt.Sprintf("reading %s: %d MB", w.name, w.read/1e6)
		if w.size > 0 {
			text += fmt.Sprintf(" of %d", w.size/1e6)
		}
		w.line.show(text)
	}
	return n, err
}
