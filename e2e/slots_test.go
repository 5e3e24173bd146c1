package e2e

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

func TestInABrowserASlotOutlivesThePageAndAFullStorage(t *testing.T) {
	s := shell{t: t, dir: t.TempDir()}
	s.run("cp " + build(t, "netplay/testdata/slots", "GOOS=js", "GOARCH=wasm") + ` main.wasm && cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" .`)
	s.write("index.html", `<script src="wasm_exec.js"></script><script>const go = new Go();
		WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(r => go.run(r.instance))</script>`)
	server := httptest.NewServer(http.FileServer(http.Dir(s.dir)))
	defer server.Close()
	p := visit(t, server.URL)
	for _, want := range []string{"empty true, 6 ticks, 1 slot ../One", "empty false, 12 ticks, 1 slot ../One"} {
		p.until("window.result !== undefined")
		check.Says(t, p.eval("result"), want, "storage is full")
		p.do(chromedp.Navigate(server.URL + "/?again"))
	}
}
