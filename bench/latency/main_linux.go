// Latency measures the time from a key to the picture that shows it, for each adapter
// and for a stock game of its engine. It needs Xvfb, xdotool, Chromium and the engines'
// headers, and takes about ten minutes:
//
//	go run -C bench/latency .
package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/steady-go/steady/bench/latency/setup"
)

const rounds = 5

func main() {
	folder := must(os.MkdirTemp("", "steady-latency"))
	defer os.RemoveAll(folder)
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")
	out := must(server.StdoutPipe())
	defer start(server)()
	setup.Check(os.Setenv("DISPLAY", ":"+strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))))
	site := serveSite(folder)
	defer site.Close()

	fmt.Println("| engine | fps | steady | stock | difference |  |\n|---|---|---|---|---|---|")
	for _, engine := range []string{"ebiten", "glfw", "sdl"} {
		program := filepath.Join(folder, engine)
		setup.Check(exec.Command("go", "build", "-o", program, "./"+engine).Run())
		for _, fps := range []int{30, 60} {
			row(engine, fps, func(stock bool) *exec.Cmd {
				return exec.Command(program, fmt.Sprint("-fps=", fps), fmt.Sprint("-stock=", stock))
			})
		}
	}
	for _, name := range []string{"web", "web, `NoTimestamps`"} {
		row(name, 60, func(stock bool) *exec.Cmd {
			address := fmt.Sprint(site.URL, "/?stock=", stock, "&name=", url.QueryEscape(name))
			return exec.Command("chromium", "--app="+address, "--user-data-dir="+must(os.MkdirTemp(folder, "")), "--no-sandbox", "--test-type",
				"--no-first-run", "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--window-size=200,200")
		})
	}
}

// row compares the two games, which take turns, by the median round. They count as equal within 0.5 ms,
// which is how often the screen is looked at.
func row(engine string, fps int, game func(stock bool) *exec.Cmd) {
	var means [2][]float64
	for range rounds {
		for i := range means {
			stop := start(game(i == 1))
			means[i] = append(means[i], measure(time.Second/time.Duration(fps)).Seconds()*1000)
			stop()
		}
	}
	var mean [2]float64
	for i := range mean {
		mean[i] = slices.Sorted(slices.Values(means[i]))[rounds/2]
	}
	verdict := "met"
	if mean[0] > mean[1]+0.5 {
		verdict = "**missed**"
	}
	fmt.Printf("| %s | %d | %.1f ms | %.1f ms | %+.1f ms | %s |\n", engine, fps, mean[0], mean[1], mean[0]-mean[1], verdict)
}

func serveSite(folder string) *httptest.Server {
	build := exec.Command("go", "build", "-o", filepath.Join(folder, "main.wasm"), "./web")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	setup.Check(build.Run())
	goroot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	mux := http.NewServeMux()
	mux.Handle("/main.wasm", http.FileServer(http.Dir(folder)))
	mux.Handle("/wasm_exec.js", http.FileServer(http.Dir(filepath.Join(goroot, "lib", "wasm"))))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><body><script src="wasm_exec.js"></script><script>const go = new Go();
			WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(r => go.run(r.instance))</script>`)
	})
	return httptest.NewServer(mux)
}

func start(cmd *exec.Cmd) (stop func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	setup.Check(cmd.Start())
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // with its children
		_ = cmd.Wait()
	}
}

func must[T any](value T, err error) T {
	setup.Check(err)
	return value
}
