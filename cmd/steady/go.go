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

In an IDE, GoReleaser or CI, this build flag does the same:

  -toolexec="steady toolexec"`,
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
