package portablego

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// verify compiles package math to a listing and checks that the settings took
// effect. Go promises nothing about either of them. The package is full of
// products that would be fused, and the build cache runs this once for each
// toolchain and target.
func verify(compiler, args []string) error {
	listing, err := exec.Command(compiler[0], slices.Concat(compiler[1:], []string{"-S"}, args)...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("the compiler failed with %s (%w): %.300s", noFusing, err, listing)
	} else {
		symbols, _ := os.ReadFile(flagValue(args, "-symabis")) // there is none without assembly
		err = checkListing(string(listing), string(symbols))
	}
	if err != nil {
		return fmt.Errorf("this Go toolchain cannot build portable arithmetic: %w; "+
			"use Go 1.26 or 1.27, as with GOTOOLCHAIN, or a newer steady, and no -toolexec that drops compiler flags", err)
	}
	return nil
}

var (
	fusedInstruction = regexp.MustCompile(`\tV?FN?M(ADD|SUB)\w*\t`)
	definition       = regexp.MustCompile(`(?m)^def (\S+)`)
	reference        = regexp.MustCompile(`\s(math\.\w+)\(SB\)`)
)

// checkListing looks for fused instructions, and for uses of the assembly
// functions that symbols defines.
func checkListing(listing, symbols string) error {
	inexact := map[string]bool{}
	for _, match := range definition.FindAllStringSubmatch(symbols, -1) {
		inexact[match[1]] = !slices.Contains(exactFunctions, strings.TrimPrefix(match[1], "math.arch"))
	}
	function, sawExp := "", false
	for line := range strings.Lines(listing) {
		if name, _, ok := strings.Cut(line, " STEXT"); ok {
			function, sawExp = name, sawExp || name == "math.Exp"
		}
		if fusedInstruction.MatchString(line) {
			return fmt.Errorf("%s still has a fused multiply-add", function)
		}
		// Each assembly function has a wrapper of the same name.
		if used := reference.FindStringSubmatch(line); used != nil && inexact[used[1]] && used[1] != function {
			return fmt.Errorf("%s still uses the assembly of %s", function, used[1])
		}
	}
	if !sawExp {
		return errors.New("its listing of package math cannot be read")
	}
	return nil
}
