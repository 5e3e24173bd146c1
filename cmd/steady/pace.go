package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/steady-go/steady/internal/table"
	"github.com/steady-go/steady/tool/jitter"
)

func paceCommand() *cobra.Command {
	var (
		rates    []float64
		duration time.Duration
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use:   "pace",
		Short: "Compare frame limiters on this machine",
		Long: `Compare frame limiters on this machine: how closely each holds the rate, how
far the intervals between its frames are from the period, and how much of one
core it uses. Close other programs first.`,
		Example: "  steady pace\n  steady pace --fps 144 --duration 10s --json",
		Args:    cobra.NoArgs,
	}
	floatsFlag(cmd, &rates, "fps", []float64{60, 144, 240}, "frame `rates` to hold")
	cmd.Flags().DurationVar(&duration, "duration", time.Second, "how long to measure each limiter at each rate")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the results as JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, rate := range rates {
			if err := inRange("fps", rate, 1, 10000); err != nil {
				return err
			}
		}
		if err := inRange("duration", duration, 10*time.Millisecond, 10*time.Minute); err != nil {
			return err
		}
		line := newProgress(cmd.ErrOrStderr())
		defer line.clear()
		var results []jitter.Result
		for _, rate := range rates {
			for _, limiter := range []jitter.Limiter{jitter.Steady, jitter.NoSpin, jitter.Ticker, jitter.SleepSpin} {
				line.show(fmt.Sprintf("measuring %s at %v fps", limiter.Name, rate))
				result, err := jitter.Measure(cmd.Context(), limiter, rate, duration, func() {})
				if err != nil {
					return err
				}
				results = append(results, result)
			}
		}
		line.clear()
		return show(cmd, asJSON, results, paceTable(results))
	}
	return cmd
}

func paceTable(results []jitter.Result) string {
	rows := [][]string{{"limiter", "limit", "fps", "rate error", "p50 µs", "p90 µs", "p99 µs", "CPU"}}
	for _, r := range results {
		rows = append(rows, []string{
			r.Limiter, fmt.Sprint(r.Rate), fmt.Sprintf("%.2f", r.FPS), fmt.Sprintf("%+.3f%%", r.RateErrorPct),
			fmt.Sprintf("%.1f", r.P50ErrorUs), fmt.Sprintf("%.1f", r.P90ErrorUs), fmt.Sprintf("%.1f", r.P99ErrorUs),
			fmt.Sprintf("%.1f%%", r.CPUPct),
		})
	}
	return table.Format(1, rows) + "\np50, p90 and p99 are percentiles of the error of a frame's interval.\n"
}
