// Package portablego runs the go command so that the programs it builds give the
// same float results on every processor.
//
// The go command is told to run each of its tools through "steady toolexec". That
// stops the compiler from fusing products, and compiles package math without its
// assembly. Flags, GOFLAGS and overlays therefore need no merging, and a
// toolchain in the module cache works too.
package portablego

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// Subcommand is what follows the steady command's path in -toolexec.
const Subcommand = "toolexec"

var (
	// builders are the go subcommands that take build flags.
	builders = []string{"build", "install", "run", "test", "vet", "list", "generate", "fix"}
	// switches are the flags of go run that take no value.
	switches = []string{"a", "n", "v", "x", "asan", "msan", "race", "cover", "work", "json", "buildvcs", "trimpath", "modcacherw", "linkshared"}
)

// Args returns the arguments of the go command with the portable settings added.
// steady is the path of the steady command.
func Args(ctx context.Context, steady string, args []string) ([]string, error) {
	dir, args := cutDir(args)
	if len(args) == 0 || !slices.Contains(builders, args[0]) {
		return slices.Concat(dir, args), nil
	}
	subcommand, args := args[0], args[1:]
	if dir == nil {
		dir, args = cutDir(args)
	}
	goflags, err := Env(ctx, "GOFLAGS", dir...)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	takeFlags("", splitQuoted(goflags), settings)
	args = takeFlags(subcommand, args, settings)
	if compiler := settings["compiler"]; compiler != "" && compiler != "gc" {
		return nil, fmt.Errorf("-compiler is %s; portable arithmetic needs Go's own compiler, gc", compiler)
	}
	toolexec := strings.TrimSpace(Quote(steady) + " " + Subcommand + " " + settings["toolexec"])
	return slices.Concat(dir, []string{subcommand, "-toolexec=" + toolexec}, args), nil
}

// cutDir splits off a leading -C flag, which must stay first.
func cutDir(args []string) (flag, rest []string) {
	if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		name, _, hasValue := parseFlag(args[0])
		switch {
		case name == "C" && hasValue:
			return args[:1], args[1:]
		case name == "C" && len(args) > 1:
			return args[:2], args[2:]
		}
	}
	return nil, args
}

// takeFlags stores the values of -toolexec and -compiler in settings, and returns
// args without -toolexec. What belongs to the program or the test is left alone.
func takeFlags(subcommand string, args []string, settings map[string]string) (kept []string) {
	for len(args) > 0 {
		name, value, hasValue := parseFlag(args[0])
		isFlag := strings.HasPrefix(args[0], "-")
		if args[0] == "--" || isFlag && name == "args" || !isFlag && subcommand == "run" {
			break
		}
		wanted := isFlag && (name == "toolexec" || name == "compiler")
		length := 1
		if !hasValue && len(args) > 1 && (wanted || subcommand == "run" && !slices.Contains(switches, name)) {
			value, hasValue, length = args[1], true, 2
		}
		if wanted {
			settings[name] = value
		}
		if !wanted || !hasValue || name != "toolexec" {
			kept = append(kept, args[:length]...)
		}
		args = args[length:]
	}
	return append(kept, args...)
}

func parseFlag(arg string) (name, value string, hasValue bool) {
	return strings.Cut(strings.TrimLeft(arg, "-"), "=")
}

// The go command splits GOFLAGS, -toolexec and -exec at spaces. A whole word may
// be in quotes of either kind, and there are no escapes.
var quotedWord = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

func splitQuoted(text string) (words []string) {
	for _, match := range quotedWord.FindAllStringSubmatch(text, -1) {
		words = append(words, strings.Join(match[1:], ""))
	}
	return words
}

// Quote returns a path as one word of -toolexec or -exec.
func Quote(path string) string {
	if strings.Contains(path, `"`) {
		return "'" + path + "'"
	}
	return `"` + path + `"`
}

// Env returns one of the go command's settings. flags go before "env".
func Env(ctx context.Context, name string, flags ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", slices.Concat(flags, []string{"env", name})...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("running go env: %w %s", err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
