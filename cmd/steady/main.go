// Steady shows, measures and checks how games use time. Run it with --help for
// its commands.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/steady-go/steady/cmd/steady/internal/vetrun"
	"github.com/steady-go/steady/internal/table"
)

// version is set by the release script.
var version string

// errFound ends a command that ran and has printed what it found wrong.
var errFound = errors.New("found")

func main() {
	if vetrun.IsToolCall(os.Args[1:]) {
		vetrun.Serve()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "steady",
		Short: "Show, measure and check how games use time",
		Long: `Show, measure and check how games use time.

The exit status is 0 for success, 1 if a check found something, 2 if the
command could not run (one line says why), and 130 if it was interrupted.
With --json, a command prints its result as JSON.`,
		Example:       "  steady race\n  steady vet ./...\n  steady report capture.csv",
		Version:       versionText(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(raceCommand(), paceCommand(), replayCommand(), saveCommand(), reportCommand(), vetCommand(), goCommand(), toolexecCommand(), proveCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFound):
		return 1
	case ctx.Err() != nil:
		return 130
	default:
		line := strings.Join(strings.Fields(err.Error()), " ")
		fmt.Fprintln(stderr, "steady:", table.Plain(strings.TrimPrefix(line, "steady: ")))
		return 2
	}
}

func versionText() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// show prints a command's result in one of its two forms.
func show[T any](cmd *cobra.Command, asJSON bool, value T, text string) error {
	if !asJSON {
		_, err := io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// files checks the number of arguments, and shows the usage line if it is wrong.
func files(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %d files; the usage is '%s'", len(args), cmd.UseLine())
		}
		return nil
	}
}

// terminal returns w as a file if it is a terminal that can move its cursor.
func terminal(w io.Writer) (*os.File, bool) {
	file, ok := w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// inRange refuses a flag's value that is outside low to high, or NaN.
func inRange[T ~int | ~int64 | ~float64](flag string, value, low, high T) error {
	if !(value >= low && value <= high) {
		return fmt.Errorf("--%s is %v; it must be from %v to %v", flag, value, low, high)
	}
	return nil
}
