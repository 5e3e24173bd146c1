// Package vetrun runs the analysers of package vet for the steady command.
package vetrun

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/steady-go/steady/vet"
)

// A Finding is one mistake.
type Finding struct {
	Rule       string `json:"rule"`
	File       string `json:"file"`
	Line       int    `json:"line"`
	Column     int    `json:"column"`
	Message    string `json:"message"`
	Suggestion string `json:"mend"`
	Fixable    bool   `json:"fixable"`

	edits   []edit
	assumed string // the function whose dt was taken to vary, if any
}

// Options say what to analyse.
type Options struct {
	Patterns []string
	Tags     string
	// Tool is the path of a program that calls [Serve]. go vet then drives it, and
	// keeps results in its cache. Without it, or if a package does not build, the
	// packages are loaded here.
	Tool string
}

// Run returns the findings in order, and the packages that are only partly known.
func Run(ctx context.Context, o Options) (findings []Finding, partial []string, err error) {
	findings, ok := viaGoVet(ctx, o)
	if !ok {
		findings, partial, err = inProcess(ctx, o)
		if err != nil {
			return nil, nil, err
		}
	}
	findings = dropFixedSteps(findings)
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	// A package is analysed again with its tests.
	return slices.CompactFunc(findings, func(a, b Finding) bool {
		return a.File == b.File && a.Line == b.Line && a.Column == b.Column && a.Message == b.Message
	}), partial, nil
}

func newFinding(rule, message string, related []string, edits []edit) Finding {
	f := Finding{Rule: rule, Fixable: len(edits) > 0, edits: edits}
	f.Message, f.Suggestion, _ = strings.Cut(message, "; write: ")
	for _, text := range related {
		f.assumed = text[strings.LastIndex(text, " ")+1:]
	}
	return f
}

func analyzers(listCalls bool) []*analysis.Analyzer {
	list := vet.Analyzers()
	return append(list, callsAnalyzer(list[0].Requires[0], listCalls))
}

// IsToolCall reports whether these are the arguments that go vet gives its tool.
func IsToolCall(args []string) bool {
	if len(args) == 0 || !strings.HasPrefix(args[0], "-") && len(args) > 1 {
		return false
	}
	return args[0] == "-V=full" || args[0] == "-flags" || strings.HasSuffix(args[len(args)-1], "vet.cfg")
}

// Serve acts as the tool of go vet, and exits.
func Serve() { unitchecker.Main(analyzers(false)...) }
