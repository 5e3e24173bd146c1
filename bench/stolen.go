package main

import (
	"fmt"
	"os"
	"time"
)

// stolen returns for how long a virtual machine's cores have been ready to run
// and kept waiting by their host. It is 0 where Linux does not say.
func stolen() time.Duration {
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0
	}
	var other, hundredths int64
	if _, err := fmt.Sscanf(string(stat), "cpu %d %d %d %d %d %d %d %d", &other, &other, &other, &other, &other, &other, &other, &hundredths); err != nil {
		return 0
	}
	return time.Duration(hundredths) * 10 * time.Millisecond
}
