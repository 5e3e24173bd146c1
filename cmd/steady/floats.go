package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// floatsFlag adds a flag that takes numbers with commas between them. The
// library's own prints 60 as 60.000000 in the help and reports a strconv error.
func floatsFlag(cmd *cobra.Command, values *[]float64, name string, defaults []float64, usage string) {
	*values = defaults
	cmd.Flags().Var(&floats{values: values}, name, usage)
}

type floats struct {
	values *[]float64
	set    bool
}

func (f *floats) Set(text string) error {
	if !f.set {
		*f.values, f.set = nil, true
	}
	for field := range strings.SplitSeq(text, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil {
			return fmt.Errorf("%q is not a number; write a list such as 30,60,144", field)
		}
		*f.values = append(*f.values, value)
	}
	return nil
}

func (f *floats) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*f.values), "[]"), " ", ",")
}

func (*floats) Type() string { return "numbers" }
