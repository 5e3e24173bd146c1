package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet"
)

// pages returns the text of the README and of each page of the manual.
func pages(t *testing.T) map[string]string {
	t.Helper()
	names, err := filepath.Glob("../docs/*.md")
	check.NoError(t, err)
	all := map[string]string{}
	for _, name := range append(names, "../README.md", "../CHANGELOG.md") {
		text, err := os.ReadFile(name)
		check.NoError(t, err)
		all[name] = string(text)
	}
	return all
}

var snippetImports = []string{
	"cmp", "context", "encoding/json", "fmt", "iter", "maps", "math", "math/rand/v2", "net", "os", "slices", "syscall/js", "testing", "time",
	root, root + "/capture", root + "/engine", root + "/input", root + "/interp", root + "/motion",
	root + "/netplay", root + "/netplay/invite", root + "/netplay/netplaytest", root + "/replay", root + "/state", root + "/steadytest", root + "/timer",
	root + "/engine/ebitenloop", root + "/engine/glfwloop", root + "/engine/sdlloop", root + "/engine/webloop",
	"github.com/go-gl/glfw/v3.3/glfw", "github.com/veandco/go-sdl2/sdl",
	"github.com/hajimehoshi/ebiten/v2", "github.com/hajimehoshi/ebiten/v2/inpututil",
}

// source makes a file of a snippet that is declarations or statements.
func source(snippet string) string {
	file := "package snippet\n"
	for _, p := range snippetImports {
		if regexp.MustCompile(`\b` + path.Base(strings.TrimSuffix(p, "/v2")) + `\.[A-Z]`).MatchString(snippet) {
			file += fmt.Sprintf("import %q\n", p)
		}
	}
	switch {
	case strings.HasPrefix(snippet, "func "), strings.HasPrefix(snippet, "type "):
		return file + snippet
	case regexp.MustCompile(`\bdt\b|steady:ignore`).MatchString(snippet):
		return file + "func Update(dt float64) error {\n" + snippet + "return nil\n}\n"
	}
	return file + "func Run() error {\n" + snippet + "return nil\n}\n"
}

// vetsHelp returns the explanations of vet's rules as a page.
func vetsHelp() (page string) {
	for _, rule := range vet.Analyzers() {
		_, code, _ := strings.Cut(rule.Doc, "\n\n\t")
		page += fmt.Sprintf("# %s\n```go\n%s\n```\n", rule.Name, code)
	}
	return page
}

// Each snippet is a package of a new module. A line that ends in "// wrong" must
// be found by the rule that its heading names, and no other line by any rule.
func TestEverySnippetCompilesAndVetFindsOnlyTheWrongOnes(t *testing.T) {
	need(t, "Xvfb") // where it is, the engines' headers are too
	prelude, err := os.ReadFile("testdata/prelude.go")
	check.NoError(t, err)
	s := shell{t: t, dir: t.TempDir()}
	var want []string
	all := pages(t)
	all["help.md"] = vetsHelp()
	for page, text := range all {
		if strings.HasPrefix(path.Base(page), "tutorial") {
			continue // it is run
		}
		heading, found := "", 0
		for i, match := range regexp.MustCompile("(?ms)^#+ (\\w+)$|^ *```go\n(.*?)^ *```").FindAllStringSubmatch(text, -1) {
			folder, code := fmt.Sprint(strings.TrimSuffix(path.Base(page), ".md"), i), match[2]
			if code == "" {
				heading = match[1]
				continue
			}
			dir, name := folder, "/snippet.go"
			if strings.Contains(code, "webloop") {
				dir, name = "web/"+folder, "/snippet_js.go"
			}
			if found++; !strings.HasPrefix(code, "package ") {
				code = source(code)
				s.write(dir+"/prelude.go", string(prelude))
			}
			s.write(dir+name, code)
			for n, line := range strings.Split(code, "\n") {
				if strings.HasSuffix(line, "// wrong") {
					want = append(want, fmt.Sprintf("%s:%d %s", folder, n+1, heading))
				}
			}
		}
		check.Equal(t, "snippets of "+page, found, strings.Count(text, "```go"))
	}

	clone, err := filepath.Abs("..")
	check.NoError(t, err)
	s.run("go mod init snippets")
	for _, folder := range []string{"", "/engine/ebitenloop", "/engine/glfwloop", "/engine/sdlloop", "/netplay/invite"} {
		s.run(fmt.Sprintf("go mod edit -replace %s=%q", root+folder, clone+folder))
		s.run("go get " + root + folder + "@" + version)
	}
	s.run("go mod tidy && go build ./... && GOOS=js GOARCH=wasm go build ./web/...")

	var findings []struct {
		Rule, File string
		Line       int
	}
	check.NoError(t, json.Unmarshal([]byte(s.run(build(t, "cmd/steady")+" vet --json 2>/dev/null || [ $? = 1 ]")), &findings))
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s:%d %s", path.Base(path.Dir(f.File)), f.Line, f.Rule))
	}
	slices.Sort(got)
	slices.Sort(want)
	check.Equal(t, "findings", strings.Join(got, "\n"), strings.Join(want, "\n"))
	check.Equal(t, "each rule has a wrong line", len(want) >= len(vet.Analyzers()), true)
}

func TestTheReadmesFirstExampleIsAWholeProgram(t *testing.T) {
	s := shell{t: t, dir: t.TempDir()}
	s.write("main.go", regexp.MustCompile("(?ms)^```go\n(.*?)^```").FindStringSubmatch(pages(t)["../README.md"])[1])
	check.Says(t, shell{t: t, dir: ".."}.run("go run "+s.dir+"/main.go"), "_@/ is at 40")
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	all := pages(t)
	for page, text := range all {
		for _, link := range regexp.MustCompile(`(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?[)"]`).FindAllStringSubmatch(
			regexp.MustCompile("(?ms)^```.*?^```").ReplaceAllString(text, ""), -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", ",?[ -]") + `$`)
			if err != nil || link[2] != "" && !heading.MatchString(all[target]) {
				t.Errorf("%s: %s#%s leads nowhere", page, link[1], link[2])
			}
		}
	}
}
