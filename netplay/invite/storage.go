package invite

// A savedState is what a page keeps of its match across a reload.
type savedState struct {
	Secret, Identity string
	Opened           bool // it is to be opened again, and not joined
	HadGuests        bool // or was a guest itself
}

// savedState returns the state to keep. The last player of a match opens its link again, with a new game.
func (c *conn) savedState() savedState {
	c.mu.Lock()
	defer c.mu.Unlock()
	saved := c.saved
	saved.Opened = saved.Opened || c.report.Hosts && !saved.HadGuests
	return saved
}
