package portablego

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	// noFusing is the compiler's switch for finding which fused product matters:
	// fuse none (n), and say nothing about it (q).
	noFusing = "-d=fmahash=qn"
	// cacheKey goes into the build cache's keys. Change it with what is done to a build.
	cacheKey = "portable1"
)

// Wrap returns the command to run in place of one that the go command gave to
// -toolexec, or nil if there is none left to run. command is a tool and its
// arguments, after the user's own -toolexec if there is one.
func Wrap(command []string, stdout io.Writer) ([]string, error) {
	at := compilerIn(command)
	if at < 0 {
		return command, nil
	}
	compiler, args := command[:at+1], command[at+1:]
	if args[0] == "-V=full" {
		return nil, printVersion(compiler, stdout)
	}
	if i := slices.IndexFunc(args, setsFusing); i >= 0 {
		return nil, fmt.Errorf("the compiler flag %s would undo portable arithmetic; take it out of -gcflags", args[i])
	}
	args = slices.Concat([]string{noFusing}, args)
	if flagValue(args, "-p") == "math" {
		if err := useGoMath(args); err != nil {
			return nil, err
		}
		if err := verify(compiler, args); err != nil {
			return nil, err
		}
	}
	return slices.Concat(compiler, args), nil
}

// compilerIn returns the index of the compiler's path, or −1 for another tool.
func compilerIn(command []string) int {
	for i, word := range command[:max(len(command)-1, 0)] {
		isOutput := i > 0 && command[i-1] == "-o"
		if filepath.IsAbs(word) && strings.TrimSuffix(filepath.Base(word), ".exe") == "compile" && !isOutput {
			return i
		}
	}
	return -1
}

func setsFusing(arg string) bool {
	return strings.Contains(arg, "fmahash=") && !strings.HasSuffix(arg, "fmahash=qn")
}

func flagValue(args []string, name string) string {
	if i := slices.Index(args, name); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}

// printVersion answers the go command's question for the compiler's identity, on
// which the build cache is keyed. The answer differs from a plain build's, and
// with the user's own -toolexec, so that each is verified once.
func printVersion(compiler []string, stdout io.Writer) error {
	cmd := exec.Command(compiler[0], slices.Concat(compiler[1:], []string{"-V=full"})...)
	cmd.Stderr = os.Stderr
	version, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("running %s: %w", compiler[0], err)
	}
	wrapper := crc32.ChecksumIEEE([]byte(strings.Join(compiler[:len(compiler)-1], " ")))
	_, err = fmt.Fprintf(stdout, "%s+%s.%x\n", strings.TrimSpace(string(version)), cacheKey, wrapper)
	return err
}

var (
	// Package math has a constant for each function that may be in assembly.
	hasAssembly = regexp.MustCompile(`haveArch(\w+)\s*=\s*true`)
	// These have one right answer, so their assembly may stay.
	exactFunctions = []string{"Floor", "Ceil", "Trunc", "Max", "Min", "Modf", "Sqrt"}
)

// useGoMath replaces, in args, the files of package math that switch its assembly
// on. The copies go in the build's own temporary folder.
func useGoMath(args []string) error {
	output := flagValue(args, "-o")
	if output == "" {
		return errors.New("the compiler was given no -o; this go command is not supported")
	}
	for i, name := range args {
		if strings.HasPrefix(name, "-") || filepath.Ext(name) != ".go" {
			continue
		}
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		changed := hasAssembly.ReplaceAllStringFunc(string(source), func(constant string) string {
			if slices.Contains(exactFunctions, hasAssembly.FindStringSubmatch(constant)[1]) {
				return constant
			}
			return strings.TrimSuffix(constant, "true") + "false"
		})
		if changed != string(source) {
			args[i] = filepath.Join(filepath.Dir(output), "portable_"+filepath.Base(name))
			if err := os.WriteFile(args[i], []byte(changed), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}
