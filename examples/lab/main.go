// Lab serves a page that shows wrong and right ways to use delta time side by
// side, running on the real library. Run it inside a clone:
//
//	go run ./examples/lab
//	go run ./examples/lab -out site
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the `port` to serve on, on loopback; 0 picks a free one")
	out := flag.String("out", "", "write the lab to this `folder` as a static site, and do not serve it")
	flag.Parse()
	var err error
	if *out != "" {
		err = build(*out)
	} else {
		err = serve(*port)
	}
	if err != nil {
		log.Fatal("lab: ", err)
	}
}

func serve(port int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	site, err := os.MkdirTemp("", "steady-lab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)
	if err := build(site); err != nil {
		return err
	}
	server := http.Server{Handler: http.FileServer(http.Dir(site)), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Printf("The lab is at http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// build writes the lab, and the smallest browser example below it.
func build(site string) error {
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	for folder, program := range map[string]string{".": "lab/page", "web": "web"} {
		program, folder = "github.com/steady-go/steady/examples/"+program, filepath.Join(site, folder)
		source, err := goTool("list", "-f", "{{.Dir}}", program)
		if err != nil {
			return fmt.Errorf("run this inside a clone of steady: %w", err)
		}
		if _, err := goTool("build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(folder, "main.wasm"), program); err != nil {
			return err
		}
		for _, name := range []string{filepath.Join(source, "index.html"), filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
			content, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(folder, filepath.Base(name)), content, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
