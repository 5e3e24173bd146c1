package vetrun

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"regexp"
	"strconv"
)

// A diagnostic is one as go vet -json prints it.
type diagnostic struct {
	Position string `json:"posn"`
	Message  string `json:"message"`
	Related  []struct {
		Message string `json:"message"`
	} `json:"related"`
	Fixes []struct {
		Edits []edit `json:"edits"`
	} `json:"suggested_fixes"`
}

var position = regexp.MustCompile(`^(.*?):(\d+)(?::(\d+))?$`)

// viaGoVet runs the analysers under go vet. It reports false if go vet fails or
// matches no packages.
func viaGoVet(ctx context.Context, o Options) (findings []Finding, ok bool) {
	if o.Tool == "" {
		return nil, false
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", append([]string{"vet", "-vettool=" + o.Tool, "-json", "-calls.list"}, append(o.flags(), o.Patterns...)...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || bytes.Contains(complaints.Bytes(), []byte("matched no packages")) {
		return nil, false
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var packages map[string]map[string][]diagnostic
		if decoder.Decode(&packages) != nil {
			return nil, false
		}
		for _, rules := range packages {
			for rule, diagnostics := range rules {
				for _, d := range diagnostics {
					findings = append(findings, d.finding(rule))
				}
			}
		}
	}
	return findings, true
}

func (o Options) flags() []string {
	if o.Tags == "" {
		return nil
	}
	return []string{"-tags=" + o.Tags}
}

func (d *diagnostic) finding(rule string) Finding {
	var related []string
	for _, r := range d.Related {
		related = append(related, r.Message)
	}
	var edits []edit
	for _, fix := range d.Fixes {
		edits = fix.Edits
	}
	f := newFinding(rule, d.Message, related, edits)
	if parts := position.FindStringSubmatch(d.Position); parts != nil {
		f.File = parts[1]
		f.Line, _ = strconv.Atoi(parts[2])
		f.Column, _ = strconv.Atoi(parts[3])
	}
	return f
}
