//go:build !js

package invite_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestHostWithNoServerRunsOneAndItsMatchOutlivesThat(t *testing.T) {
	loop := newLoop(t)
	session, err := netplay.Play(loop, match.TallyGame(), netplay.Config{Seats: 3})
	check.NoError(t, err)
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "the game") })
	invitation, err := invite.Open(session, invite.Options{Listen: "127.0.0.1:0", Site: site})
	check.NoError(t, err)
	host := play(t, loop, session, invitation, nil)

	response, err := http.Get(host.Link())
	check.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	check.NoError(t, err)
	check.Equal(t, "what the link opens", string(page), "the game")

	join := func(link string) *player {
		loop := newLoop(t)
		session, invitation, err := invite.Join(link, loop, match.TallyGame(), netplay.Config{})
		check.NoError(t, err)
		return play(t, loop, session, invitation, nil)
	}
	guests := []*player{join(host.Link()), join(host.Link())}
	address, _, _ := strings.Cut(host.Link(), "#")
	stranger := join(address + "#join=" + strings.Repeat("A", 26))
	waitFor(t, "both guests", func() bool { return guests[0].plays() && guests[1].plays() })
	waitFor(t, "the stranger's refusal", func() bool { return netplay.ReasonOf(stranger.look().err) == netplay.BadLink })

	host.stop()
	before := guests[0].look().confirmed
	waitFor(t, "the match to go on", func() bool {
		return guests[0].look().confirmed > before+60 && guests[0].look().world.Present == [8]bool{false, true, true} && guests[1].plays()
	})
	_, err = guests[0].Status()
	check.Equal(t, "the link's trouble", netplay.ReasonOf(err), netplay.BadLink)
}

func TestStartJoinsTheLinkOnTheCommandLineOrElseHosts(t *testing.T) {
	original := os.Args
	t.Cleanup(func() { os.Args = original })
	start := func(args ...string) *player {
		os.Args = append([]string{"game", "-fullscreen"}, args...)
		loop := newLoop(t)
		session, invitation, err := invite.Start(loop, match.TallyGame(), netplay.Config{Seats: 2}, invite.Options{Listen: "127.0.0.1:0"})
		check.NoError(t, err)
		return play(t, loop, session, invitation, nil)
	}
	host := start()
	guest := start(host.Link())
	waitFor(t, "the guest", guest.plays)
	check.Equal(t, "the guest's link", guest.Link(), host.Link())
	check.Equal(t, "the guest's notice", fmt.Sprint(guest.Notice()), "false")

	cut := start(host.Link()[:len(host.Link())-9])
	waitFor(t, "the refusal of a link that is cut short", func() bool { return netplay.ReasonOf(cut.look().err) == netplay.BadLink })
	check.Equal(t, "its link", cut.Link(), "")

	host.stop()
	waitFor(t, "word that the link is dead", func() bool {
		text, waits := guest.Notice()
		return text == "Nobody can join now. The link is wrong, or its match is over." && !waits
	})
}
