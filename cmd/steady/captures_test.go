package main

import (
	"testing"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

func TestAProcessIsPickedByNameIDOrSwapChainInAnyCase(t *testing.T) {
	stream := &capture.Stream{Application: "Snäil🐌.exe", ProcessID: "7", SwapChain: "0xA"}
	for process, want := range map[string]bool{"SNÄIL🐌": true, "snäil🐌.EXE": true, "7": true, "0xa": true, "0xC": false, "": false} {
		check.Equal(t, process, isProcess(stream, process), want)
	}
}
