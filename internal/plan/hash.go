package plan

// Mix adds a word to a hash, with the finaliser of SplitMix64.
func Mix(sum, word uint64) uint64 {
	x := sum + 0x9e3779b97f4a7c15 ^ word
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// MixText adds a text to a hash.
func MixText(sum uint64, text string) uint64 {
	word := uint64(0xcbf29ce484222325) // FNV-1a
	for i := range len(text) {
		word = (word ^ uint64(text[i])) * 0x100000001b3
	}
	return Mix(sum, word)
}
