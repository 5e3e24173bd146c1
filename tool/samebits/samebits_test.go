package samebits

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

// A change of this hash breaks the replays of games that use what changed.
const golden = "71a8f7232b1ee461"

func TestTheScenarioHasOneHashEverywhere(t *testing.T) {
	s := scenario{mulAdd: func(a, b, c float64) float64 { return float64(a*b) + c }, exp: motion.Exp}
	check.Equal(t, "the hash", fmt.Sprintf("%016x", s.run(t)), golden)
}

// scripts/samebits wants each of these two hashes to differ between processors.
func TestTheControlsRepeatOnOneProcessor(t *testing.T) {
	for _, control := range []struct {
		name string
		scenario
	}{
		{"a*b+c", scenario{mulAdd: func(a, b, c float64) float64 { return a*b + c }, exp: motion.Exp}},
		{"math.Exp", scenario{mulAdd: func(a, b, c float64) float64 { return float64(a*b) + c }, exp: math.Exp}},
	} {
		again := control.scenario
		hash := control.run(t)
		check.Equal(t, control.name, again.run(t), hash)
		t.Logf("control %s %016x", control.name, hash)
	}
}

func TestTheScenarioUsesEveryFunctionOfMotion(t *testing.T) {
	source, err := os.ReadFile("scenario_test.go")
	check.NoError(t, err)
	files, _ := filepath.Glob("../../motion/*.go")
	found := 0
	for _, name := range files {
		code, err := os.ReadFile(name)
		check.NoError(t, err)
		for _, match := range regexp.MustCompile(`(?m)^func ([A-Z]\w*)(\[|\([a-z]\w*,|\(x )`).FindAllSubmatch(code, -1) {
			found++
			check.Equal(t, string(match[1])+" is used", regexp.MustCompile(`motion\.`+string(match[1])+`\b`).Match(source), true)
		}
	}
	check.Equal(t, "functions were found", found >= 26, true)
}

func TestABigNumberHashesAsItsDigitsOf64Bits(t *testing.T) {
	type digits struct {
		negative bool
		words    []uint64
	}
	number, _ := new(big.Int).SetString("-50000000300000001", 16)
	want := &digits{true, []uint64{0x300000001, 5}}
	check.Equal(t, "state.Hash", state.Hash(number), state.Hash(want))
	var hasher checksum.Hasher
	got, err := hasher.Sum(number)
	check.NoError(t, err)
	wantSum, err := hasher.Sum(want)
	check.NoError(t, err)
	check.Equal(t, "a session's hash", got, wantSum)
}
