package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/tool/portablego"
)

func goCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "go COMMAND [ARGUMENT...]",
		Short: "Run the go command, building for the same bits on every processor",
		Long: `Run the go command so that what it builds gives the same float results on every
processor, with no change to the game or its libraries. The arguments, streams,
signals and exit status are the go command's own.

It turns off fused multiply-add and builds package math in pure Go. It does not
reach cgo or a library's assembly. GOFLAGS, -gcflags, -race, -overlay and your
own -toolexec keep working. GOROOT and plain builds are untouched; the first
build for a target compiles the standard library again. It costs most in code
that mainly calls package math.

Other ways to use it:

  in a module that pins its steady
      go mod edit -tool github.com/steady-go/steady/cmd/steady
      go mod tidy
      go tool steady go build .
  in an IDE's build flags or GoReleaser's flags, as one argument
      -toolexec=steady toolexec
  in CI, a Makefile, go generate, or another program that runs go
      export GOFLAGS="'-toolexec=steady toolexec'"
  with another wrapper
      -toolexec=steady toolexec WRAPPER

Without "steady go", a later -toolexec replaces that flag. To be sure of a
build, have the program check steady.ThisArithmetic().Portable.

Fusing is turned off with the compiler's -d=fmahash=qn, which Go does not
promise to keep. So steady reads the compiler's listing of package math, once
for each toolchain and target, and stops the build if it finds a fused
instruction or a call into inexact assembly. Go 1.26 and 1.27 are tested.

On Windows a command line holds 32,767 characters, and under any -toolexec the
go command puts the full path of each of a package's files on it. A package of
over about 300 files, at 100 characters a path, fails with "The filename or
extension is too long". Shorten the paths, as with GOMODCACHE=C:\m, or build on
Linux or in WSL with GOOS=windows.`,
		Example:            "  steady go build .\n  steady go test ./...\n  GOOS=js GOARCH=wasm steady go build -o game.wasm .",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "-h" || args[0] == "--help" {
				return cmd.Help()
			}
			steady, err := os.Executable()
			if err != nil {
				return err
			}
			args, err = portablego.Args(cmd.Context(), steady, args)
			if err != nil {
				return err
			}
			return become(append([]string{"go"}, args...))
		},
	}
}

func toolexecCommand() *cobra.Command {
	return &cobra.Command{
		Use:   portablego.Subcommand + " [WRAPPER...] TOOL [ARGUMENT...]",
		Short: `For go's -toolexec flag: do what "steady go" does, in any build`,
		Example: `  go build -toolexec="steady toolexec" .
  GOFLAGS="'-toolexec=steady toolexec'" make`,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`the go command runs this; write go build -toolexec="steady toolexec"`)
			}
			if args[0] == "-h" || args[0] == "--help" {
				return cmd.Help()
			}
			command, err := portablego.Wrap(args, cmd.OutOrStdout())
			if err != nil || command == nil {
				return err
			}
			return become(command)
		},
	}
}
