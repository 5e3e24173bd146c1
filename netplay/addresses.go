package netplay

import (
	"hash/maphash"
	"net"
	"sync"
)

// maxAddresses bounds the memory that a flood from spoofed addresses can use.
const maxAddresses = 1024

// An addressCache maps each address to a Peer, and remembers the recent ones.
type addressCache struct {
	seed maphash.Seed

	mu            sync.Mutex
	recent, older map[Peer]net.Addr
}

func (a *addressCache) peer(address net.Addr) Peer {
	if address == nil {
		return 0
	}
	peer := Peer(maphash.String(a.seed, address.String()))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.keep(peer, address)
	return peer
}

func (a *addressCache) keep(peer Peer, address net.Addr) {
	if a.recent == nil || len(a.recent) == maxAddresses {
		a.recent, a.older = map[Peer]net.Addr{}, a.recent
	}
	a.recent[peer] = address
}

func (a *addressCache) of(peer Peer) net.Addr {
	a.mu.Lock()
	defer a.mu.Unlock()
	address := a.recent[peer]
	if address == nil && a.older[peer] != nil {
		address = a.older[peer]
		a.keep(peer, address)
	}
	return address
}
