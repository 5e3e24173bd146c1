package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/cmd/steady/internal/prove"
	"github.com/steady-go/steady/internal/table"
	"github.com/steady-go/steady/tool/targets"
)

type proveFlags struct {
	only                  []string
	plain, noSkip, asJSON bool
}

func proveCommand() *cobra.Command {
	var f proveFlags
	cmd := &cobra.Command{
		Use:   "prove [PACKAGE...] [-- TEST FLAG...]",
		Short: "Run a game's tests on every processor that this machine can run or emulate",
		Long: `Run a game's tests on every processor that this machine can run or emulate, built
as by "steady go". With a stored replay as the test, that proves the game the
same on all of them. The exit status is 1 if a target fails.

The targets are ` + strings.Join(targetNames(), ", ") + `.
arm64 needs qemu-user, wasm needs Node.js, and windows needs wine64. A target
whose program is missing is skipped, with what to install. The packages must
build without cgo, so keep the game's rules apart from its engine.

Record the replay with a "steady go" build too. Use --plain for a game that
keeps the five rules in docs/portability.md. Flags after -- go to go test.

Wine runs in a prefix of its own, steady/wine in your cache folder. Wine 8 lacks
a DLL that Go needs; steady builds it if gcc-mingw-w64-x86-64 is installed.
Under Wine 8, a test that calls t.TempDir fails in its cleanup.`,
		Example: "  steady prove ./rules\n  steady prove --plain ./rules -- -run Replay\n  steady prove --target arm64,wasm --no-skip ./...",
		RunE:    f.run,
	}
	cmd.Flags().StringSliceVar(&f.only, "target", nil, "run only these `targets`")
	cmd.Flags().BoolVar(&f.plain, "plain", false, `build as the go command does, not as "steady go"`)
	cmd.Flags().BoolVar(&f.noSkip, "no-skip", false, "fail if a target is skipped, as in CI")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	_ = cmd.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(targetNames(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func targetNames() (names []string) {
	for _, target := range targets.All() {
		names = append(names, target.Name)
	}
	return names
}

func (f *proveFlags) run(cmd *cobra.Command, args []string) (err error) {
	for _, name := range f.only {
		if !slices.Contains(targetNames(), name) {
			return fmt.Errorf("--target: there is no target %q; choose from %s", name, strings.Join(targetNames(), ", "))
		}
	}
	job := prove.Job{Args: args}
	if !f.plain {
		job.Steady, err = os.Executable()
		if err != nil {
			return err
		}
	}
	job.Scratch, err = os.MkdirTemp("", "steady-prove")
	if err != nil {
		return err
	}
	defer os.RemoveAll(job.Scratch)

	line := newProgress(cmd.ErrOrStderr())
	var results []prove.Result
	for _, target := range targets.All() {
		if f.only != nil && !slices.Contains(f.only, target.Name) {
			continue
		}
		line.show("testing on " + target.Name + "; the first build for a target takes a while")
		result, err := job.Run(cmd.Context(), target)
		line.clear()
		if err != nil {
			return err
		}
		if results == nil && (result.Outcome == prove.Broken || result.Outcome == prove.NoTests) {
			return errors.New(target.Name + ": " + result.Detail) // the other targets would say the same
		}
		results = append(results, result)
	}
	return cmp.Or(show(cmd, f.asJSON, results, f.text(results)), f.verdict(results))
}

func count(results []prove.Result, outcome prove.Outcome) (n int) {
	for _, r := range results {
		if r.Outcome == outcome {
			n++
		}
	}
	return n
}

func (f *proveFlags) verdict(results []prove.Result) error {
	passed, skipped := count(results, prove.Passed), count(results, prove.Skipped)
	if passed == 0 || passed+skipped < len(results) || f.noSkip && skipped > 0 {
		return errFound
	}
	return nil
}

func (f *proveFlags) text(results []prove.Result) string {
	const maxLines = 12
	rows := [][]string{{"target", "result", "tests passed", "failed"}}
	var details strings.Builder
	for _, r := range results {
		rows = append(rows, []string{r.Target, string(r.Outcome), fmt.Sprint(r.Passed), fmt.Sprint(r.Failed)})
		if r.Detail == "" {
			continue
		}
		fmt.Fprintf(&details, "\n%s, %s:\n", r.Target, r.Outcome)
		lines := strings.Split(r.Detail, "\n")
		for _, line := range lines[:min(len(lines), maxLines)] {
			fmt.Fprintf(&details, "  %s\n", table.Plain(strings.Join(strings.Fields(line), " ")))
		}
	}
	build := "with portable arithmetic"
	if f.plain {
		build = "built plainly"
	}
	summary := fmt.Sprintf("\nPassed on %d of %d targets, %s.\n", count(results, prove.Passed), len(results), build)
	if f.plain && count(results, prove.Failed) > 0 {
		summary += "If the arithmetic is the cause, they pass without --plain; then build the game with \"steady go\".\n"
	}
	diedAtOnce := slices.ContainsFunc(results, func(r prove.Result) bool { return r.Outcome == prove.Failed && r.Passed+r.Failed == 0 })
	if count(results, prove.Broken) > 0 || diedAtOnce {
		summary += "Other processors are built without cgo, and have no window. Keep the game's rules in a package that imports no engine.\n"
	}
	return table.Format(2, rows) + details.String() + summary
}
