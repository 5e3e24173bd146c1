package vet

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

type line struct {
	file   string
	number int
}

// silences holds the rules that comments name, by line. No names means all.
type silences map[line][]string

func findSilences(fset *token.FileSet, files []*ast.File) silences {
	s := silences{}
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if rest, ok := strings.CutPrefix(strings.TrimLeft(comment.Text, "/ "), "steady:ignore"); ok {
					at := fset.Position(comment.Pos())
					if standsAlone(fset, file, comment) {
						at.Line++
					}
					s[line{at.Filename, at.Line}] = named(rest)
				}
			}
		}
	}
	return s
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

func standsAlone(fset *token.FileSet, file *ast.File, comment *ast.Comment) bool {
	tokens := fset.File(comment.Pos())
	start := tokens.LineStart(tokens.PositionFor(comment.Pos(), false).Line)
	for n := range ast.Preorder(file) {
		if n.Pos() >= start && n.Pos() < comment.Pos() || n.End() > start && n.End() <= comment.Pos() {
			return false
		}
	}
	return true
}

func (s silences) has(at token.Position, rule string) bool {
	names, ok := s[line{at.Filename, at.Line}]
	return ok && (len(names) == 0 || slices.Contains(names, rule))
}
