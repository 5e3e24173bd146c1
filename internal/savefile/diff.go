package savefile

import "fmt"

// maxLines bounds what Diff holds in memory.
const maxLines = 4 << 20

// A Difference is a value that two files do not have alike.
type Difference struct{ Path, A, B string }

const notThere = "zero or absent"

// Diff returns the values in which two files differ. Zeros are not stored, so a value that only
// one file has counts unless it is zero.
func Diff(a, b *File) (differences []Difference, err error) {
	var lines [2][]Line
	var byPath [2]map[string]Line
	for i, f := range []*File{a, b} {
		byPath[i] = map[string]Line{}
		for line := range f.Lines() {
			if len(lines[i]) == maxLines {
				return nil, fmt.Errorf("a save has over %d million values; print both, and compare the texts", maxLines>>20)
			}
			// A pointer and what it points to have one path.
			for _, taken := byPath[i][line.Path]; taken && len(line.Path) < 2*maxPath; _, taken = byPath[i][line.Path] {
				line.Path = "*" + line.Path
			}
			lines[i], byPath[i][line.Path] = append(lines[i], line), line
		}
	}
	for _, line := range lines[0] {
		switch other, both := byPath[1][line.Path]; {
		case both && other.Value != line.Value && !(other.Zero && line.Zero):
			differences = append(differences, Difference{line.Path, line.Value, other.Value})
		case !both && !line.Zero:
			differences = append(differences, Difference{line.Path, line.Value, notThere})
		}
	}
	for _, line := range lines[1] {
		if _, both := byPath[0][line.Path]; !both && !line.Zero {
			differences = append(differences, Difference{line.Path, notThere, line.Value})
		}
	}
	return differences, nil
}
