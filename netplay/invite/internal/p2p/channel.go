//go:build !js

package p2p

import (
	"time"

	"github.com/pion/webrtc/v4"
)

// A dataChannel is a desktop's end of a data channel.
type dataChannel struct {
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
}

func (c *Conn) newDataChannel() (endpoint, error) {
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetNet(c.config.Network.Net)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetICEMulticastDNSMode(noMulticast)
	settings.SetSrflxAcceptanceMinWait(throughNATAfter)
	settings.SetPrflxAcceptanceMinWait(throughNATAfter)
	settings.SetRelayAcceptanceMinWait(relayedAfter)
	settings.SetICEMaxBindingRequests(20)
	settings.DisableCloseByDTLS(true) // close does that
	if network := c.config.Network; network.Loopback {
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(network.allows)
	}
	var config webrtc.Configuration
	if relay := c.config.Relay; len(relay.URLs) > 0 {
		config.ICEServers = []webrtc.ICEServer{{URLs: relay.URLs, Username: relay.User, Credential: relay.Password}}
	}
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(new(webrtc.MediaEngine))).NewPeerConnection(config)
	if err != nil {
		return nil, err
	}
	e := &dataChannel{connection: connection}
	// With MaxRetransmits of 0, pion gives each message up as it sends it. Every acknowledgement then brings a
	// FORWARD TSN, which is acknowledged: 200 packets a tick after ten seconds, and growing. A short life does the same job.
	e.channel, err = connection.CreateDataChannel("", &webrtc.DataChannelInit{
		Ordered: new(false), MaxPacketLifeTime: new(uint16(30)), Negotiated: new(true), ID: new(uint16(0)),
	})
	if err != nil {
		e.close()
		return nil, err
	}
	connection.OnICECandidate(func(candidate *webrtc.ICECandidate) {
		if candidate != nil {
			put(c.candidates, candidate.ToJSON().Candidate)
		}
	})
	connection.SCTP().Transport().ICETransport().OnSelectedCandidatePairChange(func(pair *webrtc.ICECandidatePair) {
		c.relayed.Store(pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay)
	})
	e.channel.OnOpen(c.opened)
	e.channel.OnClose(c.cancel)
	e.channel.OnMessage(func(message webrtc.DataChannelMessage) { c.receive(message.Data) })
	return e, nil
}

func (e *dataChannel) describe(offer string) (string, error) {
	var own webrtc.SessionDescription
	var err error
	if offer == "" {
		own, err = e.connection.CreateOffer(nil)
	} else if err = e.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err == nil {
		own, err = e.connection.CreateAnswer(nil)
	}
	if err != nil {
		return "", err
	}
	return own.SDP, e.connection.SetLocalDescription(own)
}

func (e *dataChannel) accept(answer string) error {
	return e.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer})
}

func (e *dataChannel) add(candidate string) {
	_ = e.connection.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // others may do
}

func (e *dataChannel) send(packet []byte) {
	if e.channel.BufferedAmount() < maxBuffered {
		_ = e.channel.Send(packet) // as if it were lost
	}
}

// close lets pion's readers end first. Otherwise they may wait for a lock under which Close waits for
// a timer, and in a test's virtual time that never comes.
func (e *dataChannel) close() {
	_ = e.connection.SCTP().Transport().Stop() // nothing is left to lose
	time.Sleep(10 * time.Millisecond)
	_ = e.connection.Close()
}
