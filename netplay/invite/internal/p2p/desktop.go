//go:build !js

package p2p

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/transport/v5"
)

// A Network is where a connection's packets go. The zero value is the machine's.
type Network struct {
	Net      transport.Net // a simulated one
	Loopback bool          // the match is on this machine alone
}

func (n Network) allows(ip net.IP) bool { return ip.IsLoopback() == n.Loopback }

// A route is taken no sooner than this, so that a better one has its chance. The meeting server carries the
// packets meanwhile, so nobody waits for it.
const (
	throughNATAfter = 200 * time.Millisecond
	relayedAfter    = time.Second
)

// No name is announced or looked up by multicast. A browser that hides its address behind one is reached by the
// address that STUN gives, or by the source address of its packets.
const noMulticast = ice.MulticastDNSModeDisabled

var (
	networks = []ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6}
	quiet    = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled} // a route that fails is normal
)

func (c *Conn) newEndpoint() (endpoint, error) {
	if c.config.ICEOnly {
		return c.newICEEndpoint()
	}
	return c.newDataChannel()
}
