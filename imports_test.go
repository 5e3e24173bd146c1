package steady_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

const module = "github.com/steady-go/steady"

// mayImport lists what each library package may import besides the standard
// library and golang.org/x/sys. A name stands for all below it too; "." is the
// root alone.
var mayImport = map[string][]string{
	".":                                 {"internal"},
	"input":                             {".", "internal/actions", "internal/saved"},
	"interp":                            {".", "internal/funcs", "internal/portable", "internal/saved"},
	"motion":                            {"internal/portable"},
	"timer":                             {"motion", "internal/exact", "internal/funcs", "internal/queue", "internal/saved"},
	"state":                             {"internal/fields", "internal/loading", "internal/peek", "internal/plan", "internal/saved", "internal/savefile", "internal/saving"},
	"replay":                            {".", "input", "state", "internal"},
	"internal/steer":                    {"internal/timeline"},
	"internal/replayfile":               {"internal/actions", "internal/fingerprint", "internal/loopconfig", "internal/saved", "internal/bounds", "internal/checksum", "internal/desync", "internal/exact", "internal/fields", "internal/timeline"},
	"netplay/internal/effects":          {"internal/plan"},
	"netplay/internal/protocol":         {".", "internal/desync", "internal/exact", "internal/fingerprint", "netplay/internal/migration", "netplay/internal/inputs", "netplay/internal/ticks", "netplay/internal/wire"},
	"netplay/invite":                    {".", "netplay", "internal/desync", "github.com/atotto/clipboard", "github.com/coder/websocket", "github.com/pion"},
	"netplay/invite/cmd/steady-meet":    {"netplay/invite/internal/hub", "netplay/invite/meeting", "github.com/klauspost/compress", "golang.org/x/crypto", "golang.org/x/time"},
	"netplay/invite/meeting":            {"netplay/invite/internal", "github.com/nats-io", "github.com/pion", "github.com/prometheus"},
	"netplay/invite/internal/hub":       {"netplay/internal/protocol", "netplay/invite/internal/signaling", "github.com/coder/websocket", "golang.org/x/time"},
	"netplay/invite/internal/p2p":       {"netplay/invite/internal/signaling", "github.com/pion"},
	"netplay/invite/internal/relay":     {"netplay/invite/internal/signaling", "github.com/pion", "golang.org/x/time"},
	"netplay/invite/internal/signaling": {},
	"netplay/internal/migration":        {},
	"netplay/internal/sim":              {".", "input", "state", "replay", "internal", "netplay/internal/effects", "netplay/internal/inputs", "netplay/internal/ticks"},
	"netplay/internal/slots":            {"internal/bounds"},
	"netplay/internal/ticks":            {".", "internal/exact", "netplay/internal/inputs"},
	"netplay":                           {".", "input", "state", "replay", "netplay/internal", "internal"},
	"netplay/internal/inputs":           {"internal/actions", "netplay/internal/wire"},
	"netplay/internal/wire":             {"github.com/flynn/noise", "golang.org/x/crypto"},
	"netplay/netplaytest":               {".", "input", "netplay", "replay", "state", "internal/actions", "internal/bounds", "internal/checksum", "internal/plan", "tool/match", "netplay/internal/sim"},
	"internal/desync":                   {"internal/fields", "internal/fingerprint"},
	"capture":                           {".", "golang.org/x/text", "internal/exact", "internal/framestat", "internal/smooth"},
	"steadytest":                        {".", "input", "internal/exact", "internal/fields", "internal/table"},
	"vet":                               {"vet/internal", "golang.org/x/tools"},
	"vet/internal/code":                 {"golang.org/x/sync", "golang.org/x/tools"},
	"vet/internal/engines":              {"vet/internal/code"},
	"vet/internal/flow":                 {"vet/internal/code", "vet/internal/engines", "golang.org/x/tools"},
	"vet/internal/ticks":                {"vet/internal/code", "vet/internal/engines", "golang.org/x/tools"},
	"engine":                            {".", "input"},
	"engine/webloop":                    {".", "engine", "input"},
	"engine/ebitenloop":                 {".", "engine", "input", "github.com/hajimehoshi/ebiten"},
	"engine/glfwloop":                   {".", "engine", "input", "github.com/go-gl/glfw"},
	"engine/sdlloop":                    {".", "engine", "input", "github.com/veandco/go-sdl2"},
	"examples/snail":                    {".", "input", "interp", "motion", "replay", "timer"},
	"internal/actions":                  {},
	"internal/loopconfig":               {"internal/bounds", "internal/exact"},
	"internal/bounds":                   {},
	"internal/follow":                   {"internal/portable"},
	"internal/fields":                   {"internal/peek", "internal/plan"},
	"internal/funcs":                    {},
	"internal/peek":                     {},
	"internal/plan":                     {"internal/peek"},
	"internal/checksum":                 {"internal/peek", "internal/plan"},
	"internal/savefile":                 {"internal/plan", "internal/saved"},
	"internal/saving":                   {"internal/checksum", "internal/funcs", "internal/peek", "internal/plan", "internal/savefile"},
	"internal/loading":                  {"internal/funcs", "internal/peek", "internal/plan", "internal/savefile"},
	"internal/saved":                    {"internal/fields"},
	"internal/exact":                    {},
	"internal/framestat":                {},
	"internal/fingerprint":              {},
	"internal/portable":                 {},
	"internal/limiter":                  {"internal/exact"},
	"internal/mailbox":                  {},
	"internal/meter":                    {"internal/exact", "internal/framestat"},
	"internal/scheduler":                {"internal/exact", "internal/wait"},
	"internal/timeline":                 {"internal/exact"},
	"internal/queue":                    {},
	"internal/smooth":                   {},
	"internal/table":                    {},
	"internal/wait":                     {"internal/exact"},
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

func TestImportsRunOneWay(t *testing.T) {
	seen := map[string]bool{}
	check.NoError(t, fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") {
			return err
		}
		allowed, listed := mayImport[path.Dir(name)]
		if !listed {
			check.Equal(t, name+" is a tool or an example", within(name, "bench", "cmd", "compat", "docs", "e2e", "examples", "tool"), true)
			return nil
		}
		seen[path.Dir(name)] = true
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		check.NoError(t, err)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if host, _, _ := strings.Cut(imported, "/"); !strings.Contains(host, ".") || strings.HasPrefix(imported, "golang.org/x/sys/") {
				continue
			}
			imported = strings.Replace(strings.TrimPrefix(imported, module+"/"), module, ".", 1)
			if !within(imported, allowed...) || within(name, "internal") && !within(imported, "internal") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		return nil
	}))
	check.Equal(t, "packages seen", len(seen), len(mayImport))
}
