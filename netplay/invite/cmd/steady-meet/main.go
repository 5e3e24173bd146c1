//go:build !js

// Steady-meet runs a meeting server, at which players of steady's games find each other by a link.
//
//	steady-meet -site web -cert cert.pem -key key.pem https://play.example.com
//
// Run it with -help for the rest.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/steady-go/steady/netplay/invite/internal/hub"
	"github.com/steady-go/steady/netplay/invite/meeting"
)

const usage = `steady-meet runs a meeting server, at which players find each other by a link.

  steady-meet [flags] [ADDRESS]

ADDRESS is what games are given as their Server, such as https://play.example.com
or http://203.0.113.7:8080. Open its TCP port, and UDP from 3478 up. It serves
/healthz and /metrics too. For https, give -cert and -key, or -acme, or -proxied.
With no ADDRESS it serves this LAN, on port 8080.

It logs to standard error, and stops cleanly on SIGTERM. Matches play on without
it, and their links work again within 3 s of its return.

Relay credentials are for one match and last five minutes. On its own machine
the relay reaches only that match's other relays. For coturn, with -turn, set
use-auth-secret, a static-auth-secret equal to $STEADY_TURN_SECRET, and a
denied-peer-ip for each private range. To run several servers behind one name,
give each -nats, and -relay with its own address.

Besides the limits below, a link takes 96 machines, a message 8 kB, and a machine
may send 5,000 messages a second, of which 20 for the server itself. A machine
that exceeds a limit gets an error that names it.

`

type settings struct {
	meeting.Config
	address            *url.URL
	listen, site, game string
	cert, key          string
	acme, acmeDir      string
	verbose            bool
}

func parse(args []string, help io.Writer) (s settings, err error) {
	flags := flag.NewFlagSet("steady-meet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&s.site, "site", "", "serve the game's web build from this `folder`")
	flags.StringVar(&s.game, "game", "", "or build the Go program in this `folder` for browsers, and serve it as main.wasm beside wasm_exec.js, with the folder's index.html or a plain page; needs Go")
	flags.StringVar(&s.cert, "cert", "", "the certificate's PEM `file`, which is read again each minute")
	flags.StringVar(&s.key, "key", "", "its key's PEM `file`")
	flags.StringVar(&s.acme, "acme", "", "get certificates from the ACME directory at this `URL`, and accept its terms")
	flags.StringVar(&s.acmeDir, "acme-cache", "steady-meet-certificates", "keep ACME certificates in this `folder`")
	flags.BoolVar(&s.Proxied, "proxied", false, "serve plain HTTP to a proxy, that does TLS, and trust its X-Forwarded-For")
	flags.StringVar(&s.listen, "listen", "", "the `address` to listen on (default: ADDRESS's port, or with -proxied 127.0.0.1:8080)")
	flags.StringVar(&s.Relay, "relay", "", "this machine's own public `address` (default: ADDRESS's name, and UDP port 3478)")
	flags.BoolVar(&s.RelayPrivate, "relay-private", false, "relay to private, loopback and link-local addresses too")
	flags.StringVar(&s.TURN, "turn", "", "use the TURN server at this `URL` in the relay's place, with the secret in $STEADY_TURN_SECRET")
	flags.StringVar(&s.NATS, "nats", "", "share links with other servers through a nats-server -js at this `URL` (default: $NATS_URL)")
	flags.IntVar(&s.Limits.Links, "links", 0, "the most links at once; connections are limited to 8 times that (default 10000)")
	flags.IntVar(&s.Limits.PerAddress, "per-address", 0, "the most connections from one address or IPv6 /64; it may open a tenth of that, plus one, each second (default 100)")
	flags.IntVar(&s.Limits.MatchBandwidth, "match-bandwidth", 0, "the most `bytes` a second to relay for one match (default 500000)")
	flags.IntVar(&s.Limits.Bandwidth, "bandwidth", 0, "the most `bytes` a second to relay in all (default 25000000)")
	flags.BoolVar(&s.verbose, "v", false, "log each refusal too")
	var addresses []string
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		addresses = append(addresses, flags.Arg(0))
	}
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err != nil {
		return s, err
	}
	switch {
	case len(addresses) > 1:
		return s, errors.New("give one address, such as https://play.example.com; see -help")
	case s.site != "" && s.game != "":
		return s, errors.New("give -site for a web build or -game for its source, not both")
	case len(addresses) == 0:
		ip := hub.AddressInLAN().String()
		addresses, s.listen, s.Relay = []string{"http://" + ip + ":8080"}, cmp.Or(s.listen, ip+":8080"), cmp.Or(s.Relay, ip+":0")
	}
	return s, s.complete(addresses[0])
}

// complete checks the settings, and fills in what follows from the address.
func (s *settings) complete(address string) (err error) {
	s.address, err = url.Parse(address)
	if err != nil || s.address.Scheme != "http" && s.address.Scheme != "https" || s.address.Hostname() == "" {
		return fmt.Errorf("%q is not an http or https URL; give one such as https://play.example.com", address)
	}
	hasTLS, wantsTLS := s.cert+s.key+s.acme != "", s.address.Scheme == "https" && !s.Proxied
	switch {
	case len(s.address.Path) > 1 && !s.Proxied:
		return fmt.Errorf("%s has a path; leave it out, or give -proxied and have the proxy remove it", address)
	case wantsTLS && (s.acme == "") == (s.cert == "") || (s.cert == "") != (s.key == ""):
		return errors.New("https needs -cert and -key, or else -acme, or else a proxy and -proxied")
	case s.acme != "" && (!strings.HasPrefix(s.acme, "https://") || net.ParseIP(s.address.Hostname()) != nil || cmp.Or(s.address.Port(), "443") != "443"):
		return errors.New("-acme takes the https URL of an authority's directory, and needs an address with a name and port 443")
	case hasTLS && !wantsTLS:
		return errors.New("a certificate needs an https address, and no -proxied")
	case s.Proxied:
		s.listen = cmp.Or(s.listen, "127.0.0.1:8080")
	case s.address.Hostname() == "localhost" || net.ParseIP(s.address.Hostname()).IsLoopback():
		s.listen = cmp.Or(s.listen, net.JoinHostPort(s.address.Hostname(), cmp.Or(s.address.Port(), s.address.Scheme)))
	}
	s.listen, s.NATS = cmp.Or(s.listen, ":"+cmp.Or(s.address.Port(), s.address.Scheme)), cmp.Or(s.NATS, os.Getenv("NATS_URL"))
	if s.TURN == "" {
		s.Relay = cmp.Or(s.Relay, net.JoinHostPort(s.address.Hostname(), "3478"))
	} else if s.TURNSecret = os.Getenv("STEADY_TURN_SECRET"); s.TURNSecret == "" {
		return errors.New("-turn needs its server's secret in $STEADY_TURN_SECRET")
	}
	return nil
}

func run(ctx context.Context, s settings, logs io.Writer) (err error) {
	level := slog.LevelInfo
	if s.verbose {
		level = slog.LevelDebug
	}
	s.Log = slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: level}))
	if s.site != "" {
		s.Site, err = site(s.site)
	} else if s.game != "" {
		s.Site, err = builtSite(ctx, s.game, s.Log)
	}
	if err != nil {
		return err
	}
	web := &http.Server{ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10, ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelDebug)}
	if web.TLSConfig, err = s.tlsConfig(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", s.listen)
	if err != nil {
		return fmt.Errorf("%w; stop what has that port, or give another address or -listen", err)
	}
	server, err := meeting.New(s.Config)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	web.Handler = server
	failed := make(chan error, 1)
	go func() {
		if web.TLSConfig == nil {
			failed <- web.Serve(listener)
		} else {
			failed <- web.ServeTLS(listener, "", "")
		}
	}()
	s.Log.Info("serving", "address", s.address.String(), "listen", listener.Addr().String(), "relay", cmp.Or(s.Relay, s.TURN))
	if s.Site != nil {
		fmt.Fprintln(logs, "The game is at", s.address)
	}
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	return errors.Join(err, stop(web, server, s.Log))
}

// stop sends the machines away at once, and gives downloads five seconds.
func stop(web *http.Server, server *meeting.Server, log *slog.Logger) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	err := server.Close()
	if web.Shutdown(ctx) != nil {
		err = errors.Join(err, web.Close())
	}
	log.Info("stopped")
	return err
}

func main() {
	s, err := parse(os.Args[1:], os.Stdout)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return
	case err != nil:
		fmt.Fprintln(os.Stderr, "steady-meet:", err)
		os.Exit(2)
	}
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, s, os.Stderr)
	if cancel(); err != nil {
		fmt.Fprintln(os.Stderr, "steady-meet:", err)
		os.Exit(1)
	}
}
