package steady

import (
	"github.com/steady-go/steady/internal/fingerprint"
)

// An Arithmetic describes how a program computes with floats. Go's results
// depend on the processor and on the build, unless "steady go" made it.
//
// Use it to explain a desync, never to refuse a game: one that keeps the five
// rules in docs/portability.md is the same under any arithmetic.
type Arithmetic struct {
	// Fingerprint is a hash of about 7,000 sample results: sums of products, complex numbers,
	// package math and normal random numbers. It is never 0.
	Fingerprint uint64
	// Portable reports that Fingerprint is the one that every "steady go" build gives.
	Portable  bool
	Processor string // such as "amd64/v3" or "wasm"
	GoVersion string
}

// ThisArithmetic returns the arithmetic of this build on this processor.
func ThisArithmetic() Arithmetic { return Arithmetic(fingerprint.This()) }

// String returns a line for a log, such as "arm64, go1.26.8, portable arithmetic".
func (a Arithmetic) String() string { return fingerprint.Arithmetic(a).String() }
