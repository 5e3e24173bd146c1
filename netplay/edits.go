package netplay

// A editWatcher watches for changes to the world of a solo game that has guests. While the game is alone,
// the simulation does that.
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

// shareEdit makes a world that has been changed the one that all go on from, as a load does.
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
