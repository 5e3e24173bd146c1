package prove

import (
	"testing"

	"github.com/steady-go/steady/tool/check"
)

func TestOutcomesOfGoTest(t *testing.T) {
	const (
		passes = `{"Action":"pass","Test":"A/sub"}` + "\n" + `{"Action":"pass","Test":"A"}` + "\n"
		fails  = `{"Action":"output","Test":"B","Output":"=== RUN B\n"}` + "\n" + `{"Action":"output","Test":"B","Output":"tick 3\n"}` + "\n" +
			`{"Action":"fail","Test":"B"}` + "\n" + `{"Action":"fail"}` + "\n"
		breaks = `{"Action":"build-output","Output":"no cgo\n"}` + "\n" + `{"Action":"build-fail"}` + "\n"
	)
	check.Equal(t, "a pass", summarize([]byte(passes), "", true), Result{Outcome: Passed, Passed: 1})
	check.Equal(t, "a failure", summarize([]byte(passes+fails), "", false), Result{Outcome: Failed, Passed: 1, Failed: 1, Detail: "tick 3"})
	check.Equal(t, "a build error", summarize([]byte(breaks), "", false), Result{Outcome: Broken, Detail: "no cgo"})
	check.Equal(t, "no module", summarize(nil, "no go.mod\n", false), Result{Outcome: Broken, Detail: "no go.mod"})
	check.Equal(t, "no tests", summarize([]byte(`{"Action":"skip"}`), "", true).Outcome, NoTests)
}
