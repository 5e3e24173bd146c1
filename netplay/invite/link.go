package invite

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A link is a page's address with a fragment, which no browser sends: #join= and the secret, and if the
// meeting server is not the page's own, &at= and its address.
type link struct {
	page, server *url.URL
	secret       string
}

const maxLink = 2048

var isSecret = regexp.MustCompile(`^[A-Z2-7]{26,64}$`).MatchString

// findLink finds one among the words and punctuation that chat and mail put around it.
var findLink = regexp.MustCompile(`https?://[^\s#]+#[\w=&%.~-]*\w`).FindString

func parseLink(text string) (link, error) {
	bad := func(why string) (link, error) {
		return link{}, protocol.End(protocol.BadLink, "%s; ask for the link again, and copy all of it", why)
	}
	if len(text) > maxLink {
		return bad("the link is far too long")
	}
	page, fragment, _ := strings.Cut(findLink(text), "#")
	fields, _ := url.ParseQuery(fragment) // what is damaged is left out
	l := link{secret: fields.Get("join")}
	var err error
	if l.page, err = parseAddress(page); err != nil {
		return bad("this is not an invite link, or it was cut short")
	}
	if !isSecret(l.secret) {
		return bad("the end of the link is missing or damaged")
	}
	if l.server = folderOf(l.page); fields.Has("at") {
		if l.server, err = parseServer(fields.Get("at")); err != nil {
			return bad("the link's meeting server is damaged")
		}
	}
	return l, nil
}

func (l link) String() string {
	if l.secret == "" {
		return ""
	}
	text := l.page.String() + "#join=" + l.secret
	if *l.server != *folderOf(l.page) {
		text += "&at=" + url.QueryEscape(l.server.String())
	}
	return text
}

func parseAddress(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return nil, fmt.Errorf(`%.100q is not an http or https URL; give one such as "https://play.example.com"`, text)
	}
	u.Path, u.Fragment, u.RawFragment = cmp.Or(u.Path, "/"), "", ""
	return u, nil
}

func parseServer(text string) (*url.URL, error) {
	u, err := parseAddress(text)
	if err != nil {
		return nil, err
	}
	return folderOf(u.JoinPath("/")), nil
}

func folderOf(page *url.URL) *url.URL { return page.ResolveReference(&url.URL{Path: "./"}) }

// link returns the link that options make, and the server that has been started for it, if any.
func (o Options) link(secret string) (l link, own *ownServer, err error) {
	l.secret = secret
	if page := cmp.Or(o.Page, pageAddress()); page != "" {
		if l.page, err = parseAddress(page); err != nil {
			return l, nil, fmt.Errorf("invite: Options.Page: %w", err)
		}
	}
	switch {
	case o.Server == "":
		l.server, own, err = defaultServer(o, l.room())
	case o.Listen != "" || o.Site != nil:
		err = fmt.Errorf("invite: Options.Listen and Site are for a server inside the game; leave them out with the Server %q", o.Server)
	default:
		if l.server, err = parseServer(o.Server); err != nil {
			err = fmt.Errorf("invite: Options.Server: %w", err)
		}
	}
	if l.page = cmp.Or(l.page, l.server); err == nil && l.page.Scheme == "https" && l.server.Scheme == "http" && !l.isLoopback() {
		own.close()
		err = fmt.Errorf("invite: a browser does not let the page %s reach %s; give a Server with https too", l.page, l.server)
	}
	return l, own, err
}

func (l link) isLoopback() bool {
	if l.server == nil {
		return false
	}
	ip, err := netip.ParseAddr(l.server.Hostname())
	return l.server.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

func (l link) derive(purpose string, size int) []byte {
	key, _ := hkdf.Key(sha256.New, []byte(l.secret), nil, "steady invite "+purpose, size) // the size is in range
	return key
}

// room returns the name by which the meeting server knows the link. It tells nothing of the secret.
func (l link) room() string { return hex.EncodeToString(l.derive("room", signaling.RoomLength/2)) }

// signalCipher keeps the machines' addresses from the server, and the server from giving them others to try.
func (l link) signalCipher() cipher.AEAD {
	block, _ := aes.NewCipher(l.derive("signals", 32)) // that is a key's size
	sealer, _ := cipher.NewGCMWithRandomNonce(block)   // which takes any AES block
	return sealer
}
