package vet

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/steady-go/steady/vet/internal/code"
)

// silences holds the rules that comments name, by file and line. No names means all.
type silences map[*code.File]map[int][]string

func (s silences) has(n code.Node, rule string) bool {
	if s[n.File] == nil {
		s[n.File] = silencesIn(n.File.Source)
	}
	names, ok := s[n.File][n.Position().Line]
	return ok && (len(names) == 0 || slices.Contains(names, rule))
}

func silencesIn(source string) map[int][]string {
	byLine, file := map[int][]string{}, token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		rest, ok := strings.CutPrefix(strings.TrimLeft(text, "/ "), "steady:ignore")
		if !ok || kind != token.COMMENT {
			continue
		}
		at := file.Position(pos)
		if before := source[:at.Offset]; strings.TrimSpace(before[strings.LastIndex(before, "\n")+1:]) == "" {
			at.Line++
		}
		byLine[at.Line] = named(rest)
	}
	return byLine
}

// named returns the rules at the start of a comment, which a reason may follow.
func named(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' || r == ':' })
	n := slices.IndexFunc(words, func(word string) bool {
		return !slices.ContainsFunc(rules(), func(r rule) bool { return r.name == word })
	})
	if n >= 0 {
		return words[:n]
	}
	return words
}
