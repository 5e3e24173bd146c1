//go:build !js

package invite

import (
	"strings"
	"testing"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
)

const secret = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func TestLinkNamesItsServerOnlyIfThePageDoesNot(t *testing.T) {
	for _, c := range []struct{ server, page, link, meets string }{
		{"https://a.example", "", "https://a.example/#join=" + secret, "https://a.example/"},
		{"https://a.example/games/x", "", "https://a.example/games/x/#join=" + secret, "https://a.example/games/x/"},
		{"https://a.example", "https://a.example/index.html?level=2#old", "https://a.example/index.html?level=2#join=" + secret, "https://a.example/"},
		{"https://a.example:8443", "https://b.example/game", "https://b.example/game#join=" + secret + "&at=https%3A%2F%2Fa.example%3A8443%2F", "https://a.example:8443/"},
		{"http://[2001:db8::1]:80", "", "http://[2001:db8::1]:80/#join=" + secret, "http://[2001:db8::1]:80/"},
	} {
		made, _, err := Options{Server: c.server, Page: c.page}.link(secret)
		check.NoError(t, err)
		check.Equal(t, "the link", made.String(), c.link)
		for _, around := range []string{"%", " %\r\n", "<%>", "(%).", `"%"`, "\ufeff%\u00a0", "Join me: % see you", "[%]?", "“%”"} {
			read, err := parseLink(strings.Replace(around, "%", c.link, 1))
			check.NoError(t, err)
			check.Equal(t, "what is read", [3]string{read.String(), read.server.String(), read.secret}, [3]string{c.link, c.meets, secret})
		}
	}
}

func TestDamagedLinkIsRefusedAtOnceWithoutItsSecret(t *testing.T) {
	for _, text := range []string{
		"", "hello", "https://a.example/", "https://a.example/#join=" + secret[:25], "a.example/#join=" + secret, "javascript:x#join=" + secret,
		"https://a.example/%23join=" + secret, "https://a.example/#join=" + secret + "&at=file:///etc", "https://me:pw@a.example/#join=" + secret,
		"https://a.example/" + strings.Repeat("x", maxLink) + "#join=" + secret, "https://a.example/\x1b[2J#join=" + secret,
	} {
		_, err := parseLink(text)
		check.Equal(t, "the reason for "+text, netplay.ReasonOf(err), netplay.BadLink)
		check.Equal(t, "the error has the secret", err != nil && strings.Contains(err.Error(), secret[:25]), false)
	}
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for want, options := range map[string]Options{
		"Options.Server": {Server: "play.example.com"},
		"Options.Page":   {Server: "https://a.example", Page: "game.html"},
		"Options.Listen": {Listen: "127.0.0.1"},
		"leave them out": {Server: "https://a.example", Listen: "127.0.0.1:0"},
		"with https too": {Server: "http://a.example", Page: "https://b.example"},
	} {
		_, _, err := options.link(secret)
		check.Equal(t, "an error that says "+want, err != nil && strings.Contains(err.Error(), want), true)
	}
}

func FuzzLink(f *testing.F) {
	f.Add("https://b.example/game?x=1#join=" + secret + "&at=https%3A%2F%2Fa.example%3A8443%2F")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := parseLink(text); err == nil && (strings.ContainsAny(l.String(), "\x1b\n") || l.server.Host == "") {
			t.Errorf("%q gives the link %q", text, l)
		}
	})
}
