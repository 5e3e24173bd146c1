package invite

import (
	"context"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/steady-go/steady/netplay/internal/migration"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A conn is a session's connection to the other machines of a link, and its migration.Coordinator.
type conn struct {
	link    link
	saved   savedState
	network network
	own     *ownServer
	token   string
	self    signaling.ID
	sealer  cipher.AEAD

	ctx             context.Context
	cancel          context.CancelFunc
	arrivals        chan arrival
	backgroundFrame func(time.Duration)
	tab             *tab
	forgetIdentity  func()

	mu sync.Mutex
	server
	hostState
	peers    map[signaling.ID]*peer
	closed   chan struct{} // made when Close begins, and closed when it is done
	attempts int           // at peer-to-peer connections, so far
}

var _ interface {
	net.PacketConn
	migration.Coordinator
} = (*conn)(nil)

// An address is a machine's, as a session sees it. A guest's packets go to the host, whatever their address.
type address signaling.ID

func (address) Network() string  { return "invite" }
func (a address) String() string { return strconv.FormatUint(uint64(a), 16) }

type arrival struct {
	from   signaling.ID
	packet []byte
}

func newConn(to link, saved savedState, n network, own *ownServer) *conn {
	c := &conn{link: to, saved: saved, network: n, own: own, token: rand.Text(), sealer: to.signalCipher(), arrivals: make(chan arrival, 256), peers: map[signaling.ID]*peer{}}
	c.self, c.network.Loopback, c.report.Hosts = signaling.IDOf(c.token), to.isLoopback(), saved.Opened
	c.saved.Identity, c.forgetIdentity = n.keepIdentity(to.room(), saved.Identity)
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.began, c.checkedAt, c.reportedAt = time.Now(), time.Now(), time.Now()
	return c
}

// checkEvery is how often a conn looks at its timeouts.
const checkEvery = 100 * time.Millisecond

func (c *conn) start() {
	c.tab = watchTab(c.savedState, c.whileHidden, func() { c.resign(false) })
	go c.stayConnected()
	go func() {
		for sleep(c.ctx, checkEvery) {
			c.mu.Lock()
			c.allowForFreeze()
			c.watchServer()
			c.watchHost()
			c.checkPeers()
			c.mu.Unlock()
		}
	}()
}

// sleep reports whether it slept for all that time.
func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}

// whileHidden is called often in a hidden tab, and runs a frame unless the game still does.
func (c *conn) whileHidden() {
	c.mu.Lock()
	idle := time.Since(c.reportedAt)
	background := c.inBackground || idle > 50*time.Millisecond
	c.inBackground = background
	c.mu.Unlock()
	if background {
		c.backgroundFrame(idle)
	}
}

func (c *conn) status() (Status, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	host := c.peers[c.record.Host]
	switch {
	case c.ctx.Err() != nil:
		return Closed, nil
	case c.report.Hosts && c.record.Host == c.self:
		return Hosting, c.serverErr
	case c.report.Hosts:
		return Opening, c.serverErr
	case c.record.Term == 0:
		return Finding, c.serverErr
	case host == nil || !c.report.Connected:
		return Connecting, c.serverErr
	case c.report.Loading:
		return Loading, c.serverErr
	case host.p2pWorks() && !host.current.IsRelayed():
		return Direct, c.serverErr
	}
	return Relayed, c.serverErr
}

func (c *conn) arrive(from signaling.ID, packet []byte) {
	select {
	case c.arrivals <- arrival{from, slices.Clone(packet)}:
	default:
	}
}

func (c *conn) ReadFrom(packet []byte) (int, net.Addr, error) {
	select {
	case <-c.ctx.Done():
		return 0, nil, net.ErrClosed
	case a := <-c.arrivals:
		return copy(packet, a.packet), address(a.from), nil
	}
}

func (c *conn) WriteTo(packet []byte, to net.Addr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	id := c.record.Host
	if guest, _ := to.(address); id == c.self {
		id = signaling.ID(guest)
	}
	if p := c.peers[id]; p != nil {
		c.sendPacket(p, packet)
	}
	return len(packet), nil
}

// Close hands the match on, if this is the host.
func (c *conn) Close() error {
	c.mu.Lock()
	isFirst := c.closed == nil
	if isFirst {
		c.closed = make(chan struct{})
	}
	c.mu.Unlock()
	if !isFirst {
		<-c.closed
		return nil
	}
	defer close(c.closed)
	if c.resign(true) {
		c.own.waitUntilUnused()
	}
	c.cancel()
	c.tab.close()
	c.forgetIdentity()
	c.own.close()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropPeers()
	return nil
}

func (c *conn) LocalAddr() net.Addr            { return address(c.self) }
func (*conn) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*conn) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*conn) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
