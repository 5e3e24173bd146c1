package netplay

// An editWatcher detects changes that a game makes to its world between updates, as from a menu, in a session
// from Play that has guests. With no guests, the simulation detects them.
type editWatcher struct {
	allowed  bool // the session is from Play
	watching bool
	hash     uint64 // of the world as the game got it
}

func (s *Session[W, A]) watchForEdits() {
	m := &s.edits
	if m.watching = m.allowed && !s.checkAlone(); m.watching {
		m.hash = s.sim.Hash()
	}
}

// shareEdit sends an edited world to the guests, as a load does.
func (s *Session[W, A]) shareEdit() error {
	if !s.edits.watching || s.sim.Hash() == s.edits.hash {
		return nil
	}
	if err := s.sim.KeepEdit(s.host.FinalizeInput); err != nil {
		return err
	}
	s.restartHost()
	return nil
}
