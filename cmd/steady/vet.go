package main

import (
	"cmp"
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
		options         vetrun.Options
		rules, disabled []string
		fix, asJSON     bool
	)
	cmd := &cobra.Command{
		Use:   "vet [PACKAGE...]",
		Short: "Find delta-time mistakes in any Go game",
		Long: `Find delta-time mistakes in any Go game. The packages are as for go vet, and
default to ./... . The exit status is 1 if there are findings. To silence one,
put "//steady:ignore RULE reason" on its line or on the line above. The rules:
`,
		Example: "  steady vet ./...\n  steady vet --fix --disable nocap,sleep ./...\n  go vet -vettool=$(which steady) ./...",
	}
	for _, a := range vet.Analyzers() {
		cmd.Long += fmt.Sprintf("\n  %-11s%s", a.Name, wrap(strings.TrimPrefix(a.Doc, "find "), 66, strings.Repeat(" ", 13)))
		rules = append(rules, a.Name)
	}
	cmd.Flags().StringSliceVar(&disabled, "disable", nil, "switch these `rules` off")
	cmd.Flags().StringVar(&options.Tags, "tags", "", "build `tags`, as for go build")
	cmd.Flags().BoolVar(&fix, "fix", false, "apply the fixes that are safe")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	_ = cmd.RegisterFlagCompletionFunc("disable", cobra.FixedCompletions(rules, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range disabled {
			if !slices.Contains(rules, name) {
				return fmt.Errorf("--disable: there is no rule %q; choose from %s", name, strings.Join(rules, ", "))
			}
		}
		options.Patterns = args
		if len(args) == 0 {
			options.Patterns = []string{"./..."}
		}
		if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
			return fmt.Errorf("%q is not a package; give ./... or a path", args[i])
		}
		options.Tool, _ = os.Executable() // without it, vet is only slower
		line := newProgress(cmd.ErrOrStderr())
		line.show("analysing " + strings.Join(options.Patterns, " "))
		findings, partial, err := vetrun.Run(cmd.Context(), options)
		line.clear()
		if err != nil {
			return err
		}
		if partial != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "steady: the C code of %s did not compile, so some types are unknown and findings may be missed\n", table.Plain(strings.Join(partial, ", ")))
		}
		findings = slices.DeleteFunc(findings, func(f vetrun.Finding) bool { return slices.Contains(disabled, f.Rule) })
		if fix {
			all := len(findings)
			findings, err = vetrun.Fix(findings)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Fixed %d of %d.\n", all-len(findings), all)
		}
		return showFindings(cmd, asJSON, findings)
	}
	return cmd
}

func showFindings(cmd *cobra.Command, asJSON bool, findings []vetrun.Finding) error {
	var text strings.Builder
	var verdict error
	here, _ := os.Getwd()
	for i := range findings {
		f := &findings[i]
		if relative, err := filepath.Rel(here, f.File); err == nil && filepath.IsLocal(relative) {
			f.File = relative
		}
		fmt.Fprintf(&text, "%s:%d:%d: %s (%s)\n\twrite: %s\n", table.Plain(f.File), f.Line, f.Column, table.Plain(f.Message), f.Rule, table.Plain(f.Suggestion))
		verdict = errFound
	}
	return cmp.Or(show(cmd, asJSON, append([]vetrun.Finding{}, findings...), text.String()), verdict)
}
