package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/internal/table"
	"github.com/steady-go/steady/replay"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "replay",
		Short:   "Inspect and compare replay files",
		Example: "  steady replay info run.replay\n  steady replay diff mine.replay yours.replay",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	asJSON := cmd.PersistentFlags().Bool("json", false, "print the result as JSON")
	cmd.AddCommand(&cobra.Command{
		Use:   "info FILE",
		Short: "Check a replay and print a summary",
		Args:  files(1, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return replayInfo(cmd, args[0], *asJSON) },
	}, &cobra.Command{
		Use:   "diff FILE FILE",
		Short: "Find the first tick at which two replays differ; exit with 1 if they do",
		Long: `Name the first tick at which two replays differ in seed, timing, input, state or
length, and exit with 1 if they do. For a difference in state it gives the
likely cause, and the first field if both replays store fields. It does not
need the game's code.`,
		Args: files(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return replayDiff(cmd, args[0], args[1], *asJSON) },
	})
	return cmd
}

type replaySummary struct {
	File        string            `json:"file"`
	Version     int               `json:"version"`
	Cut         bool              `json:"cut"`
	Ticks       int64             `json:"ticks"`
	Seconds     float64           `json:"duration_s"`
	TickRate    float64           `json:"tick_rate"`
	RateChanges int64             `json:"rate_changes"`
	Seed        uint64            `json:"seed"`
	Hashes      int64             `json:"hashes"`
	Meta        map[string]string `json:"meta"`
	Presses     map[string]int64  `json:"presses"`
	FirstTick   int64             `json:"first_tick"`
	Worlds      int64             `json:"worlds"`
	Players     int               `json:"players"`
	Processor   string            `json:"processor,omitempty"`
	GoVersion   string            `json:"go,omitempty"`
	Arithmetic  string            `json:"arithmetic,omitempty"`
	Portable    bool              `json:"portable"`
}

func replayInfo(cmd *cobra.Command, name string, asJSON bool) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := replay.Inspect(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	s := replaySummary{
		File: name, Version: info.Version, Cut: info.Cut, Ticks: info.Ticks, Seconds: info.Duration.Seconds(),
		TickRate: info.Header.Config.TickRate, RateChanges: info.RateChanges, Seed: info.Header.Seed, Hashes: info.Hashes,
		Meta: map[string]string{}, Presses: map[string]int64{}, FirstTick: info.FirstTick, Worlds: info.Worlds, Players: max(info.Header.Players, 1),
		Processor: info.Arithmetic.Processor, GoVersion: info.Arithmetic.GoVersion, Portable: info.Arithmetic.Portable,
	}
	maps.Copy(s.Meta, info.Header.Meta)
	rows := [][]string{
		{"file", name},
		{"format", fmt.Sprint("version ", s.Version)},
		{"ending", map[bool]string{false: "whole", true: "cut off; it plays to its last whole block"}[s.Cut]},
		{"length", fmt.Sprintf("%d ticks, %v", s.Ticks, info.Duration.Round(time.Millisecond))},
		{"tick rate", fmt.Sprintf("%v, changed %d times", s.TickRate, s.RateChanges)},
		{"seed", fmt.Sprint(s.Seed)},
		{"hashes", fmt.Sprint(s.Hashes)},
	}
	if s.FirstTick > 0 {
		rows = append(rows, []string{"first tick", fmt.Sprint(s.FirstTick)})
	}
	if s.Worlds > 0 {
		rows = append(rows, []string{"saved worlds", fmt.Sprint(s.Worlds)})
	}
	if s.Players > 1 {
		rows = append(rows, []string{"players", fmt.Sprint(s.Players)})
	}
	if info.Arithmetic.Fingerprint != 0 {
		s.Arithmetic = fmt.Sprintf("%016x", info.Arithmetic.Fingerprint)
		rows = append(rows, []string{"recorded on", info.Arithmetic.String()})
	}
	for _, key := range slices.Sorted(maps.Keys(s.Meta)) {
		rows = append(rows, []string{"meta " + key, s.Meta[key]})
	}
	for i, action := range info.Actions {
		s.Presses[action] = info.Presses[i]
		rows = append(rows, []string{"presses of " + action, fmt.Sprint(info.Presses[i])})
	}
	return show(cmd, asJSON, s, table.Format(2, rows))
}

type replayDifference struct {
	Same   bool   `json:"same"`
	Kind   string `json:"kind,omitempty"`
	Tick   *int64 `json:"tick,omitempty"`
	Detail string `json:"detail,omitempty"`
}

func replayDiff(cmd *cobra.Command, first, second string, asJSON bool) error {
	a, err := os.Open(first)
	if err != nil {
		return err
	}
	defer a.Close()
	b, err := os.Open(second)
	if err != nil {
		return err
	}
	defer b.Close()
	d, err := replay.Diff(a, b)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", first, second, err)
	}
	if d == nil {
		return show(cmd, asJSON, replayDifference{Same: true}, "The runs are the same.\n")
	}
	result, where := replayDifference{Kind: string(d.Kind), Detail: d.Detail}, ""
	if d.Tick >= 0 {
		result.Tick, where = &d.Tick, fmt.Sprint(" at tick ", d.Tick)
	}
	if err := show(cmd, asJSON, result, fmt.Sprintf("The runs differ in %s%s: %s.\n", d.Kind, where, table.Plain(d.Detail))); err != nil {
		return err
	}
	return errFound
}
