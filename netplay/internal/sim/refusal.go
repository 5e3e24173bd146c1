package sim

// A Refusal is an error that a player can cause with a key, so it has words for them too.
type Refusal struct{ ForProgrammer, ForPlayer string }

func (r Refusal) Error() string { return r.ForProgrammer }

// Sentence returns the cause in English, fit to show a player.
func (r Refusal) Sentence() string { return r.ForPlayer }
