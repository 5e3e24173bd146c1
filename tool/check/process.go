package check

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const otherProcess = "STEADY_TEST_OTHER_PROCESS"

// OtherProcess returns a command that runs this test again, with some input.
func OtherProcess(t *testing.T, input []byte) *exec.Cmd {
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", pattern)
	cmd.Env, cmd.Stdin = append(os.Environ(), otherProcess+"=1"), bytes.NewReader(input)
	return cmd
}

// InOtherProcess returns that input, or nil in the first process.
func InOtherProcess(t *testing.T) []byte {
	if os.Getenv(otherProcess) == "" {
		return nil
	}
	input, err := io.ReadAll(os.Stdin)
	NoError(t, err)
	return input
}

// Answer tells the first process a result.
func Answer[V any](result V) { fmt.Printf("answer: %v.\n", result) }

// OtherProcessAnswers runs this test again with some input, and checks its [Answer].
func OtherProcessAnswers[V any](t *testing.T, input []byte, want V) {
	t.Helper()
	out, err := OtherProcess(t, input).CombinedOutput()
	if err != nil || !strings.Contains(string(out), fmt.Sprintf("answer: %v.\n", want)) {
		t.Errorf("the other process gave %v and %.600s\nwant %.600s", err, out, fmt.Sprint(want))
	}
}
