package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/internal/savefile"
	"github.com/steady-go/steady/internal/table"
)

func saveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "save",
		Short:   "Print and compare saved worlds, without the game's code",
		Example: "  steady save show slot1.save\n  steady save diff mine.save yours.save",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	asJSON := cmd.PersistentFlags().Bool("json", false, "print a JSON object for each line")
	cmd.AddCommand(&cobra.Command{
		Use:   "show FILE",
		Short: "Check a save and print each of its values",
		Args:  files(1, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return saveShow(cmd, args[0], *asJSON) },
	}, &cobra.Command{
		Use:   "diff FILE FILE",
		Short: "Print the values in which two saves differ; exit with 1 if any do",
		Args:  files(2, 2),
		RunE:  func(cmd *cobra.Command, args []string) error { return saveDiff(cmd, args[0], args[1], *asJSON) },
	})
	return cmd
}

func readSave(name string) (*savefile.File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	save, err := savefile.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "state: "))
	}
	return save, nil
}

// A saveLine is a value of one save, or of two.
type saveLine struct {
	Path  string `json:"path"`
	Value string `json:"value"`
	Other string `json:"other,omitempty"`
}

// printLines returns how many lines it has printed.
func printLines(cmd *cobra.Command, asJSON bool, lines iter.Seq[saveLine]) (count int, err error) {
	out := bufio.NewWriter(cmd.OutOrStdout())
	for line := range lines {
		count++
		switch {
		case asJSON:
			err = json.NewEncoder(out).Encode(line)
		case line.Other == "":
			_, err = fmt.Fprintln(out, table.Plain(line.Path+" = "+line.Value))
		default:
			_, err = fmt.Fprintln(out, table.Plain(line.Path+": "+line.Value+" → "+line.Other))
		}
		if err := cmp.Or(err, cmd.Context().Err()); err != nil {
			return count, err
		}
	}
	return count, out.Flush()
}

func saveShow(cmd *cobra.Command, name string, asJSON bool) error {
	save, err := readSave(name)
	if err != nil {
		return err
	}
	_, err = printLines(cmd, asJSON, func(yield func(saveLine) bool) {
		for line := range save.Lines() {
			if !yield(saveLine{Path: line.Path, Value: line.Value}) {
				return
			}
		}
	})
	return err
}

func saveDiff(cmd *cobra.Command, first, second string, asJSON bool) error {
	a, err := readSave(first)
	if err != nil {
		return err
	}
	b, err := readSave(second)
	if err != nil {
		return err
	}
	differences, err := savefile.Diff(a, b)
	if err != nil {
		return err
	}
	count, err := printLines(cmd, asJSON, func(yield func(saveLine) bool) {
		for _, d := range differences {
			if !yield(saveLine{d.Path, d.A, d.B}) {
				return
			}
		}
	})
	switch {
	case err != nil:
		return err
	case count > 0:
		return errFound
	case !asJSON:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "The worlds are the same.")
	}
	return err
}
