package netplay

// A menu watches for changes to the world of a solo game that has guests. While the game is alone,
// the simulation does that.
type menu struct {
	allowed  bool // the session is from Play
	watching bool
	hash     uint64 // of the world as the game got it
}

func (s *Session[W, A]) watchForChange() {
	m := &s.menu
	if m.watching = m.allowed && !s.checkAlone(); m.watching {
		m.hash = s.sim.Hash()
	}
}

// shareChange makes a world that has been changed the one that all go on from, as a load does.
func (s *Session[W, A]) shareChange() error {
	if !s.menu.watching || s.sim.Hash() == s.menu.hash {
		return nil
	}
	if err := s.sim.KeepChange(s.host.Settle); err != nil {
		return err
	}
	s.restartHost()
	return nil
}
