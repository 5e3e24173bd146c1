//go:build !js

package p2p

import (
	"strings"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
)

// An iceEndpoint is ICE alone. Its description is its user name and its password.
type iceEndpoint struct {
	*Conn
	agent *ice.Agent
	conn  *ice.Conn
}

func (c *Conn) newICEEndpoint() (endpoint, error) {
	var servers []*stun.URI
	for _, url := range c.config.Relay.URLs {
		if server, err := stun.ParseURI(url); err == nil {
			server.Username, server.Password = c.config.Relay.User, c.config.Relay.Password
			servers = append(servers, server)
		}
	}
	options := []ice.AgentOption{
		ice.WithUrls(servers), ice.WithNetworkTypes(networks), ice.WithMulticastDNSMode(noMulticast), ice.WithLoggerFactory(quiet),
		ice.WithSrflxAcceptanceMinWait(throughNATAfter), ice.WithPrflxAcceptanceMinWait(throughNATAfter), ice.WithRelayAcceptanceMinWait(relayedAfter),
		ice.WithCheckInterval(100 * time.Millisecond), ice.WithMaxBindingRequests(30),
		// The connection's own packets show that it works, so ICE need send none once it has a route.
		ice.WithKeepaliveInterval(0), ice.WithDisconnectedTimeout(0), ice.WithFailedTimeout(0),
	}
	if network := c.config.Network; network.Loopback {
		options = append(options, ice.WithIncludeLoopback(), ice.WithIPFilter(network.allows))
	} else if network.Net != nil {
		options = append(options, ice.WithNet(network.Net))
	}
	agent, err := ice.NewAgentWithOptions(options...)
	if err != nil {
		return nil, err
	}
	// These fail only once the agent is closed.
	_ = agent.OnCandidate(func(found ice.Candidate) {
		if found != nil {
			put(c.candidates, "candidate:"+found.Marshal())
		}
	})
	_ = agent.OnSelectedCandidatePairChange(func(local, remote ice.Candidate) {
		c.relayed.Store(local.Type() == ice.CandidateTypeRelay || remote.Type() == ice.CandidateTypeRelay)
		c.opened()
	})
	return &iceEndpoint{Conn: c, agent: agent}, nil
}

func (e *iceEndpoint) describe(offer string) (string, error) {
	user, password, err := e.agent.GetLocalUserCredentials()
	if err == nil {
		err = e.agent.GatherCandidates()
	}
	if err == nil && offer != "" {
		err = e.start(e.agent.StartAccept, offer)
	}
	return user + " " + password, err
}

func (e *iceEndpoint) accept(answer string) error { return e.start(e.agent.StartDial, answer) }

func (e *iceEndpoint) start(connect func(user, password string) (*ice.Conn, error), description string) error {
	user, password, _ := strings.Cut(description, " ")
	conn, err := connect(user, password)
	if err != nil {
		return err
	}
	e.conn = conn
	go func() {
		for packet := make([]byte, 1<<13); ; {
			n, err := conn.Read(packet)
			if err != nil {
				e.cancel()
				return
			}
			e.receive(packet[:n])
		}
	}()
	return nil
}

func (e *iceEndpoint) add(candidate string) {
	if found, err := ice.UnmarshalCandidate(candidate); err == nil {
		_ = e.agent.AddRemoteCandidate(found) // others may do
	}
}

func (e *iceEndpoint) send(packet []byte) {
	if e.conn != nil {
		_, _ = e.conn.Write(packet) // as if it were lost
	}
}

func (e *iceEndpoint) close() { _ = e.agent.Close() } // nothing is left to lose
