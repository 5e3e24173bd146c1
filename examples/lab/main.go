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
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/steady-go/steady/examples/internal/wasm"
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
	if err := wasm.Build("lab/page", site); err != nil {
		return err
	}
	return wasm.Build("web", filepath.Join(site, "web"))
}
