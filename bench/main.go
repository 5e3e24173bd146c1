// Bench measures steady beside its peers. README.md has the methods. All of it takes about an hour:
//
//	go run -C bench .
//	go run -C bench . -only rooms,steps
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"
)

var captureDir = flag.String("captures", "", "a `folder` of PresentMon captures to try smoothing on")

type section struct {
	name, title string
	run         func() table
}

var sections = []section{
	{"reading", "A report on a million frames", reading}, // first, as a child's peak memory starts from this program's
	{"steps", "One step", steps},
	{"pacing", "Pacing", pacing},
	{"rooms", "10,000 rooms at 64 Hz", rooms},
	{"overload", "Overload", overload},
	{"portable", "Portable arithmetic", portable},
	{"snapshots", "Snapshots", snapshots},
	{"saves", "Saves", saves},
	{"hashes", "Hashes", hashes},
	{"scaling", "Ten times the world", scaling},
	{"seeking", "Seeking", seeking},
	{"song", "Following a song", songs},
	{"playback", "Drawing a server's snapshots", playback},
	{"solo", "A solo game", soloGames},
	{"netplay", "Netplay", online},
	{"joining", "Joining and repair", joining},
	{"matches", "Rough matches", roughMatches},
	{"growth", "Growth", growth},
	{"uptime", "Uptime and memory", uptime},
	{"smoothing", "Smoothing on simulated screens", smoothing},
	{"ticks", "Even ticks", evenTicks},
	{"captures", "Smoothing on real captures", realCaptures},
	{"vet", "Vet", vetting},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the `sections` to run")
	flag.Parse()
	wanted := strings.Split(*only, ",")
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			log.Fatalf("bench: there is no section %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	for _, s := range sections {
		if slices.Contains(wanted, s.name) {
			fmt.Printf("\n## %s\n\n%s", s.title, s.run())
		}
	}
}

// A table is a row of headings, and rows.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// String returns the table in Markdown.
func (t table) String() string {
	var out strings.Builder
	for i, row := range t {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}

// verdict says whether all of a row's targets were met.
func verdict(met ...bool) string {
	if slices.Contains(met, false) {
		return "**missed**"
	}
	return "met"
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}
