//go:build !js

package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

func TestOneAddressSaysWhereToListenAndRelay(t *testing.T) {
	for args, want := range map[string]string{
		"http://203.0.113.7:8080":                         ":8080 203.0.113.7:3478",
		"http://localhost:8080":                           "localhost:8080 localhost:3478",
		"https://a.example -cert c -key k":                ":https a.example:3478",
		"-proxied https://a.example/play":                 "127.0.0.1:8080 a.example:3478",
		"-relay 203.0.113.8 -listen :81 http://a.example": ":81 203.0.113.8",
		"http://[2001:db8::1]":                            ":http [2001:db8::1]:3478",
	} {
		s, err := parse(strings.Fields(args), io.Discard)
		check.NoError(t, err)
		check.Equal(t, args, s.listen+" "+s.Relay, want)
	}
}

func TestWrongArgumentsNameTheFix(t *testing.T) {
	t.Setenv("STEADY_TURN_SECRET", "")
	for args, want := range map[string]string{
		"http://a http://b":                     "give one address",
		"https://a.example -acme letsencrypt":   "the https URL",
		"a.example":                             "such as https://",
		"https://a.example":                     "-cert and -key",
		"https://a.example -cert c":             "-cert and -key",
		"http://a.example -cert c -key k":       "needs an https address",
		"http://a.example/play":                 "has a path",
		"-turn turn:b.example http://a.example": "STEADY_TURN_SECRET",
	} {
		_, err := parse(strings.Fields(args), io.Discard)
		check.Equal(t, fmt.Sprint(err, " says ", want), err != nil && strings.Contains(err.Error(), want), true)
	}
	var help strings.Builder
	_, err := parse([]string{"-help"}, &help)
	check.Equal(t, "it helps", errors.Is(err, flag.ErrHelp) && strings.Contains(help.String(), "-nats URL"), true)
}

func TestSiteServesTheGameAndNothingElse(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "web")
	for _, name := range []string{"key.pem", "web/index.html", "web/main.wasm", "web/.env", "web/.git/config", "web/art/a.png"} {
		name = filepath.Join(outside, name)
		check.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, make([]byte, 5000), 0o666)))
	}
	_ = os.Symlink("../key.pem", filepath.Join(folder, "link")) // where there are none, it is not found either
	files, err := site(folder)
	check.NoError(t, err)
	for path, want := range map[string]int{"/": 200, "/main.wasm": 200, "/art/a.png": 200, "/art/": 404, "/.env": 404, "/.git/config": 404, "/link": 404, "/../key.pem": 404} {
		answer, request := httptest.NewRecorder(), httptest.NewRequest("GET", path, nil)
		request.Header.Set("Accept-Encoding", "gzip")
		files.ServeHTTP(answer, request)
		check.Equal(t, path, answer.Code, want)
		if path == "/main.wasm" {
			check.Equal(t, "its kind", answer.Header().Get("Content-Type")+" "+answer.Header().Get("Content-Encoding"), "application/wasm gzip")
		}
	}
	_, err = site(outside)
	check.Equal(t, "a folder with no page is refused", err != nil, true)
}

func TestGameIsBuiltWhileThePageSaysSo(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	game, err := builtSite(t.Context(), "../../testdata/friend", log)
	check.NoError(t, err)
	get := func(path string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		game.ServeHTTP(answer, httptest.NewRequest("GET", path, nil))
		return answer
	}
	check.Says(t, get("/").Body.String(), "being built")
	for get("/").Code == 503 { // the test's own timeout ends this
		time.Sleep(50 * time.Millisecond)
	}
	check.Says(t, get("/").Body.String(), "<title>friend</title>")
	check.Equal(t, "the program, and its source", fmt.Sprint(get("/main.wasm").Header().Get("Content-Type"), get("/main.go").Code), "application/wasm404")

	for _, folder := range []string{"../..", "no such folder"} {
		_, err = builtSite(t.Context(), folder, log)
		check.Says(t, fmt.Sprint(err), "-game must be")
	}
}
