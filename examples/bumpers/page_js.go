package main

import (
	"net/url"
	"strconv"
	"syscall/js"

	"github.com/steady-go/steady/netplay/invite"
)

const inviteHint = "Send your friends the link below."

// A place is the page, whose bar has the player's name and the link; see index.html.
type place struct {
	link, server string
	seconds      uint64
	shown        [3]string
}

func newPlace() (*place, error) {
	p := &place{link: invite.GivenLink(), seconds: 120}
	address, err := url.Parse(js.Global().Get("location").Get("href").String())
	if err != nil {
		return nil, err
	}
	if seconds, err := strconv.ParseUint(address.Query().Get("seconds"), 10, 64); err == nil && seconds > 0 {
		p.seconds = seconds
	}
	return p, nil
}

func (*place) name() string { return js.Global().Get("playerName").String() }
func (*place) quits() bool  { return false }

func (*place) forgetLink() {
	location := js.Global().Get("location")
	js.Global().Get("history").Call("replaceState", nil, "", location.Get("pathname").String()+location.Get("search").String())
}

// show gives the page the link or why there is none, and what is on the screen in words.
func (p *place) show(link, trouble, words string) {
	if now := [3]string{link, trouble, words}; now != p.shown {
		p.shown = now
		js.Global().Call("show", link, trouble, words)
	}
}
