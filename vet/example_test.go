package vet_test

import (
	"fmt"
	"log"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/steady-go/steady/vet"
)

// Pass them to multichecker.Main, or return them from a golangci-lint plugin.
func ExampleAnalyzers() {
	for _, analyzer := range vet.Analyzers()[:2] {
		summary, _, _ := strings.Cut(analyzer.Doc, "\n")
		fmt.Println(analyzer.Name+":", summary)
	}
	// Output:
	// intick: find a frame's dt, a blended value or the wall clock inside a tick of steady
	// actualfps: find dt taken from a measured frame rate
}

func ExampleCheck() {
	pkgs, err := packages.Load(&packages.Config{Dir: "testdata", Mode: packages.LoadSyntax | packages.NeedModule}, "./friction", "./vec")
	if err != nil {
		log.Fatal(err)
	}
	findings, err := vet.Check(pkgs)
	if err != nil {
		log.Fatal(err)
	}
	first := findings[0]
	fmt.Printf("line %d, %s: for %q write %q\n", first.Line, first.Rule, first.Replaces, first.Code)
	// Output: line 12, friction: for "b.VX *= drag" write "b.VX *= math.Pow(drag, 60*dt)"
}
