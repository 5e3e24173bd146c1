package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/cmd/steady/internal/vetrun"
	"github.com/steady-go/steady/internal/table"
	"github.com/steady-go/steady/vet"
)

func vetCommand() *cobra.Command {
	var (
		options                    vetrun.Options
		rules, disabled, explained []string
		fix, asJSON                bool
	)
	cmd := &cobra.Command{
		Use:   "vet [PACKAGE...]",
		Short: "Find delta-time mistakes in any Go game",
		Long: `Find delta-time mistakes in any Go game. The packages are as for go vet, and
default to ./... . The exit status is 1 if there are findings. To silence one,
put "//steady:ignore RULE reason" on its line or on the line above.

Findings are only in the packages that you name, and not in tests or generated
files. Vet names what it could not check, and checks the rest: a package that
does not compile, one whose dependency is missing, files behind a build tag.
Without an engine's C headers it goes as far as the game's types allow.

Where vet is sure of the code to write, it gives it. That code keeps the game's
units and what it does at 60 fps, and may need package math. --fix applies only
what cannot change the tuning: reread, and remainder with a constant period.

go vet sees one package at a time, and so misses what crosses packages. There,
-nocap=false switches a rule off. The rules, each of which --explain shows:
`,
		Example: "  steady vet ./...\n  steady vet --explain lerp\n  steady vet --fix --disable nocap,sleep ./...\n  go vet -vettool=$(which steady) ./...",
	}
	explanations := map[string]string{}
	for _, a := range vet.Analyzers() {
		summary, explanation, _ := strings.Cut(strings.TrimPrefix(a.Doc, "find "), "\n\n")
		explanations[a.Name] = fmt.Sprintf("%s: %s\n\n%s\n", a.Name, summary, explanation)
		cmd.Long += fmt.Sprintf("\n  %-12s%s", a.Name, wrap(summary, 65, strings.Repeat(" ", 14)))
		rules = append(rules, a.Name)
	}
	cmd.Flags().StringSliceVar(&disabled, "disable", nil, "switch these `rules` off")
	cmd.Flags().StringSliceVar(&explained, "explain", nil, "show these `rules` with wrong and right code, and check nothing")
	cmd.Flags().StringVar(&options.Tags, "tags", "", "build `tags`, as for go build")
	cmd.Flags().BoolVar(&fix, "fix", false, "apply the fixes that are safe")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	for _, flag := range []string{"disable", "explain"} {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(rules, cobra.ShellCompDirectiveNoFileComp))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range slices.Concat(disabled, explained) {
			if !slices.Contains(rules, name) {
				return fmt.Errorf("there is no rule %q; choose from %s", name, strings.Join(rules, ", "))
			}
		}
		if explained != nil {
			for i, name := range explained {
				explained[i] = explanations[name]
			}
			return show(cmd, asJSON, explained, strings.Join(explained, "\n"))
		}
		options.Patterns = args
		if len(args) == 0 {
			options.Patterns = []string{"./..."}
		}
		if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
			return fmt.Errorf("%q is not a package; give ./... or a path", args[i])
		}
		line := newProgress(cmd.ErrOrStderr())
		options.Progress = line.show
		result, err := vetrun.Run(cmd.Context(), options)
		line.clear()
		if err != nil {
			return err
		}
		if result.NoC != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "steady: the C code of %s did not compile, so some types are unknown and findings may be missed\n", table.Plain(strings.Join(result.NoC, ", ")))
		}
		if n := len(result.Skipped); n > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "steady: build constraints left out %d of the files, such as %s; to check those, give --tags or set GOOS\n", n, table.Plain(relative(result.Skipped[0])))
		}
		for _, broken := range result.Broken {
			fmt.Fprintln(cmd.ErrOrStderr(), "steady:", table.Plain(broken))
		}
		findings := slices.DeleteFunc(result.Findings, func(f vet.Finding) bool { return slices.Contains(disabled, f.Rule) })
		if fix {
			all := len(findings)
			findings, err = vetrun.Fix(findings)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Fixed %d of %d.\n", all-len(findings), all)
		}
		if err := showFindings(cmd, asJSON, findings); err != nil || result.Broken == nil {
			return err
		}
		return errors.New("not all packages could be checked; fix them, or name only the others")
	}
	return cmd
}

// A vetFinding is a finding as --json prints it.
type vetFinding struct {
	Rule     string   `json:"rule"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Message  string   `json:"message"`
	Advice   string   `json:"advice"`
	Code     string   `json:"code,omitempty"`
	Replaces string   `json:"replaces,omitempty"`
	Fixable  bool     `json:"fixable"`
	Path     []string `json:"path,omitempty"` // from a tick
}

// relative returns a file's name from here, if it is below.
func relative(name string) string {
	here, _ := os.Getwd()
	if short, err := filepath.Rel(here, name); err == nil && filepath.IsLocal(short) {
		return short
	}
	return name
}

func showFindings(cmd *cobra.Command, asJSON bool, findings []vet.Finding) error {
	var text strings.Builder
	var verdict error
	list := []vetFinding{}
	for _, f := range findings {
		f.File = relative(f.File)
		list = append(list, vetFinding{f.Rule, f.File, f.Line, f.Column, f.Message, f.Advice, f.Code, f.Replaces, f.Fix != nil, f.Path})
		fmt.Fprintf(&text, "%s:%d:%d: %s (%s)\n\t%s\n", table.Plain(f.File), f.Line, f.Column, table.Plain(f.Message), f.Rule, table.Plain(f.Advice))
		if f.Code != "" {
			fmt.Fprintf(&text, "\twrite: %s\n", table.Plain(f.Code))
		}
		if len(f.Path) > 1 {
			fmt.Fprintf(&text, "\tthe tick gets there by %s\n", table.Plain(strings.Join(f.Path, " → ")))
		}
		verdict = errFound
	}
	return cmp.Or(show(cmd, asJSON, list, text.String()), verdict)
}
