package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/steady-go/steady/tool/link"
	"github.com/steady-go/steady/tool/race"
)

func raceCommand() *cobra.Command {
	var (
		options race.Options
		asJSON  bool
		file    string
		reading captureFlags
	)
	cmd := &cobra.Command{
		Use:   "race [SCENE]",
		Short: "Race wrong and right ways to use time, at several frame rates",
		Long: `Race snails side by side, each on a real loop at its own frame rate, the wrong
way beside the right. It animates on a terminal, prints plain text when piped,
and honours NO_COLOR. Where a right method falls short, a paragraph under the
table says why; in JSON that is "caveat". The scenes snapshots and rollback run
on a simulated network.

The scenes, the default first:
`,
		Example: `  steady race
  steady race jump --fps 20,60,240
  steady race --stall 2s
  steady race follow --capture capture.csv
  steady race rollback --delay 150ms --jitter 20ms --loss 0.1
  steady race accelerate --virtual --json`,
		Args: cobra.MaximumNArgs(1),
	}
	for _, scene := range race.Scenes() {
		cmd.Long += fmt.Sprintf("\n  %-12s%s", scene.Name, wrap(scene.Lesson, 64, strings.Repeat(" ", 14)))
		cmd.ValidArgs = append(cmd.ValidArgs, scene.Name)
	}
	floatsFlag(cmd, &options.FPS, "fps", nil, "frame `rates` (default 5,12,60,500, or the scene's own)")
	cmd.Flags().DurationVar(&options.Duration, "duration", 0, "length of the race (default 2s, or the scene's own)")
	cmd.Flags().DurationVar(&options.Stall, "stall", 0, "stall every snail this long, with and without the cap")
	network := race.UsualNetwork()
	cmd.Flags().DurationVar(&options.Network.Delay, "delay", network.Delay, "a packet's trip one way, up to 500ms, in snapshots and rollback")
	cmd.Flags().DurationVar(&options.Network.Jitter, "jitter", network.Jitter, "how much longer or shorter a trip may be, up to 500ms")
	cmd.Flags().Float64Var(&options.Network.Loss, "loss", network.Loss, "the `share` of packets that are lost, up to 0.5")
	cmd.Flags().BoolVar(&options.Virtual, "virtual", false, "run at once, on the manual clock")
	cmd.Flags().StringVar(&file, "capture", "", "also race on the frame times in this `file`; see 'steady report'")
	reading.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the results as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		scene, err := race.Find(append(args, race.Scenes()[0].Name)[0])
		if err != nil {
			return err
		}
		if err := checkRace(options, cmd.Flags().Changed("duration")); err != nil {
			return err
		}
		if err := checkNetwork(cmd, scene, options.Network); err != nil {
			return err
		}
		if file != "" {
			stream, err := reading.readOne(cmd, file)
			if err != nil {
				return err
			}
			options.Frames = stream.Frames
		}
		r, err := race.New(scene, options)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if !asJSON {
			fmt.Fprint(out, wrap(scene.Lesson, 78, ""), "\n\n")
		}
		if n := options.Network; scene.Online && !asJSON {
			fmt.Fprintf(out, "Packets take %v ± %v each way, and %.3g%% are lost.\n\n", n.Delay, n.Jitter, 100*n.Loss)
		}
		if screen, ok := terminal(out); ok && !asJSON {
			err = animate(cmd.Context(), r, screen)
		} else {
			err = r.Run(cmd.Context())
		}
		if err != nil {
			return err
		}
		return show(cmd, asJSON, r.Results(), r.Table()+caveats(r))
	}
	return cmd
}

func checkRace(o race.Options, hasDuration bool) error {
	if len(o.FPS) > 12 {
		return fmt.Errorf("--fps has %d rates; give at most 12", len(o.FPS))
	}
	for _, fps := range o.FPS {
		if err := inRange("fps", fps, 0.1, 10000); err != nil {
			return err
		}
	}
	if err := inRange("duration", o.Duration, time.Millisecond, 10*time.Minute); hasDuration && err != nil {
		return err
	}
	return inRange("stall", o.Stall, 0, time.Minute)
}

func checkNetwork(cmd *cobra.Command, scene *race.Scene, n link.Path) error {
	for _, flag := range []string{"delay", "jitter", "loss"} {
		if cmd.Flags().Changed(flag) && !scene.Online {
			return fmt.Errorf("the scene %s has no network; --%s is for snapshots and rollback", scene.Name, flag)
		}
	}
	// Together they keep within netplay's longest round trip, of 2 s.
	const longest = 500 * time.Millisecond
	return cmp.Or(inRange("delay", n.Delay, 0, longest), inRange("jitter", n.Jitter, 0, longest), inRange("loss", n.Loss, 0, 0.5))
}

// caveats returns a paragraph for each right snail that fell short.
func caveats(r *race.Race) string {
	var text strings.Builder
	for i, result := range r.Results() {
		if result.Caveat != "" {
			fmt.Fprint(&text, "\n", wrap(fmt.Sprintf("%s, %s: %s", result.Method, r.Runners[i].Limit(), result.Caveat), 78, "  "), "\n")
		}
	}
	return text.String()
}

// animate runs the race and redraws its tracks in place.
func animate(ctx context.Context, r *race.Race, screen *os.File) error {
	fmt.Fprint(screen, "\x1b[?25l") // hide the cursor
	defer fmt.Fprint(screen, "\x1b[?25h\n")
	done := make(chan error)
	go func() { done <- r.Run(ctx) }()
	redraw := time.NewTicker(time.Second / 60)
	defer redraw.Stop()

	drawn := 0
	draw := func() {
		width, height, err := term.GetSize(int(screen.Fd()))
		if err != nil || width == 0 {
			width, height = 80, 24
		}
		lines := r.Tracks(min(width-1, 120), os.Getenv("NO_COLOR") == "")
		lines = lines[:min(len(lines), max(height-1, 1))]
		fmt.Fprint(screen, "\r"+strings.Repeat("\x1b[A", drawn)+strings.Join(lines, "\x1b[K\n")+"\x1b[K\n\x1b[J")
		drawn = len(lines)
	}
	for {
		draw()
		select {
		case err := <-done:
			draw()
			return err
		case <-redraw.C:
		}
	}
}

// wrap breaks text into lines of at most width, and indents all but the first.
func wrap(text string, width int, indent string) string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := &lines[len(lines)-1]; len(*last)+len(word) < width {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n"+indent)
}
