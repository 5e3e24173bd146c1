package vet_test

import (
	"fmt"

	"github.com/steady-go/steady/vet"
)

// Pass them to multichecker.Main, or return them from a golangci-lint plugin.
func ExampleAnalyzers() {
	for _, analyzer := range vet.Analyzers()[:2] {
		fmt.Println(analyzer.Name+":", analyzer.Doc)
	}
	// Output:
	// intick: find a frame's dt, a blended value or the wall clock inside a tick of steady
	// actualfps: find dt taken from a measured frame rate
}
